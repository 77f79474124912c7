// What runs in the compiler's worker. It lives on between compiles, so its code stays warm.
import type { Warning } from '@zfx/core';
import type { EnginePoint, Level, LevelDocument, LevelTexture } from '@zfx/level';
import { compileLevel, type CompileOptions, type CompilePreview } from '@zfx/level-compiler';
import type { CompileProgress } from '@zfx/level-compiler';
import type { CallContext } from '../workers/calls.js';
import { MirrorCopy, type MirrorUpdate } from '../workers/mirror.js';

/** Milliseconds between reports of one stage. Each costs the page a frame. */
const PROGRESS_PERIOD = 250;

export interface CompileOrder extends Pick<
  CompileOptions,
  'light' | 'visibilityBudget' | 'workers'
> {
  /** Ids in the mirror. */
  readonly document: number;
  readonly textures: [name: string, id: number][];
}

export interface Output {
  readonly level: Level;
  /** The textures that were taken out of the level, as the page has them. */
  readonly borrowed: string[];
  readonly warnings: Warning[];
  readonly leak: EnginePoint[] | undefined;
}

/** Progress, or the draft. */
export type CompileReport = CompileProgress | Output;

export type CompileJobs = {
  mirror(update: MirrorUpdate): void;
  compile(order: CompileOrder, context: CallContext<CompileReport>): Promise<Output>;
};

export function createCompileJobs(): CompileJobs {
  const copy = new MirrorCopy();
  return {
    mirror: (update) => copy.update(update),
    async compile({ document, textures: ids, ...options }, { signal, report }) {
      const textures = new Map(ids.map(([name, id]) => [name, copy.get(id) as LevelTexture]));
      const outputOf = ({ level, warnings, leak }: Omit<CompilePreview, 'kind'>): Output => ({
        level: {
          ...level,
          textures: new Map([...level.textures].filter(([name]) => !textures.has(name))),
        },
        borrowed: [...level.textures.keys()].filter((name) => textures.has(name)),
        warnings,
        leak,
      });
      let last: { stage: CompileProgress['stage']; time: number } | undefined;
      const result = await compileLevel(copy.get(document) as LevelDocument, {
        ...options,
        textures,
        signal,
        onProgress(progress) {
          const now = performance.now();
          if (progress.stage === last?.stage && now < last.time + PROGRESS_PERIOD) return;
          last = { stage: progress.stage, time: now };
          report(progress);
        },
        onPreview(preview) {
          if (preview.kind === 'draft') report(outputOf(preview));
        },
      });
      return outputOf(result);
    },
  };
}
