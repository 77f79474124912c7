import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { checkExamples } from '../src/check/check-examples.js';
import { checkIndex, checkLinks } from '../src/check/check-links.js';
import { checkSiteLinks } from '../src/check/site-links.js';
import { readPages } from '../src/pages.js';
import { createFormatter } from '../src/site/markdown.js';

const scratch = mkdtempSync(join(tmpdir(), 'zfx-manual-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function folder(files) {
  const root = mkdtempSync(join(scratch, 'root-'));
  for (const [path, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), [lines].flat().join('\n'));
  }
  return root;
}

const printed = (problems) =>
  problems.map(({ file, line, message }) => `${file}:${line} ${message}`);

test('a wrong example is reported at its Markdown line, and a right one is not', () => {
  const root = folder({
    'packages/toy/package.json': JSON.stringify({
      name: '@zfx/toy',
      exports: { '.': { types: './index.d.ts' }, './extra': { types: './extra.d.ts' } },
    }),
    'packages/toy/index.d.ts': [
      'export interface Toy { spin(speed: number): void }',
      'export function createToy(options?: { size: number }): Toy;',
    ],
    'packages/toy/extra.d.ts': 'export function paint(): void;',
    'packages/toy/README.md': ['```ts', 'createToy();', '```'],
    'docs/right.md': [
      ...['```js', 'const toy = createToy({ size: 1 });', '```'],
      ...['```ts', 'toy.spin(++turns);', 'other.spin(1);', '```'],
      ...['```sh', 'not code', '```'],
      ...['<!-- given', 'declare let turns: number;', 'declare const other: Toy;', '-->'],
    ],
    'docs/wrong.md': [
      ...['```js', 'const toy = createToy({ sise: 1 });', '```'],
      ...['```ts', "toy.spin('fast');", 'given.twirl();', 'paint();', 'other.spin(1);', '```'],
      ...['```ts', "import { gone } from '@zfx/toy';", '```'],
      ...['```js', 'const typed: number = 1;', '```'],
      ...['<!-- given', 'declare const given: Toy;', 'declare const loose: any;', '-->'],
    ],
  });
  const { problems, count } = checkExamples({ root, fromSource: false }, readPages(root));
  expect(count).toBe(7);
  expect(printed(problems)).toEqual(
    [
      /wrong.md:18 this hides mistakes/,
      /wrong.md:2 .*'sise'/,
      /wrong.md:5 .*'string' is not assignable/,
      /wrong.md:6 .*'twirl' does not exist/,
      /wrong.md:7 Cannot find name 'paint'/,
      /wrong.md:8 Cannot find name 'other'/,
      /wrong.md:11 .*no exported member 'gone'/,
      /wrong.md:14 .*only be used in TypeScript/,
      /toy\/README.md:2 Cannot find name 'createToy'/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a broken link, a wrong anchor and a page that the index lacks are reported', () => {
  const root = folder({
    'docs/README.md': ['## All', '| Page | Is |', '| - | - |', '| [A](a.md) | [B](sub) |'],
    'docs/sub/README.md': ['# `.map` files', '## Twice', '## Twice'],
    'docs/a.md': [
      '[1](sub#map-files) [2](sub/README.md#twice-1) [3](https://example.com) `[4](code.md)`',
      '[5](gone.md) [6](#nowhere)',
      '',
      '| Table |',
      '| - |',
      '| [7](sub#twice-2) ![8](https://example.com/a.png) [9](../..) |',
    ],
  });
  const pages = readPages(root);
  expect(printed(checkLinks(root, pages))).toEqual([
    'docs/a.md:2 gone.md: there is no such file in the repository',
    'docs/a.md:2 #nowhere: docs/a.md has no such heading',
    'docs/a.md:6 sub#twice-2: docs/sub/README.md has no such heading',
    'docs/a.md:6 https://example.com/a.png: an image must be in the repository',
    'docs/a.md:6 ../..: there is no such file in the repository',
  ]);
  expect(checkIndex(root, pages)).toMatchObject([{ file: 'docs/sub/README.md' }]);
});

test('a built page that depends on its base path, or on another host, is reported', () => {
  const site = folder({
    'index.html': '<h2 id="top"></h2><a href="a/">1</a><a href="https://example.com">2</a>',
    'a/index.html': [
      '<a href="../index.html#top"></a><a href="../index.html#end"></a><a href="../../index.html"></a>',
      '<img alt="" src="/index.html"><script src="//example.com/a.js"></script>',
    ],
  });
  expect(checkSiteLinks(site).map(({ message }) => message)).toEqual([
    '../index.html#end: there is no such anchor',
    '../../index.html: there is no such file in the site',
    '/index.html: it works only at the root of a server',
    '//example.com/a.js: it is loaded from elsewhere',
  ]);
});

test('a rendered page links to pages, sources and the reference, and hides its givens', () => {
  const root = folder({
    'README.md': '# Home',
    'src/toy.ts': '',
    'docs/a.md': [
      '[Home](..#home), [`createToy`](../src/toy.ts) and `createToy(<size>)`',
      ...['```ts', "createToy('createToy', box.createToy); // createToy", '```'],
      ...['<!-- given', 'declare const secret: 1;', '-->'],
    ],
  });
  const pages = readPages(root);
  const format = createFormatter(root, pages, [
    { name: 'createToy', module: '', url: 'api/toy.html' },
  ]);
  const html = format.markdown(pages[1], 'docs/a.html');
  expect([...html.matchAll(/href="(.*?)"/g)].map(([, address]) => address)).toEqual([
    '../about.html#home',
    '../source/src/toy.ts.html',
    '../api/toy.html',
    '../api/toy.html',
  ]);
  expect(html).not.toMatch(/secret|<size>/);
  expect([...format.linkedFiles.keys()]).toEqual(['src/toy.ts']);
});
