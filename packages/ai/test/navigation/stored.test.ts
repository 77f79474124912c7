import { readFileSync } from 'node:fs';
import { crc32 } from '@zfx/assets/internal';
import { readCompiledLevel, writeCompiledLevel } from '@zfx/level/compiled';
import { REALISTIC_TUNING } from '@zfx/movement';
import { beforeAll, expect, it } from 'vitest';
import { compileLevel } from '../../../level-compiler/src/index.js';
import {
  buildNavMesh,
  createNavigation,
  loadNavigation,
  readNavMesh,
} from '../../src/navigation/index.js';
import { readStoredNavMesh, storeNavMesh } from '../../src/navigation/index.js';
import { randomOf } from '../../src/random.js';
import { documentOf, slab, START } from './support.js';

const fixture = () =>
  Uint8Array.from(readFileSync(new URL('fixtures/version-1.znav', import.meta.url)));
let file, mesh;
beforeAll(async () => {
  const { level } = await compileLevel(documentOf([slab(0, 5), slab(10, 15)]), {
    light: false,
    workers: 0,
  });
  storeNavMesh(level, (mesh = await buildNavMesh(level)));
  file = writeCompiledLevel(level);
});

it('comes back from a level as it was built', () => {
  expect(readStoredNavMesh(readCompiledLevel(file))).toEqual(mesh);
  expect(readStoredNavMesh(readCompiledLevel(file), { chunk: 'giants' })).toBeUndefined();
});

it('opens version 1', () => {
  const path = createNavigation(readNavMesh(fixture())).findPath(START, [13, 0, 0]);
  expect(path.complete).toBe(true);
  expect(path.waypoints.flatMap(({ link }) => link?.kind ?? [])).toEqual(['jump']);
});

const chunkOf = (level) => level.chunks.get('navigation');
it.each([
  [
    'ai/stale-mesh',
    'a moved brush',
    (level) => void (level.models[0].collision.brushes.bounds[0] -= 1),
  ],
  [
    'ai/stale-mesh',
    'a changed entity',
    (level) => void level.entities[1].properties.push(['angle', '9']),
  ],
  ['ai/stale-mesh', 'another body', () => ({ tuning: { ...REALISTIC_TUNING, width: 1 } })],
  ['ai/damaged-mesh', 'a flipped bit', (level) => void (chunkOf(level).bytes[60] ^= 1)],
  [
    'ai/damaged-mesh',
    'a cut',
    (level) => void (chunkOf(level).bytes = chunkOf(level).bytes.slice(0, 50)),
  ],
  ['ai/unsupported-version', 'a later version', (level) => void (chunkOf(level).version = 2)],
])('gives %s for %s, and builds anew', async (code, _, change) => {
  const level = readCompiledLevel(file);
  const options = change(level);
  expect(() => readStoredNavMesh(level, options)).toThrow(expect.objectContaining({ code }));
  const warnings = [];
  const navigation = await loadNavigation(level, {
    ...options,
    onWarning: (each) => warnings.push(each),
  });
  expect(warnings).toMatchObject([{ code }]);
  expect(navigation.findPath(START, [3, 0, 1]).complete).toBe(true);
});

it('refuses or survives wrong numbers behind a right checksum', () => {
  let refused = 0;
  for (let seed = 0; seed < 400; seed++) {
    const bytes = fixture();
    bytes[8 + Math.floor(randomOf(seed) * (bytes.length - 12))] = 256 * randomOf(~seed);
    new DataView(bytes.buffer).setUint32(bytes.length - 4, crc32(bytes.subarray(0, -4)), true);
    try {
      const navigation = createNavigation(readNavMesh(bytes));
      navigation.findPath(START, [13, 0, 0]);
      navigation.canWalk(START, [13, 0, 0]);
    } catch (error) {
      expect(error.code).toBe('ai/damaged-mesh');
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(50);
});
