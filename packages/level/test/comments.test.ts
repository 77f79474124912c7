import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeMap } from '../src/map/index.js';
import { parseLevelDocument, writeLevelDocument } from '../src/zfxmap/index.js';

const VERSION_1 = readFileSync(new URL('fixtures/version-1.zfxmap', import.meta.url), 'utf8');
const parse = (text) => parseLevelDocument(text).document;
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
    expect(() => writeMap(document)).toThrow(/would lose 5 comments/);
  });
});
