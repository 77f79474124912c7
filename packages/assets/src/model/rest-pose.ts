import type { MeshPart, ModelData, ModelNode } from './model-data.js';

/** Column-major, 16 numbers, with no projection. */
type Matrix = ArrayLike<number>;

/** An axis-aligned box, in the model's own space. */
export interface ModelBounds {
  readonly min: readonly [number, number, number];
  readonly max: readonly [number, number, number];
}

function localMatrix({ translation, rotation: [x, y, z, w], scale }: ModelNode): number[] {
  const column = (k: number, ...axis: number[]): number[] => [
    ...axis.map((value) => value * scale[k]),
    0,
  ];
  return [
    ...column(0, 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
    ...column(1, 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
    ...column(2, 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    ...translation,
    1,
  ];
}

function multiply(a: Matrix, b: Matrix): number[] {
  const product: number[] = [];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let k = 0; k < 4; k++) sum += a[k * 4 + row] * b[column + k];
      product.push(sum);
    }
  }
  return product;
}

function determinant(m: Matrix): number {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) -
    m[4] * (m[1] * m[10] - m[2] * m[9]) +
    m[8] * (m[1] * m[6] - m[2] * m[5])
  );
}

/** Each node's place in the model before any clip plays. */
export function worldMatrices({ nodes }: ModelData): number[][] {
  const worlds: number[][] = [];
  for (const node of nodes) {
    const local = localMatrix(node);
    worlds.push(node.parent < 0 ? local : multiply(worlds[node.parent], local));
  }
  return worlds;
}

/**
 * Visits every part that is shown, with its vertices morphed, bent and placed as at rest. Where its
 * node mirrors it, its fronts have become clockwise.
 */
export function forEachPosedPart(
  model: ModelData,
  visit: (part: MeshPart, positions: Float64Array, isMirrored: boolean) => void,
): void {
  const worlds = worldMatrices(model);
  const palettes = model.skins.map(({ joints, inverseBinds }) =>
    joints.map((node, i) => multiply(worlds[node], inverseBinds.subarray(i * 16, i * 16 + 16))),
  );
  const isHidden: boolean[] = [];
  model.nodes.forEach((node, index) => {
    isHidden.push(node.hidden === true || (node.parent >= 0 && isHidden[node.parent]));
    if (node.mesh === undefined || isHidden[index]) return;
    const { parts, morphs } = model.meshes[node.mesh];
    const morphWeights = node.morphWeights ?? morphs?.map(({ weight }) => weight) ?? [];
    const palette = node.skin === undefined ? undefined : palettes[node.skin];
    const isMirrored = !palette && determinant(worlds[index]) < 0;
    for (const part of parts) {
      visit(part, pose(part, morphWeights, worlds[index], palette), isMirrored);
    }
  });
}

function pose(
  part: MeshPart,
  morphs: readonly number[],
  world: Matrix,
  palette?: Matrix[],
): Float64Array {
  const posed = new Float64Array(part.positions);
  morphs.forEach((weight, target) => {
    const moves = weight === 0 ? undefined : part.morphTargets?.[target].positions;
    moves?.forEach((move, i) => (posed[i] += move * weight));
  });

  const { joints, weights } = part;
  const width = joints && palette ? (joints.length * 3) / posed.length : 0;
  for (let at = 0, slot = 0; at < posed.length; at += 3, slot += width) {
    const x = posed[at];
    const y = posed[at + 1];
    const z = posed[at + 2];
    for (let k = 0; k < 3; k++) {
      let sum = 0;
      let isBound = false;
      for (let i = slot; joints && weights && palette && i < slot + width; i++) {
        if (weights[i] === 0) continue;
        const m = palette[joints[i]];
        sum += weights[i] * (m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]);
        isBound = true;
      }
      posed[at + k] = isBound
        ? sum
        : world[k] * x + world[4 + k] * y + world[8 + k] * z + world[12 + k];
    }
  }
  return posed;
}

/** The box around what is drawn at rest, or nothing for a model that draws nothing. */
export function modelBounds(model: ModelData): ModelBounds | undefined {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  forEachPosedPart(model, ({ indices }, positions) => {
    for (let i = 0; i < indices.length; i++) {
      for (let k = 0; k < 3; k++) {
        const value = positions[indices[i] * 3 + k];
        if (value < min[k]) min[k] = value;
        if (value > max[k]) max[k] = value;
      }
    }
  });
  return min[0] <= max[0] ? { min, max } : undefined;
}
