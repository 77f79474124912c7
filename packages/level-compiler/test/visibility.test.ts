import { readMap } from '@zfx/level/map';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compileGeometry } from '../src/geometry/compile-geometry.js';
import { countBits } from '../src/visibility/bit-rows.js';
import { computeVisibility } from '../src/visibility/compute-visibility.js';
import { createWorkerPool } from '../src/workers/pool.js';
import { openMap } from './support/open-map.js';
import { clearLines, culledLines, sees } from './support/sight.js';

const alone = createWorkerPool({ workers: 0 });
afterAll(() => alone.dispose());

async function solve(level, options = {}) {
  const warnings = [];
  const onWarning = ({ code }) => warnings.push(code);
  const result = await computeVisibility(level, { pool: alone, budget: 1, onWarning, ...options });
  return { ...level, ...result, warnings, cells: { ...level.cells, visibility: result.rows } };
}

/** Cells in a row along z. Each opening is `[z, x0, x1]`, and a metre high. */
function corridor(openings, move = (point) => point) {
  const corners = openings.flatMap(([z, x0, x1]) =>
    [
      [x0, 0, z],
      [x1, 0, z],
      [x1, 1, z],
      [x0, 1, z],
    ].flatMap(move),
  );
  const origin = move([0, 0, 0]);
  const normal = move([0, 0, 1]).map((value, i) => value - origin[i]);
  const offset = (z) => -move([0, 0, z]).reduce((sum, value, i) => sum + value * normal[i], 0);
  return {
    cells: { sectors: new Uint16Array(openings.length + 1) },
    portals: {
      cells: Int32Array.from(openings.flatMap((_, i) => [i + 1, i])),
      planes: Float32Array.from(openings.flatMap(([z]) => [...normal, offset(z)])),
      firstCorner: Uint32Array.from({ length: openings.length + 1 }, (_, i) => i * 4),
      corners: Float32Array.from(corners),
    },
  };
}

describe.each([
  ['on the grid', undefined],
  ['turned, far out', ([x, y, z]) => [0.6 * x + 0.8 * z + 900.1, y - 300.3, 0.6 * z - 0.8 * x]],
])('a corridor %s', (_, move) => {
  const seesThrough = async (...openings) =>
    sees(await solve(corridor(openings, move)), 0, openings.length);

  it('is seen through by a gap of 5 mm, and not if that is shut', async () => {
    expect(await seesThrough([0, 0, 1], [4, 0.995, 2], [8, 0, 1])).toBe(true);
    expect(await seesThrough([0, 0, 1], [4, 1.005, 2], [8, 0, 1])).toBe(false);
  });

  it('needs one line through all of its openings, not only through each three in a row', async () => {
    expect(await seesThrough([0, 0, 1], [4, 1.5, 3], [8, 2.5, 4], [12, 2, 3.3])).toBe(true);
    expect(await seesThrough([0, 0, 1], [4, 1.5, 3], [8, 2.5, 4], [12, 2, 3.2])).toBe(false);
  });

  it.each([0, 1e-5, 1e-4, 3e-4, 1e-3])('is seen through cells %f m thick', async (gap) => {
    for (const width of [0.01, 0.1, 1, 10]) {
      const slivers = (z) => [0, 1, 2].map((i) => [z + i * gap, 0, width]);
      expect(await seesThrough(...slivers(0), ...slivers(4), ...slivers(8))).toBe(true);
    }
  });
});

it('sees from end to end of a long straight corridor', async () => {
  const level = await solve(corridor(Array.from({ length: 100 }, (_, z) => [z, 0, 1])));
  expect(countBits(level.rows)).toBe(101 ** 2);
});

it('passes over mirrors, and lets a cell with no portals see only itself', async () => {
  const level = corridor([
    [0, 0, 1],
    [4, 0, 1],
  ]);
  level.portals.cells[2] = -1;
  expect([...(await solve(level)).rows]).toEqual([0b011, 0b011, 0b100]);
});

it('gives up at once, with a warning, on more cells than its table holds', async () => {
  const level = await solve({ ...corridor([]), cells: { sectors: new Uint16Array(40_000) } });
  expect(level).toMatchObject({ rows: undefined, isFull: false });
  expect(level.warnings).toEqual(['compile/too-many-leaves']);
});

describe('an open map', () => {
  let level, full;
  const budgetFor = (share) => (full.work * share) / 3e9;
  beforeAll(async () => {
    ({ level } = await compileGeometry(readMap(openMap(6)).document));
    full = await solve(level, { budget: Infinity });
  });

  it('hides nothing that can be seen, and most of what it keeps is shown by a line', () => {
    expect(full).toMatchObject({ isFull: true, warnings: [] });
    const pairs = new Set();
    for (const {
      cells: [a, b],
    } of clearLines(level, 100_000)) {
      pairs.add(a * 65536 + b).add(b * 65536 + a);
    }
    expect([...pairs].filter((pair) => !sees(full, pair >> 16, pair & 65535))).toEqual([]);
    expect(pairs.size / countBits(full.rows)).toBeGreaterThan(0.5);
  });

  it('keeps within a budget, with a looser but safe set, and says so', async () => {
    let looser = Infinity;
    for (const share of [0, 0.1, 0.5]) {
      const cut = await solve(level, { budget: budgetFor(share) });
      expect(cut).toMatchObject({ isFull: false, warnings: ['compile/visibility-budget'] });
      expect(cut.work).toBeLessThanOrEqual(full.work * share * 1.05);
      expect(culledLines(cut, 10_000)).toEqual([]);
      expect(countBits(cut.rows)).toBeLessThan(looser);
      looser = countBits(cut.rows);
    }
    expect(looser).toBeGreaterThan(countBits(full.rows));
  });

  it('gives the same bytes on workers, also when the budget runs out', async () => {
    const pool = createWorkerPool({ workers: 2, callerWorks: false });
    try {
      for (const budget of [Infinity, budgetFor(0.3)]) {
        const { rows, work } = await solve(level, { budget });
        expect(await solve(level, { budget, pool })).toMatchObject({ rows, work });
      }
    } finally {
      pool.dispose();
    }
  });
});
