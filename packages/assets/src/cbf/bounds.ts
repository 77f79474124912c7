// The BNDS chunk: a box for each part of each mesh, in order.
import * as aabb from '@zfx/zfx3d/aabb';
import type { Faults } from '../binary.js';
import type { ModelMesh } from '../model/model-data.js';
import { areFinite } from '../model/scan.js';
import { storeBounds } from '../model/stored-bounds.js';

const BOX_FLOATS = 6;

export function boundsOfParts(meshes: readonly ModelMesh[]): Float32Array {
  const parts = meshes.flatMap((mesh) => mesh.parts);
  const boxes = new Float32Array(parts.length * BOX_FLOATS);
  // Parts may share their positions, which are then scanned once.
  const known = new Map<Float32Array, Float32Array>();
  parts.forEach(({ positions }, part) => {
    const box = known.get(positions) ?? boxAround(positions);
    known.set(positions, box);
    boxes.set(box, part * BOX_FLOATS);
  });
  return boxes;
}

function boxAround(positions: Float32Array): Float32Array {
  if (positions.length === 0) return new Float32Array(BOX_FLOATS);
  const { min, max } = aabb.fromPositions(aabb.create(), positions);
  return Float32Array.of(min[0], min[1], min[2], max[0], max[1], max[2]);
}

/** @param start Where `boxes` lie in the file. */
export function attachBounds(
  meshes: readonly ModelMesh[],
  boxes: Float32Array,
  start: number,
  faults: Faults,
): void {
  let at = 0;
  for (const { parts } of meshes) {
    for (const part of parts) storeBounds(part, boxes.subarray(at, (at += BOX_FLOATS)));
  }
  if (at !== boxes.length || !areFinite(boxes)) {
    throw faults.at(start, 'bad-chunk', 'chunk BNDS does not hold one finite box for each part');
  }
}
