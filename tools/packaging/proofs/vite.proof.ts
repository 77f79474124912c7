import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { differingShare, pixelAt, screenshot } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { useBrowser } from './support/page.js';
import { createProject, tarball, tool } from './support/project.js';
import { ROOM } from './support/room.js';

const IN_A_PAGE = {
  module: 'ESNext',
  moduleResolution: 'Bundler',
  lib: ['ES2023', 'DOM'],
  types: ['vite/client'],
  noEmit: true,
};
const TOOLS = [tool('vite'), tool('typescript')];
const ON_LOOPBACK = ['--host', '127.0.0.1', '--port', '0'];

/** Words of each API and of its shading language, which no minifier renames. */
const MARKS = {
  webgl2: ['bindVertexArray', 'texImage2D|texStorage2D', '#version 300 es', 'gl_Position'],
  webgpu: ['requestAdapter', 'createShaderModule', '@vertex', '@builtin'],
};

const open = useBrowser();

function marksInBundle(project) {
  const files = readdirSync(join(project.folder, 'dist/assets'));
  const code = files.map((file) => project.read(`dist/assets/${file}`)).join();
  return Object.values(MARKS)
    .flat()
    .filter((mark) => new RegExp(mark).test(code));
}

async function drawCube(project, backend) {
  expect(project.installed().filter((name) => name.startsWith('render-web'))).toEqual([
    `render-${backend}`,
  ]);
  await project.compile(IN_A_PAGE);
  await project.exec(project.bin('vite'), ['build']);
  expect(marksInBundle(project)).toEqual(MARKS[backend]);

  const { url, stop } = await project.serve(project.bin('vite'), ['preview', ...ON_LOOPBACK]);
  const { page, errors, body } = await open(url, { width: 240, height: 160 });
  const picture = await screenshot(page, `installed/cube-${backend}`);
  expect([await body('backend'), errors]).toEqual([backend, []]);
  await page.close();
  await stop();

  const isRed = ([red, green, blue]) => red > 60 && red > 2 * green && red > 2 * blue;
  const [corner, top, front] = [4, 56, 90].map((y) => pixelAt(picture, y < 10 ? 4 : 120, y));
  expect([corner, top, front].map(isRed)).toEqual([false, true, true]);
  expect(front[0], 'the side that faces the light').toBeGreaterThan(top[0] + 20);
  return picture;
}

test('a Vite app draws with WebGL2 alone, and after one dependency and one import with WebGPU alone', async () => {
  const project = createProject('cube', 'cube');
  const packages = ['renderer', 'render-device', 'render-webgl2'].map(tarball);
  await project.npm(['install', ...packages, ...TOOLS]);
  const withWebgl2 = await drawCube(project, 'webgl2');

  await project.npm(['uninstall', '@zfx/render-webgl2']);
  await project.npm(['install', tarball('render-webgpu')]);
  const source = project.read('main.ts');
  project.write(
    'main.ts',
    source.replace(/^import .*webgl2.*$/m, (line) => line.replaceAll('webgl2', 'webgpu')),
  );
  const withWebgpu = await drawCube(project, 'webgpu');
  expect(differingShare(withWebgl2, withWebgpu)).toBeLessThan(0.01);
});

test("the compiler's workers run from node_modules, under Vite's dev server and in its build", async () => {
  const project = createProject('compiler', 'compiler');
  // Vite's dev server takes any .map for a script's source map.
  project.write('room.txt', ROOM);
  await project.npm(['install', tarball('level'), tarball('level-compiler'), ...TOOLS]);
  await project.compile(IN_A_PAGE);
  await project.exec(project.bin('vite'), ['build']);
  for (const command of ['dev', 'preview']) {
    const { url } = await project.serve(project.bin('vite'), [command, ...ON_LOOPBACK]);
    const { body, answeringWorkers } = await open(url);
    expect(await body('sealed'), command).toBe('true');
    expect(await body('warnings'), command).not.toMatch(/worker|thread/i);
    expect(await answeringWorkers(), command).toEqual([expect.stringContaining('compile-worker')]);
  }
});
