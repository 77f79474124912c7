import { readGltf } from '@zfx/assets/gltf';
import { writeGlb } from '@zfx/assets/glb-writer';
import { vec3 } from '@zfx/zfx3d';
import validator from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { buildModel, findFinish, furnaceTint, MODEL_NAMES } from '../src/models/index.js';

describe.each(MODEL_NAMES)('%s', (name) => {
  const model = buildModel(name);
  const { parts } = model.meshes[0];

  it('is closed, faces outward, and is light enough for shadow volumes', () => {
    let triangles = 0;
    for (const { positions, normals, indices } of parts) {
      const at = (array, i) => array.subarray(indices[i] * 3, indices[i] * 3 + 3);
      const keys = Array.from(indices, (_, i) => at(positions, i).join());
      const edges = new Map();
      const count = (edge, by) => edges.set(edge, (edges.get(edge) ?? 0) + by);
      let [volume, backward] = [0, 0];
      for (let i = 0; i < indices.length; i += 3, triangles++) {
        const [a, b, c] = [0, 1, 2].map((corner) => at(positions, i + corner));
        const area = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
        volume += vec3.dot(area, a);
        if (vec3.dot(area, at(normals, i)) < 0) backward++;
        for (const corner of [0, 1, 2]) {
          const [from, to] = [keys[i + corner], keys[i + ((corner + 1) % 3)]];
          count(`${from} ${to}`, 1);
          count(`${to} ${from}`, -1);
        }
      }
      expect([...edges.values()].filter(Boolean), 'open edges').toEqual([]);
      expect(volume).toBeGreaterThan(0);
      expect(backward, 'triangles wound against their normals').toBe(0);
    }
    expect(triangles).toBeLessThan(5000);
    expect(parts.length).toBeLessThanOrEqual(3);
  });

  it('exports to the same valid GLB each time', async () => {
    const bytes = await writeGlb(model);
    const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
    expect(issues.messages.filter(({ severity }) => severity === 0).slice(0, 3)).toEqual([]);
    expect(Buffer.compare(bytes, await writeGlb(buildModel(name)))).toBe(0);
    expect((await readGltf(bytes)).clips).toHaveLength(model.clips.length);
  });
});

it('finds the part of a finish', () => {
  const model = buildModel('cell');
  const { material } = model.meshes[0].parts[findFinish(model, 'metal')];
  expect(model.materials[material].name).toBe('metal');
  expect(findFinish(model, 'enamel')).toBe(-1);
});

it('gives a stoker a coarse stand-in only when asked', () => {
  expect(findFinish(buildModel('stoker'), 'stand-in')).toBe(-1);
  const model = buildModel('stoker', { standIn: true });
  const { indices, positions } = model.meshes[0].parts[findFinish(model, 'stand-in')];
  expect(indices.length / 3).toBeLessThan(200);
  expect(Math.max(...positions.filter((_, i) => i % 3 === 1))).toBeGreaterThan(1.6);
});

it('dims a furnace through red to blue', () => {
  const [full, low, out] = [1, 0.2, 0].map((energy) => furnaceTint([], energy));
  expect(full).toEqual([1, 1, 1]);
  expect(low[0]).toBeLessThan(0.4);
  expect(low[0]).toBeGreaterThan(low[1] * 3);
  expect(out[2]).toBeGreaterThan(out[0] * 10);
});

it('answers an unknown name with those that there are', () => {
  expect(() => buildModel('toString')).toThrow(/no model "toString".*stoker/);
});
