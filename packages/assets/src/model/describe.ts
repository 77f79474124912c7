import type { Warning } from '@zfx/core';
import type { MeshPart, ModelData } from './model-data.js';
import { forEachPosedPart, modelBounds, type ModelBounds } from './rest-pose.js';

export interface ModelDescription {
  /** As stored: each mesh counts once. */
  readonly triangles: number;
  /** As drawn: each mesh counts once for every node that shows it. */
  readonly sceneTriangles: number;
  readonly vertices: number;
  readonly meshes: number;
  readonly nodes: number;
  readonly materials: number;
  readonly images: number;
  /** Distinct nodes that skins name. */
  readonly joints: number;
  readonly animations: number;
  /** Of all that is drawn at rest, as are the bounds. */
  readonly surfaceArea: number;
  readonly bounds?: ModelBounds;
  readonly warnings: readonly Warning[];
}

/** Counts what a model holds, and measures its rest pose. That takes a pass over every vertex. */
export function describeModel(model: ModelData): ModelDescription {
  let sceneTriangles = 0;
  let surfaceArea = 0;
  forEachPosedPart(model, (part, positions) => {
    if (part.topology !== 'triangles') return;
    sceneTriangles += part.indices.length / 3;
    surfaceArea += areaOf(part, positions);
  });
  const { triangles, vertices } = countGeometry(model);
  return {
    triangles,
    sceneTriangles,
    vertices,
    meshes: model.meshes.length,
    nodes: model.nodes.length,
    materials: model.materials.length,
    images: model.images.length,
    joints: new Set(model.skins.flatMap((skin) => skin.joints)).size,
    animations: model.clips.length,
    surfaceArea,
    bounds: modelBounds(model),
    warnings: model.warnings,
  };
}

export function countGeometry({ meshes }: ModelData): { triangles: number; vertices: number } {
  const counts = { triangles: 0, vertices: 0 };
  for (const { topology, indices, positions } of meshes.flatMap((mesh) => mesh.parts)) {
    if (topology === 'triangles') counts.triangles += indices.length / 3;
    counts.vertices += positions.length / 3;
  }
  return counts;
}

function areaOf({ indices }: MeshPart, positions: Float64Array): number {
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const squared = (uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2;
    area += Math.sqrt(squared) / 2;
  }
  return area;
}
