import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMap, writeMap } from '../src/map/index.js';
import { readLevelDocument, writeLevelDocument } from '../src/zfxmap/index.js';
import { mixedMap, withoutLines } from './maps.js';

const VERSION_1 = readFileSync(new URL('fixtures/version-1.zfxmap', import.meta.url), 'utf8');
const parse = (text) => readLevelDocument(text).document;
const resave = (text) => writeLevelDocument(JSON.parse(JSON.stringify(parse(text))));

describe("a level document's comments", () => {
  it('are saved to the letter, above and beside any line', () => {
    const lines = VERSION_1.trimEnd().split('\n');
    const remark = fc.option(fc.constantFrom('', ' a', '/ "{ }" // é', ' end'), { freq: 2 });
    const remarks = fc.array(fc.tuple(remark, remark), { minLength: 60, size: 'xsmall' });
    fc.assert(
      fc.property(remarks, (all) => {
        const commented = lines.flatMap((line, i) => {
          const [above, beside] = line ? all[i] : [null, null];
          const indent = /^ */.exec(line)[0] + (line.trim() === '}' ? '  ' : '');
          return [
            ...(above === null ? [] : `${indent}//${above}`.split('\n')),
            beside === null ? line : `${line} //${beside}`,
          ];
        });
        const text = `${commented.join('\n')}\n// After the end\n`;
        expect(resave(text)).toBe(text);
      }),
    );
  });

  it('all survive a layout that the writer would not choose', () => {
    let count = 0;
    const text = VERSION_1.replaceAll(' {\n', '\n\n{\n')
      .replace(/\)\n *\((?=0 64)/g, ') (')
      .replaceAll('\n', () => ` // ${count++}\r\n`);
    const kept = resave(text).match(/(?<=\/\/ )\d+/g);
    expect(kept.map(Number).sort((a, b) => a - b)).toEqual([...Array(count).keys()]);
    expect(resave(resave(text))).toBe(resave(text));
  });

  it('follow their things through edits, and outlive a key', () => {
    const document = parse(
      'zfxmap 1\n// A\nentity {\n"a" "1" // one\n// two\n"b" "2"\n}\n// B\nentity {\n}\nend',
    );
    const [first, second] = document.entities;
    expect(first.comments).toEqual([
      { text: ' A' },
      { text: ' one', key: 'a', place: 'beside' },
      { text: ' two', key: 'b' },
    ]);
    first.properties = [['c', '3'], first.properties[0]];
    second.comments.push({ text: ' C\n} end' });
    document.entities.reverse();
    expect(writeLevelDocument(document)).toBe(
      'zfxmap 1\n\n// B\n// C\n//} end\nentity {\n}\n\n' +
        '// A\nentity {\n  "c" "3"\n  "a" "1" // one\n  // two\n}\n\nend\n',
    );
    expect(writeMap(document)).toBe(
      '// entity 0\n// B\n// C\n//} end\n{\n}\n' +
        '// entity 1\n// A\n{\n"c" "3"\n// one\n"a" "1"\n// two\n}\n',
    );
  });
});

describe("a .map's comments", () => {
  const bare = (text) =>
    JSON.stringify(readMap(text).document, (key, value) =>
      key === 'comments' ? undefined : value,
    );

  it.each([
    ['beside each line', /\n/g, (n) => ` // it's { "odd" ( <${n}>\n`],
    ['of other kinds', /(?<=})\n/g, (n) => (n % 2 ? ` /* } <${n}> */\n` : ` ; { <${n}>\n`)],
  ])('%s change nothing else, and come through both formats', (_, place, comment) => {
    let count = 0;
    const text = mixedMap.replace(place, () => comment(count++));
    expect(bare(text)).toBe(bare(mixedMap));
    const written = writeMap(parse(writeLevelDocument(readMap(text).document)));
    const kept = written.match(/(?<=<)\d+/g).map(Number);
    expect(kept.sort((a, b) => a - b)).toEqual([...Array(count).keys()]);
    expect(withoutLines(JSON.parse(bare(written)))).toEqual(
      withoutLines(readMap(mixedMap).document),
    );
    expect(writeMap(readMap(written).document)).toBe(written);
  });

  it("stay at their lines, without an editor's numbering", () => {
    const face = '( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1';
    const text =
      `// Game: Quake\n// entity 0\n// Licence\n{\n// Why\n"a" "1"\n// brush 0\n// Step\n{\n` +
      `// Side\n${face}\n// Rest\n}\n// Game: over\n}\n// The end\n`;
    expect(writeMap(readMap(text).document)).toBe(text);
    expect(JSON.stringify(readMap(writeMap(readMap(mixedMap).document)))).not.toMatch(/comments/);
  });
});
