import { clamp } from '@zfx/core';

/** Keeps sums of products finite in float32. */
const MAX_NUMBER = 1e9;

/** An entity's keys as light compilers read them: in any case, with or without a leading `_`. */
export class LightKeys {
  readonly #values = new Map<string, string>();

  constructor(properties: readonly (readonly [string, string])[] = []) {
    for (const [key, value] of properties) {
      if (value.trim()) this.#values.set(key.toLowerCase().replace(/^_/, ''), value.trim());
    }
  }

  get classname(): string {
    return this.text('classname')?.toLowerCase() ?? '';
  }

  /** Of the first key that is there. */
  text(...keys: string[]): string | undefined {
    return keys.map((key) => this.#values.get(key)).find((value) => value !== undefined);
  }

  /** Up to the first word that is not one. */
  numbers(...keys: string[]): number[] {
    const words = this.text(...keys)?.split(/\s+/) ?? [];
    const numbers = words.map((word) => clamp(parseFloat(word), -MAX_NUMBER, MAX_NUMBER));
    const end = numbers.findIndex(Number.isNaN);
    return end < 0 ? numbers : numbers.slice(0, end);
  }

  number(...keys: string[]): number | undefined {
    return this.numbers(...keys).at(0);
  }

  /** For a key that must be above zero, and that editors fill with 0 for its default. */
  positive(...keys: string[]): number | undefined {
    const value = this.number(...keys);
    return value !== undefined && value > 0 ? value : undefined;
  }

  /** 1 is on, -1 is off, and 0 leaves it to the default. */
  choice(key: string): boolean | undefined {
    const value = this.number(key);
    return value ? value > 0 : undefined;
  }
}
