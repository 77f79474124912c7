import type { EnginePoint } from '@zfx/level';
import type { BotFactory } from '../../match/bot-types.js';
import type { Match, MatchCounters, MatchOptions } from '../../match/types.js';
import type { BotSkill, Cause, MatchMode } from '../../types.js';

export interface SimulationOptions extends Pick<MatchOptions, 'level' | 'name' | 'seed'> {
  readonly bots: BotFactory;
  /** From 1 to 64. Default 8. */
  readonly count?: number | undefined;
  readonly mode?: MatchMode | undefined;
  readonly skill?: BotSkill | undefined;
}

/** Something that a level's maker should look at. */
export interface Incident {
  readonly kind: 'stuck' | 'left-world';
  readonly bot: string;
  /** Since the start. */
  readonly seconds: number;
  /** Where it was stuck, or where it last stood. */
  readonly position: EnginePoint;
}

export interface SimulationReport extends MatchCounters {
  /** Of the match's time. */
  readonly seconds: number;
  readonly freezesByCause: Partial<Record<Cause, number>>;
  /**
   * Bots that ever stayed within 2 m of one spot for 10 s of unfrozen time, for whatever reason,
   * or within a solid for a second.
   */
  readonly stuckBots: number;
  /** The longest that any bot stayed within 2 m of one spot, and within 8 m, in seconds. */
  readonly longestStall: number;
  readonly longestPenned: number;
  /** Real milliseconds for a tick, bots included. The percentiles are rounded up by at most 2%. */
  readonly tickMsP50: number;
  readonly tickMsP99: number;
  readonly tickMsMax: number;
  /** The first 20. */
  readonly incidents: readonly Incident[];
}

/** A match of bots alone, with no limit of score or time, that is watched for faults. */
export interface Simulation {
  readonly match: Match;
  /** Plays on for so many seconds of the match's time, as fast as it can. */
  run(seconds: number): void;
  report(): SimulationReport;
  dispose(): void;
}
