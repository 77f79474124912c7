import type { Level } from '@zfx/level';
import type { CompiledLevelView } from '@zfx/level-view';

/** In the order in which they cull. */
export const STAGES = ['pvs', 'portals', 'frustum'] as const;
export type CullingStage = (typeof STAGES)[number];

export interface Passed {
  readonly cells: number;
  readonly triangles: number;
}

/** What each stage left of the world in the last frame. One that was idle passes all that it got. */
export function countStages(
  { cells, faces, models: [world], portals }: Level,
  view: CompiledLevelView,
): Record<'all' | CullingStage, Passed> {
  const cellCount = cells.sectors.length;
  const trianglesOf = (has: (face: number) => boolean): number => {
    let indices = 0;
    for (let face = world.firstFace; face < world.firstFace + world.faceCount; face++) {
      if (has(face)) indices += faces.firstIndex[face + 1] - faces.firstIndex[face];
    }
    return indices / 3;
  };
  const within = (has: (cell: number) => boolean): Passed => {
    const marks = new Uint8Array(faces.materials.length);
    let count = 0;
    for (let cell = 0; cell < cellCount; cell++) {
      if (!has(cell)) continue;
      count++;
      for (let i = cells.firstFace[cell]; i < cells.firstFace[cell + 1]; i++) {
        marks[cells.faces[i]] = 1;
      }
    }
    return { cells: count, triangles: trianglesOf((face) => marks[face] === 1) };
  };

  const { culling, stats } = view;
  const isInside = stats.cell >= 0;
  const usesPvs = isInside && culling.pvs && cells.visibility;
  const usesPortals = isInside && culling.portals && portals.cells.length > 0;
  const all = { cells: cellCount, triangles: trianglesOf(() => true) };
  const pvs = usesPvs ? within((cell) => view.isInPvs(cell)) : all;
  return {
    all,
    pvs,
    portals: usesPortals ? within((cell) => view.seesCell(cell)) : pvs,
    frustum: { cells: stats.cells, triangles: trianglesOf((face) => view.seesFace(face)) },
  };
}
