import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { provePlay } from './support/play.js';
import { createProject, tarball } from './support/project.js';

let project, zfx;

beforeAll(async () => {
  project = createProject('cli');
  const prefix = join(project.folder, 'global');
  await project.npm(['install', '--global', `--prefix=${prefix}`, tarball('cli')]);
  zfx = join(prefix, 'bin/zfx');
});

provePlay('tarball', () => ({ project, zfx }));

test('zfx serve opens a match with bots on the arenas that it ships', async () => {
  const { url } = await project.serve(zfx, ['serve', '--port', '0']);
  expect(await (await fetch(`${url}healthz`)).json()).toMatchObject({ status: 'ok', matches: 1 });
  expect(await (await fetch(`${url}metrics`)).text()).toMatch(/^zfx_bots [1-9]/m);
});

test('the licences of the libraries in its apps come with it', () => {
  const notices = project.read('global/lib/node_modules/@zfx/cli/dist/THIRD-PARTY-NOTICES.txt');
  for (const name of ['preact', 'three', '@recast-navigation/wasm']) {
    expect(notices).toMatch(
      new RegExp(`^==== ${name} .*\\n\\n[^=]+Permission is hereby granted`, 'm'),
    );
  }
  expect(notices).toContain('The Draco Authors');
});
