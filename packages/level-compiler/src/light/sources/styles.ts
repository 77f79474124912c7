import { STOCK_PATTERNS } from '@zfx/level/internal';
import type { Keys } from './keys.js';

/** Those below are the game's own. */
const FIRST_FREE_STYLE = 32;
const LAST_STYLE = 254;
const START_OFF = 1;
const FLICKER_LETTERS = 67;

/** Gives lights their styles, and collects the patterns of those. */
export class Styles {
  readonly patterns: Map<number, string> = new Map([[0, 'm']]);
  /** Lights that got no style of their own, as all were taken. */
  overflow: number = 0;
  readonly #taken: ReadonlySet<number | undefined>;
  readonly #byName = new Map<string, number>();
  #next = FIRST_FREE_STYLE;

  constructor(entities: readonly Keys[]) {
    this.#taken = new Set(entities.map((keys) => keys.number('style')));
  }

  /** @param rhythms Names the flicker that it shares with its sector, and the one of its own. */
  styleOf(keys: Keys, rhythms: readonly [shared: string, own: string]): number {
    const number = keys.number('style') ?? 0;
    const stated = Number.isInteger(number) && number > 0 && number <= LAST_STYLE ? number : 0;
    const name = keys.text('targetname');
    const written =
      keys
        .text('pattern')
        ?.toLowerCase()
        .replace(/[^a-z]/g, '') || undefined;
    const flicker = keys.positive('flicker');
    const rhythm = flicker === undefined ? undefined : rhythms[flicker < 2 ? 0 : 1];
    const own = written ?? (rhythm === undefined ? undefined : flickerPattern(rhythm));
    const isOff = name !== undefined && ((keys.number('spawnflags') ?? 0) & START_OFF) !== 0;
    const pattern = isOff ? 'a' : (own ?? STOCK_PATTERNS[stated] ?? 'm');

    let style = stated;
    if (stated < FIRST_FREE_STYLE && name !== undefined) {
      style = this.#allot(`${isOff} ${pattern} ${name}`) ?? stated;
    } else if (stated < FIRST_FREE_STYLE && own !== undefined) {
      style = this.#allot(own) ?? stated;
    }
    if (!this.patterns.has(style)) {
      this.patterns.set(style, style < FIRST_FREE_STYLE ? (STOCK_PATTERNS[style] ?? 'm') : pattern);
    }
    return style;
  }

  #allot(name: string): number | undefined {
    const known = this.#byName.get(name);
    if (known !== undefined) return known;
    while (this.#taken.has(this.#next)) this.#next++;
    if (this.#next > LAST_STYLE) {
      this.overflow++;
      return undefined;
    }
    this.#byName.set(name, this.#next);
    return this.#next++;
  }
}

/** Mostly near normal, with sudden dips. The same name gives the same rhythm. */
function flickerPattern(name: string): string {
  let state = 0x9e3779b9;
  const next = (salt: number): number => {
    state = Math.imul(state ^ (state >>> 15) ^ salt, 0x2c1b3c6d) + 1;
    return (state >>> 8) / 2 ** 24;
  };
  for (const letter of name) next(letter.charCodeAt(0));
  const letters = Array.from({ length: FLICKER_LETTERS }, () => {
    const choices = next(0) < 0.2 ? 'cdefgh' : 'klmmno';
    return choices[Math.floor(next(0) * choices.length)];
  });
  return letters.join('');
}

/** What a style averages over time. */
export function meanFactor(pattern: string = 'm'): number {
  const steps = [...pattern].reduce((sum, letter) => sum + letter.charCodeAt(0) - 97, 0);
  return steps / 12 / pattern.length;
}
