import { ZfxError, type Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import type { Progress } from './progress.js';

/** Stores a navigation mesh in a level. One that cannot have a mesh is still worth writing. */
export async function addNavigation(
  level: Level,
  warnings: Warning[],
  progress: Progress | undefined,
): Promise<{ polygons: number; links: number } | null> {
  const { buildNavMesh, storeNavMesh } = await import('@zfx/ai/navigation');
  try {
    const mesh = await buildNavMesh(level, {
      onProgress: ({ fraction }) => progress?.show('navigation', fraction),
    });
    storeNavMesh(level, mesh);
    return { polygons: mesh.areas.length, links: mesh.links.length };
  } catch (error) {
    if (!(error instanceof ZfxError)) throw error;
    const cause = error.code === 'ai/no-floor' ? 'no spawn point is above a floor' : error.message;
    warnings.push({
      code: error.code,
      message: `it gets no navigation mesh: ${cause}`,
      file: level.file,
    });
    return null;
  }
}
