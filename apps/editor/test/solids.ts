import fc from 'fast-check';
import { boxBrush, brushAround, brushVertices, Refusal } from '../src/geometry/index.js';

export const SIZE = { width: 128, height: 32 };

export const PROJECTIONS = {
  standard: { type: 'standard', offset: [5, -3], rotation: 30, scale: [0.5, -2] },
  valve: {
    type: 'valve',
    axes: [
      [0.6, 0.8, 0.1],
      [0.3, -0.2, -1],
    ],
    offset: [5, -3],
    rotation: 0,
    scale: [0.5, -2],
  },
  matrix: {
    type: 'matrix',
    rows: [
      [1 / 64, 0.002, 0.25],
      [-0.004, 1 / 32, 0.5],
    ],
  },
};

export function projected(brush, projection) {
  return { faces: brush.faces.map((face) => ({ ...face, projection })) };
}

/** Each face has a texture of its own: x-, x+, y-, y+, z-, z+. */
export function labelledBox(box = [0, 0, 0, 64, 64, 64]) {
  const { faces } = boxBrush(box, '');
  return { faces: faces.map((face, i) => ({ ...face, texture: 'xyz'[i >> 1] + '-+'[i & 1] })) };
}

export function sortedVertices(brush) {
  return brushVertices(brush).toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
}

export function unlessRefused(make) {
  try {
    return make();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

const coordinate = fc.integer({ min: -4, max: 4 }).map((cell) => cell * 16);
export const gridPoint = fc.tuple(coordinate, coordinate, coordinate);
export const gridCloud = fc.array(gridPoint, { minLength: 4, maxLength: 12 });
export const solid = gridCloud
  .map((points) => unlessRefused(() => brushAround(points, 'a')))
  .filter(Boolean);

export function holds(...arbitrariesAndCheck) {
  const numRuns = Number(process.env.ZFX_RUNS ?? 40);
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: 10, numRuns });
}
