import type { Peer } from '@zfx/network';
import type { Contestant, TALLIES } from '../match/contestant.js';
import type { Team } from '../types.js';

/** Lines, renames or changes of side that may come at once, and seconds until one more may. */
const BURST = 5;
const INTERVAL = 1.5;

/** What `authenticate` hands on to the room. */
export interface Entry {
  readonly ticket: string;
  readonly spectate: boolean;
}

/** A person in a match. It outlasts levels, and for a while its connection. */
export class Seat {
  /** Undefined once it has left. */
  peer: Peer<Entry> | undefined = undefined;
  /** Undefined until its client has loaded the level. */
  player: Contestant | undefined = undefined;
  team: Team = 0;
  leftAt = 0;
  /** What it had on this level when it left. */
  record: Pick<Contestant, (typeof TALLIES)[number] | 'entersAt'> | undefined = undefined;
  #quietAt = -Infinity;

  constructor(
    readonly ticket: string,
    public name: string,
    public spectates: boolean,
  ) {}

  /** Whether it may do one more thing that everyone is told of. */
  maySpeak(now: number): boolean {
    const quietAt = Math.max(this.#quietAt, now) + INTERVAL;
    if (quietAt - now > BURST * INTERVAL) return false;
    this.#quietAt = quietAt;
    return true;
  }
}

/** Letters that cannot be guessed, and are not mistaken for each other when read out. */
export function randomLetters(count: number): string {
  const letters = 'abcdefghjkmnpqrstuvwxyz23456789';
  const picks = crypto.getRandomValues(new Uint32Array(count));
  return Array.from(picks, (pick) => letters[pick % letters.length]).join('');
}
