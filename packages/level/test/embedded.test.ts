import { readFileSync } from 'node:fs';
import { createMemorySource } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { describe, expect, it } from 'vitest';
import { writeMap } from '../src/map/index.js';
import { decodeEmbeddedTexture, embedTexture, loadLevelTextures } from '../src/textures/index.js';
import { readLevelDocument, writeLevelDocument } from '../src/zfxmap/index.js';
import { failure } from './maps.js';

const VERSION_2 = readFileSync(new URL('fixtures/version-2.zfxmap', import.meta.url), 'utf8');
const parse = (text) => readLevelDocument(text, { file: 'a.zfxmap' }).document;
const green = { width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) };
const beside = createMemorySource({ 'textures/hall/lamp.png': encodePng(green) });

describe('textures in a level document', () => {
  it('of version 2 stay readable, go before files, and are written again to the letter', async () => {
    const document = parse(VERSION_2);
    expect(writeLevelDocument(document)).toBe(VERSION_2);
    const { textures, warnings } = await loadLevelTextures(document, beside);
    expect(warnings).toEqual([]);
    expect(textures.get('hall/lamp')).toMatchObject({
      data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255),
      fullbright: true,
      normalMap: { data: Uint8Array.of(128, 128, 255, 255) },
      glossMap: { data: Uint8Array.of(64, 64, 64, 255) },
      glowMap: { data: Uint8Array.of(255, 128, 0, 255) },
    });
  });

  it('keep every pixel, holes too', async () => {
    const data = Uint8Array.from(
      { length: 99 * 70 * 4 },
      (_, i) => Math.imul(i * i, 0x9e3779b1) >>> 24,
    );
    const texture = { width: 99, height: 70, data, path: '{a', cutout: true, fullbright: false };
    const text = writeLevelDocument({ entities: [], textures: [embedTexture('{a', texture)] });
    const copy = await decodeEmbeddedTexture(parse(text).textures[0]);
    expect({ ...copy, data: Buffer.compare(copy.data, data) }).toEqual({ ...texture, data: 0 });
  });

  it('bring the frames that no face names', async () => {
    const document = parse(VERSION_2.replace('Hall/Lamp', '+0a'));
    document.textures = ['+0a', '+1a'].map((name) => embedTexture(name, green));
    const { textures } = await loadLevelTextures(document, beside);
    expect([...textures.keys()]).toEqual(['+0a', '+1a']);
  });

  it('give way to a file when damaged, with a warning', async () => {
    const { textures, warnings } = await loadLevelTextures(
      parse(VERSION_2.replace(/color ".*"/, 'color "AAAA"')),
      beside,
    );
    expect(textures.get('hall/lamp').data).toEqual(green.data);
    expect(warnings).toMatchObject([{ code: 'level/bad-texture', file: 'a.zfxmap', line: 13 }]);
  });

  it.each([
    ['bad-image', 14, /color "..../, 'color "?!?!'],
    ['bad-image', 13, / {2}color .*\n/, ''],
    ['repeated', 15, 'normal', 'color'],
    ['unknown-word', 13, 'zfxmap 2', 'zfxmap 1'],
  ])('are refused with %s at line %i', (code, line, from, to) => {
    const error = failure(() => parse(VERSION_2.replace(from, to)));
    expect(error).toMatchObject({ code: `zfxmap/${code}`, line });
  });

  it('are named among what a .map cannot hold', () => {
    expect(failure(() => writeMap(parse(VERSION_2))).message).toContain('1 texture image');
  });
});
