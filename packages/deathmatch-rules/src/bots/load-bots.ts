import { loadNavigation, type Navigation } from '@zfx/ai/navigation';
import { compilePlan, type LivePlan, type Plan } from '@zfx/ai/plans';
import { ZfxError, type Progress, type Warning } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import type { Arena } from '../arena/types.js';
import type { BotFactory } from '../match/bot-types.js';
import { Brain } from './brain.js';
import { DEFAULT_BOT_PLAN } from './default-plan.js';
import { surveyGround, type Ground } from './ground.js';
import { botVocabulary } from './vocabulary.js';

/** Made with `botVocabulary()`. Running bots take up a live plan's changes at their next tick. */
export type BotPlan = Plan<Brain> | LivePlan<Brain>;

export interface LoadBotsOptions {
  /** The very objects that matches will be given. */
  readonly levels: Iterable<Level | LevelDocument>;
  /** Default: `DEFAULT_BOT_PLAN`. */
  readonly plan?: BotPlan | undefined;
  /** Told of a stored mesh that is of no use, a level with no floor, and a plan that hits a limit. */
  readonly onWarning?: ((warning: Warning) => void) | undefined;
  /** Called while meshes are built. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Readies bots for some levels. A level that holds no navigation mesh takes some seconds. */
export async function loadBots(options: LoadBotsOptions): Promise<BotFactory> {
  const { onWarning, onProgress, signal } = options;
  const plan = options.plan ?? compilePlan(DEFAULT_BOT_PLAN, botVocabulary());
  const levels = [...new Set(options.levels)];
  const meshes = new Map<Level | LevelDocument, Navigation | undefined>();
  for (const [index, level] of levels.entries()) {
    // The default body's mesh, which is what `zfx compile` stores. Ours only steers better in the air.
    const navigation = await loadNavigation(level, {
      onWarning,
      signal,
      onProgress: ({ fraction }) => onProgress?.({ fraction: (index + fraction) / levels.length }),
    }).catch((error: unknown) => {
      if (!(error instanceof ZfxError) || !/^ai\/(no-floor|too-large)$/.test(error.code))
        throw error;
      const cause = error.code === 'ai/no-floor' ? 'no spawn point is above a floor' : 'its size';
      const message = `bots cannot find their way here (${cause}), so they only wander and shoot`;
      onWarning?.({ code: error.code, message, file: level.file });
      return undefined;
    });
    meshes.set(level, navigation);
  }

  const grounds = new WeakMap<Arena, Ground>();
  return (setup) => {
    const { arena } = setup;
    if (!meshes.has(arena.level)) {
      const message = `bots were not readied for "${arena.name}"; add it to the levels of loadBots`;
      throw new ZfxError('deathmatch/unknown-level', message);
    }
    const ground = grounds.get(arena) ?? surveyGround(arena, meshes.get(arena.level));
    grounds.set(arena, ground);
    return new Brain(setup, ground, plan, onWarning);
  };
}
