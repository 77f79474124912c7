import { buildNavMesh, storeNavMesh } from '@zfx/ai/navigation';
import { ZfxError, type Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import { writeCompiledLevel } from '@zfx/level/compiled';

/** A `.zfxlevel` with navigation for bots. One that cannot have any is still worth writing. */
export async function exportLevel(
  level: Level,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const copy = { ...level, chunks: new Map(level.chunks) };
  const warnings: Warning[] = [];
  try {
    storeNavMesh(copy, await buildNavMesh(copy));
  } catch (error) {
    if (!(error instanceof ZfxError)) throw error;
    const cause = error.code === 'ai/no-floor' ? 'no spawn point is above a floor' : error.message;
    warnings.push({ code: error.code, message: `bots get no navigation: ${cause}` });
  }
  return { bytes: writeCompiledLevel(copy), warnings };
}
