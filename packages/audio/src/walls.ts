import { messageOf, ZfxError } from '@zfx/core';
import type { AudioOptions } from './types.js';
import { checked, tame, type Report } from './values.js';
import type { MixVoice } from './voice.js';

/** Metres that a ray ends short of its source, so that an impact is not hidden by its own wall. */
const SURFACE_MARGIN = 0.1;
/** Seconds. The ear would not notice a source being traced more often. */
const TRACE_INTERVAL = 0.05;
/** Hz: where the sweep of the filter starts. */
const OPEN_CUTOFF = 20_000;

/** Muffles voices behind walls, with a bounded number of rays. */
export class Walls {
  /** Since the last `renew`. */
  rays = 0;
  readonly #lineOfSight: AudioOptions['lineOfSight'];
  readonly #budget: number;
  readonly #volume: number;
  readonly #cutoff: number;
  readonly #report: Report;
  readonly #end = [0, 0, 0];

  constructor({ lineOfSight, raysPerUpdate = 16, muffling }: AudioOptions, report: Report) {
    this.#lineOfSight = lineOfSight;
    this.#budget = Math.floor(checked('raysPerUpdate', raysPerUpdate, 1, 4096));
    this.#volume = checked('muffling.volume', muffling?.volume ?? 0.4, 0, 1);
    this.#cutoff = checked('muffling.cutoff', muffling?.cutoff ?? 700, 20, OPEN_CUTOFF);
    this.#report = report;
  }

  renew(): void {
    this.rays = 0;
  }

  /** Traces the voices that have waited longest: new ones first, and of those the loudest. */
  trace(voices: readonly MixVoice[], ears: readonly number[], now: number): void {
    while (this.#lineOfSight && this.rays < this.#budget) {
      let next: MixVoice | undefined;
      for (let i = 0; i < voices.length; i++) {
        const voice = voices[i];
        if (!voice.muffles || !voice.begun) continue;
        if (voice.mix.gain === 0) voice.tracedAt = -Infinity;
        else if (now - voice.tracedAt >= TRACE_INTERVAL && (!next || isDueBefore(voice, next))) {
          next = voice;
        }
      }
      if (!next) return;
      next.tracedAt = now;
      next.muffled = 1 - this.#openness(next, ears);
      this.rays++;
    }
  }

  muffle({ mix, muffled }: MixVoice): void {
    if (muffled === 0) return;
    const share = 1 + (this.#volume - 1) * muffled;
    mix.gain *= share;
    mix.send *= share;
    mix.cutoff = OPEN_CUTOFF * (this.#cutoff / OPEN_CUTOFF) ** muffled;
  }

  #openness({ position, distance }: MixVoice, ears: readonly number[]): number {
    if (distance <= SURFACE_MARGIN) return 1;
    const share = 1 - SURFACE_MARGIN / distance;
    for (let i = 0; i < 3; i++) this.#end[i] = ears[i] + (position[i] - ears[i]) * share;
    try {
      return tame(Number(this.#lineOfSight?.(ears, this.#end)), 1, 0, 1);
    } catch (cause) {
      const message = `lineOfSight threw, so a sound is not muffled: ${messageOf(cause)}`;
      this.#report(new ZfxError('audio/line-of-sight', message, { cause }));
      return 1;
    }
  }
}

function isDueBefore(a: MixVoice, b: MixVoice): boolean {
  return a.tracedAt === b.tracedAt ? a.mix.gain > b.mix.gain : a.tracedAt < b.tracedAt;
}
