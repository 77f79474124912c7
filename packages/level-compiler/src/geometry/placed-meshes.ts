import { entityClass, entityNumbers, type LevelModel } from '@zfx/level';
import type { Face } from './faces.js';

/** The runs of the world's faces that are each one mesh, of those that cast shadows. */
export function placedMeshes(faces: readonly Face[]): Pick<LevelModel, 'meshes'> {
  const runs: number[] = [];
  faces.forEach(({ source: { entity, mesh } }, face) => {
    if (!mesh) return;
    const asked = entityNumbers(entity, '_shadow').at(0);
    if (asked ? asked < 0 : entityClass(entity) === 'func_detail_illusionary') return;
    if (mesh === faces[face - 1]?.source.mesh) runs[runs.length - 1]++;
    else runs.push(face, face + 1);
  });
  return runs.length > 0 ? { meshes: Uint32Array.from(runs) } : {};
}
