import type { Warning } from '@zfx/core';
import type { PlanValue } from '../vocabulary/types.js';

export interface MindOptions {
  /** Give each character its own. Default 0. */
  readonly seed?: number;
  /** One of the plan's profiles, such as a skill level. */
  readonly profile?: string;
  /** Only runs activities, and takes its place from `setIndices` or `state`. For clients. */
  readonly follows?: boolean;
  /** Told once of each limit that is reached and each unknown message. By default the console is. */
  readonly onWarning?: (warning: Warning) => void;
}

/** One character running a plan. A track is the name or index of a `start` line; default 0. */
export interface Mind {
  /** Of the plan in force. Indices and states fit only minds with the same one. */
  readonly fingerprint: number;
  /**
   * All that it knows but unread messages. Copy numbers out to save it, and in to rewind it.
   * A reload replaces the array.
   */
  readonly state: Float64Array;
  /** Runs timers and conditions, then answers messages, then runs the activities. */
  step(seconds: number): void;
  /**
   * Leaves a message for the next step. Details that are left out are 0, no, or a kind's first.
   * @returns False if it was dropped, with a warning: it is unknown, or too many are waiting.
   */
  send(message: string, details?: Readonly<Record<string, PlanValue>>): boolean;
  /** Changes behaviour from outside a step, as the plan's `become` would. */
  become(behaviour: string, track?: string | number): void;
  /** The name of the present behaviour. */
  behaviour(track?: string | number): string;
  /** A behaviour's share from 0 to 1, summed over the tracks. */
  weightOf(behaviour: string): number;
  /** The value of something that the plan remembers. */
  recall(memory: string): PlanValue;
  /** Writes two small whole numbers for each track: its behaviour and its step "in order". */
  getIndices<Out extends { [index: number]: number }>(out: Out): Out;
  /** Goes where another mind is, with the behaviour's own blend. No reaction is run. */
  setIndices(indices: ArrayLike<number>): void;
}
