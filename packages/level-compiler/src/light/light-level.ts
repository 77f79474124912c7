import type { Progress, Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import { runSteps } from '../geometry/steps.js';
import { createWorkerPool, type WorkerPool } from '../workers/pool.js';
import { bake } from './bake.js';
import { buildAtlas } from './finish/atlas.js';
import { probeGrid } from './passes/probes.js';
import { prepare } from './prepare.js';
import { effortOf, type LightQuality } from './quality.js';
import type { FaceSource } from './surfaces.js';

export interface LightOptions {
  /** Default `normal`. */
  readonly quality?: LightQuality | undefined;
  /** Threads beside the calling one. They change only the time. Default: enough for every core. */
  readonly workers?: number | undefined;
  /** Makes the promise reject with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  readonly onWarning?: ((warning: Warning) => void) | undefined;
  /** @internal One for each face. Without them, the keys of groups and details have no effect. */
  readonly faceSources?: readonly FaceSource[] | undefined;
  /** @internal Nine numbers a triangle. Without them, only what is drawn casts shadows. */
  readonly unseenCasters?: Float32Array | undefined;
  /** @internal Used in place of workers of its own, and left running. */
  readonly pool?: WorkerPool | undefined;
}

/** Of the time, about. */
const PREPARING = 0.05;

/**
 * Bakes a lightmap and probes from a level's light entities and the keys of its world.
 * @returns A new level that shares its geometry with `level`, which is not changed.
 */
export async function lightLevel(level: Level, options: LightOptions = {}): Promise<Level> {
  const { quality = 'normal', workers, signal, onProgress, onWarning, faceSources = [] } = options;
  const { unseenCasters = new Float32Array() } = options;
  const effort = effortOf(quality);
  signal?.throwIfAborted();
  const warn = (warning: Warning): void =>
    onWarning?.(level.file === undefined ? warning : { ...warning, file: level.file });
  const pool = options.pool ?? createWorkerPool({ workers, onWarning });
  try {
    const steps = prepare(level, effort, faceSources, unseenCasters, warn);
    const prepared = await runSteps(steps, signal, (share) =>
      onProgress?.({ fraction: share * PREPARING }),
    );
    const grid = probeGrid(level, effort.probeSpacing);
    const { layers, probes } = await bake(prepared, grid, pool, signal, (share) =>
      onProgress?.({ fraction: PREPARING + share * (1 - PREPARING) }),
    );
    const { entities, patterns } = prepared.sources;
    const light = { ...buildAtlas(level, prepared.stage.charts, layers), patterns, probes };
    return { ...level, entities, light };
  } finally {
    if (!options.pool) pool.dispose();
  }
}
