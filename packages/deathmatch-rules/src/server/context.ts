import type { Emitter } from '@zfx/core';
import type { Protocol } from '../protocol.js';
import type { Writable } from '../writable.js';
import type { ArenaStock } from './arenas.js';
import type { MatchServerCounters, MatchServerEvents, MatchServerOptions } from './types.js';

/** What the matches of one server share. */
export interface ServerContext {
  readonly arenas: ArenaStock;
  readonly options: MatchServerOptions;
  readonly protocol: Protocol;
  readonly totals: Writable<Omit<MatchServerCounters, 'matches' | 'people' | 'bots'>>;
  readonly isDraining: boolean;
  /** What a listener throws is reported, and does the match no harm. */
  readonly emit: Emitter<MatchServerEvents>['emit'];
  nextSeed(): number;
}
