import { boxIndex, SHOWN } from '../scene/layout.js';
import type { Mesh } from '../scene/mesh.js';

/** Bits of `Mesh.concealed`, so that none undoes another. */
export const BY_APP = 1;
export const BY_PORTAL = 2;
export const BY_DISTANCE = 4;

export function concealFor(reason: number, mesh: Mesh, concealed: boolean): void {
  mesh.concealed = concealed ? mesh.concealed | reason : mesh.concealed & ~reason;
  const masks = mesh.store.masks.array;
  if (mesh.disposed || masks[mesh.slot] === 0) return;
  masks[mesh.slot] = mesh.concealed ? masks[mesh.slot] & ~SHOWN : masks[mesh.slot] | SHOWN;
}

/**
 * Has cameras pass over one mesh, which still casts its shadow and can be picked. It only flips a
 * bit, so it may change for every camera.
 */
export function setConcealed(mesh: Mesh, concealed: boolean): void {
  concealFor(BY_APP, mesh, concealed);
}

/** The box by which a mesh is culled, in the world: least x, y and z, then greatest. */
export function getWorldBounds<Out extends Float32Array | Float64Array | number[]>(
  out: Out,
  mesh: Mesh,
): Out {
  if (!mesh.usable()) return out;
  mesh.store.flush();
  const boxes = mesh.store.boxes.array;
  for (let axis = 0, at = boxIndex(mesh.slot); axis < 3; axis++, at += 4) {
    out[axis] = boxes[at] - boxes[at + 12];
    out[axis + 3] = boxes[at] + boxes[at + 12];
  }
  return out;
}
