import type { Warning } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import { checkOptions } from './compile-options.js';
import type { CompileOptions, CompileResult, CompileStage } from './compile-types.js';
import { compileGeometry } from './geometry/compile-geometry.js';
import { lightLevel } from './light/light-level.js';
import { countBits } from './visibility/bit-rows.js';
import { computeVisibility } from './visibility/compute-visibility.js';
import { createWorkerPool, type WorkerPool } from './workers/pool.js';

/** With fewer, visibility is done by the time that a worker has loaded and warmed up. */
const MIN_PORTALS_FOR_WORKERS = 800;

/**
 * Compiles geometry, visibility and light, on the calling thread and on workers. In a page, use
 * `compileLevelInWorker`. The level is the same, bit for bit, with any number of workers.
 */
export async function compileLevel(
  document: LevelDocument,
  options: CompileOptions = {},
): Promise<CompileResult> {
  checkOptions(options);
  const { textures, light = 'normal', visibilityBudget = 1, workers, signal, onPreview } = options;
  signal?.throwIfAborted();
  const start = performance.now();
  const warnings: Warning[] = [];
  const onWarning = (warning: Warning): void => void warnings.push(warning);
  const stages = new Stages(options);
  // Light always needs the workers, so they load while the geometry is built.
  const earlyPool = light ? createWorkerPool({ workers, onWarning }) : undefined;
  let latePool: WorkerPool | undefined;
  try {
    const geometry = await stages.run('geometry', (onProgress) =>
      compileGeometry(document, { textures, signal, onProgress }),
    );
    geometry.warnings.forEach(onWarning);
    const { level: unlit, faceSources, unseenCasters } = geometry;
    const leak = geometry.leak && { leak: geometry.leak };

    const portals = unlit.portals.cells.length / 2;
    const needed = workers ?? (portals < MIN_PORTALS_FOR_WORKERS ? 0 : undefined);
    const pool = earlyPool ?? (latePool = createWorkerPool({ workers: needed, onWarning }));

    const { rows, isFull } = await stages.run('visibility', async (onProgress) =>
      geometry.convexCells
        ? computeVisibility(unlit, {
            pool,
            budget: visibilityBudget,
            signal,
            onProgress,
            onWarning,
          })
        : { rows: undefined, isFull: true },
    );
    if (rows) unlit.cells.visibility = rows;
    onPreview?.({ kind: 'unlit', level: unlit, warnings: [...warnings], ...leak });

    const lighting = { pool, signal, faceSources, unseenCasters };
    if (onPreview && light && light !== 'draft') {
      // Its warnings would only come again with the final light.
      const draft = await stages.run('draft', (report) =>
        lightLevel(unlit, {
          ...lighting,
          quality: 'draft',
          onProgress: ({ fraction }) => report(fraction),
        }),
      );
      onPreview({ kind: 'draft', level: draft, warnings: [...warnings], ...leak });
    }
    const level = light
      ? await stages.run('light', (report) =>
          lightLevel(unlit, {
            ...lighting,
            quality: light,
            onProgress: ({ fraction }) => report(fraction),
            onWarning,
          }),
        )
      : unlit;

    signal?.throwIfAborted();
    const figures = {
      sealed: level.sealed,
      leaves: level.cells.sectors.length,
      portals,
      triangles: level.indices.length / 3,
      visibleShare: visibleShare(level),
      fullVisibility: isFull,
      seconds: (performance.now() - start) / 1000,
      stageSeconds: stages.seconds,
    };
    return { level, warnings, ...leak, figures };
  } finally {
    (earlyPool ?? latePool)?.dispose();
  }
}

function visibleShare({ cells: { visibility, sectors } }: Level): number {
  return visibility?.length ? countBits(visibility) / sectors.length ** 2 : 1;
}

/** Times each stage, and reports its progress from 0 to 1, only ever rising. */
class Stages {
  readonly seconds: Partial<Record<CompileStage, number>> = {};
  readonly #options: CompileOptions;

  constructor(options: CompileOptions) {
    this.#options = options;
  }

  async run<Result>(
    stage: CompileStage,
    work: (onProgress: (fraction: number) => void) => Promise<Result>,
  ): Promise<Result> {
    const { signal, onProgress } = this.#options;
    let done = -1;
    const report = (fraction: number): void => {
      if (done < 1 && fraction > done)
        onProgress?.({ stage, fraction: (done = Math.min(fraction, 1)) });
    };
    signal?.throwIfAborted();
    const start = performance.now();
    report(0);
    const result = await work(report);
    signal?.throwIfAborted();
    report(1);
    this.seconds[stage] = (performance.now() - start) / 1000;
    return result;
  }
}
