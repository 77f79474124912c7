import type { VoiceMix } from '../backend.js';
import type { WebBus } from './bus.js';
import { Strip } from './strip.js';

/** Seconds in which a strip's filter and panner ring out. */
const REST = 0.1;
/** A resting strip takes no time of the audio thread, but an HRTF panner holds some 100 kB. */
const MOST_RESTING = 96;
/** An HRTF panner takes 45 ms to turn, so a sound's attack comes from where the last one was. */
const LEAST_ALIGNMENT = Math.cos((20 * Math.PI) / 180);

/** Lends strips to voices. Making and collecting their nodes is most of what a short sound costs. */
export class Strips {
  readonly #panningModel: PanningModelType;
  /** The longest at rest first. */
  readonly #resting: Strip[] = [];

  constructor(panningModel: PanningModelType) {
    this.#panningModel = panningModel;
  }

  take(bus: WebBus, spatial: boolean, mix: VoiceMix, now: number): Strip {
    const resting = this.#resting;
    const turnsSlowly = spatial && this.#panningModel === 'HRTF';
    let best = -1;
    let bestAlignment = LEAST_ALIGNMENT;
    for (let i = 0; i < resting.length && resting[i].restsSince + REST <= now; i++) {
      if (resting[i].bus !== bus || resting[i].spatial !== spatial) continue;
      const alignment = turnsSlowly ? resting[i].alignment(mix) : 1;
      if (alignment <= bestAlignment) continue;
      best = i;
      bestAlignment = alignment;
    }
    if (best < 0) return new Strip(bus, spatial ? this.#panningModel : undefined, mix);
    const strip = resting[best];
    resting.copyWithin(best, best + 1).pop();
    return strip;
  }

  giveBack(strip: Strip, now: number): void {
    strip.restsSince = now;
    if (this.#resting.push(strip) > MOST_RESTING) this.#resting.shift()!.dispose();
  }
}
