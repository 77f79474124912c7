import { describe, expect, it } from 'vitest';
import { writeCompiledLevel } from '../src/compiled/index.js';
import { detectLevelFormat, readLevel } from '../src/read/index.js';
import { writeLevelDocument } from '../src/zfxmap/index.js';
import { fullDocument } from './full-document.js';
import { fullLevel } from './full-level.js';
import { box, world } from './maps.js';

const latin1 = (text) => Buffer.from(text, 'latin1');

describe('detectLevelFormat', () => {
  it.each([
    ['map', world()],
    ['map', `// Game: Quake\r\n; a\r\n/* b */ {\r\n// c\r\n"classname" "worldspawn" }`],
    ['map', `Version 2\n// entity 0\n${world()}`],
    ['zfxmap', '\xef\xbb\xbf// A hall\n\nzfxmap 9'],
    ['zfxmap', '\xff\xfez\0f\0x\0m\0a\0p\0 \x001\0'],
    ['bsp', '\x1d\0\0\0'],
    ['bsp', 'IBSP.\0\0\0'],
    ['bsp', 'VBSP'],
    [undefined, '{ "version": 3, "sources": [] }'],
    [undefined, '# cube\nv 0 0 0'],
    [undefined, 'zfxmap is a format'],
    [undefined, ''],
  ])('finds %s in %j', (format, text) => {
    expect(detectLevelFormat(latin1(text))).toBe(format);
  });
});

describe('readLevel', () => {
  it('goes by content, whatever the name', async () => {
    const file = 'a.bsp';
    const [map, own, compiled] = await Promise.all(
      [
        latin1(world(box())),
        Buffer.from(writeLevelDocument(fullDocument())),
        writeCompiledLevel(fullLevel()),
      ].map((bytes) => readLevel(bytes, { file })),
    );
    expect(map).toMatchObject({ format: 'map', document: { file, entities: [{ brushes: [{}] }] } });
    expect(own).toMatchObject({ format: 'zfxmap', document: { ...fullDocument(), file } });
    expect(compiled).toEqual({ format: 'zfxlevel', level: { ...fullLevel(), file }, warnings: [] });
  });

  it.each([
    ['a.map', '\x1e\0\0\0\0\0\0\0', 'bsp/unsupported-version'],
    ['A.ZFXLEVEL', 'hello', 'zfxlevel/bad-signature'],
    ['a.zfxmap', '', 'zfxmap/empty'],
    ['a.js.map', '{"version":3}', 'map/not-a-map'],
    ['a.txt', 'hello', 'level/unknown-format'],
  ])('refuses %s holding %j as %s', async (file, text, code) => {
    await expect(readLevel(latin1(text), { file })).rejects.toMatchObject({ code, file });
  });
});
