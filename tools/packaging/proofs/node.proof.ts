import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, tarball, tool } from './support/project.js';

/** With no DOM among the libraries, as on a server. */
const IN_NODE = { lib: ['ES2023'], types: ['node'] };

async function built(name, packages) {
  const project = createProject(name, name);
  await project.npm(['install', ...packages.map(tarball), tool('typescript'), tool('@types/node')]);
  await project.compile(IN_NODE);
  return project;
}

test('zfx3d works alone, with its SIMD kernels', async () => {
  const project = await built('math', ['zfx3d']);
  expect(project.installed()).toEqual(['zfx3d']);
  expect(JSON.parse(await project.node('main.js'))).toEqual({
    distance: 4,
    simd: true,
    point: [2, 4, 6],
  });
});

test('scene-management and movement walk a character to a wall, with no renderer', async () => {
  const project = await built('walking', ['scene-management', 'movement']);
  expect(project.installed()).toEqual(['core', 'movement', 'scene-management', 'zfx3d']);
  const { grounded, position, toWall } = JSON.parse(await project.node('main.js'));
  expect([grounded, position[0]]).toEqual([true, 0]);
  expect(position[1]).toBeCloseTo(0, 1);
  expect(toWall).toBeCloseTo(position[2] + 5, 3);
  expect(toWall).toSatisfy((metres) => metres > 0.1 && metres < 0.6);
});

test('a network server and a client talk between two processes, with nothing native', async () => {
  const project = await built('chat', ['network']);
  expect(project.installed()).toEqual(['core', 'network']);
  expect(readdirSync(join(project.folder, 'node_modules'))).not.toContain('node-datachannel');
  const { url } = await project.serve(process.execPath, ['server.js']);
  expect(await project.node('client.js', url)).toBe('Ann: HELLO\n');
});
