import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkApi } from '../src/check.js';

const INDEX = 'packages/door/dist/index.d.ts';
const DOOR = `
interface Hinge { side: 'left' | 'right' }
declare const WOODS: { oak: 1; ash: 2 };
export type Wood = keyof typeof WOODS;
/** Swings. */
export declare function open(hinge: Hinge): void;
export {};`;

function repository() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'zfx-api-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    writeFileSync(join(root, path), text);
  };
  write('packages/door/package.json', {
    name: '@zfx/door',
    type: 'module',
    exports: { '.': { types: './dist/index.d.ts' }, './lock': { types: './dist/lock.d.ts' } },
  });
  write('packages/door/tsconfig.json', {});
  write('packages/door/dist/lock.d.ts', 'export declare const PINS = 5;');
  write(INDEX, DOOR);
  return { root, write };
}

test('a report holds every subpath and what is reachable, and a change to them fails', () => {
  const { root, write } = repository();
  expect(checkApi(root, { update: true })).toEqual([]);
  const report = readFileSync(join(root, 'api-reports/door.md'), 'utf8');
  expect(report).toMatch(/## @zfx\/door\/lock\n\n```ts\nconst PINS = 5;/);
  expect(report).toMatch(/## Reachable, but not exported\n\n```ts\ninterface Hinge/);
  expect(report).toContain("type Wood = 'ash' | 'oak';");
  expect(report).not.toMatch(/WOODS|Swings/);

  write(INDEX, DOOR.replace("'left' | ", ''));
  write('api-reports/gate.md', '');
  expect(checkApi(root)).toEqual([
    "api-reports/door.md differs from the code:\n  -   side: 'left' | 'right';\n  +   side: 'right';",
    'api-reports/gate.md has no package.',
    expect.stringContaining('run "npm run api"'),
  ]);
});

test('types that only work inside the repository fail', () => {
  const { root, write } = repository();
  write('node_modules/oil/package.json', { name: 'oil', version: '1.0.0' });
  write('node_modules/oil/index.d.ts', 'export type Oil = number;');
  write(
    INDEX,
    `import type { Oil } from 'oil';
    export declare function show(on: HTMLElement, oil: Oil): void;
    export declare function close(how: Stripped): void;`,
  );
  write('tools/api-report/usage.ts', "import { PINS } from '@zfx/door/lock'; PINS.length;");
  expect(checkApi(root, { update: true })).toEqual([
    expect.stringMatching(/index.d.ts:3: Cannot find name 'Stripped'/),
    expect.stringMatching(/index.d.ts: needs the types of oil/),
    expect.stringMatching(/usage.ts:1: Property 'length' does not exist/),
    expect.stringMatching(/index.d.ts:2: Cannot find name 'HTMLElement'.*without DOM/),
  ]);
});
