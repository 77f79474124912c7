import type { Tables } from '../tables.js';

/** The state's first numbers. The memories follow, and then the tracks. */
export const PROFILE = 0;
export const SEED = 1;
export const MEMORIES = 2;

/** A frame is a behaviour in use. Its parameters are last. */
export const BEHAVIOUR = 0;
export const STAGE = 1;
export const TIME = 2;
/** A bit for each parameter that `become` gave. The others are read from the plan. */
export const GIVEN = 3;
export const PARAMETERS = 4;

/** A track is these, then the present frame, the fading frame, and the clocks. */
export const HAS_STARTED = 0;
/** Of the present frame. The fading one has the rest. */
export const WEIGHT = 1;
export const BLEND_SECONDS = 2;
export const STAGE_CLOCK = 3;
export const PRESENT = 4;

/** In `HAS_STARTED`: the behaviour has, but its present stage has not. */
export const AWAITS_STAGE = 2;

/** A clock whose reaction has run. Others count down, or for `when`, up. */
export const SPENT = -1;

export interface Layout {
  readonly frameSize: number;
  /** From a track's start. */
  readonly fading: number;
  readonly clocks: number;
  /** Where each track starts. */
  readonly tracks: readonly number[];
  readonly length: number;
}

export function layoutOf({ behaviours, memories, tracks }: Tables): Layout {
  const frameSize = PARAMETERS + Math.max(...behaviours.map(({ parameters }) => parameters.length));
  const clocks = PRESENT + 2 * frameSize;
  const trackSize = clocks + Math.max(...behaviours.map(({ timed }) => timed.length));
  const start = (index: number): number => MEMORIES + memories.length + index * trackSize;
  const starts = tracks.map((_, index) => start(index));
  return {
    frameSize,
    fading: PRESENT + frameSize,
    clocks,
    tracks: starts,
    length: start(tracks.length),
  };
}
