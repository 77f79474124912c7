import type { WorldState } from '@zfx/world';
import { createArena } from '../arena/arena.js';
import type { Arena } from '../arena/types.js';
import type { MatchMode } from '../types.js';
import type { MatchServerOptions } from './types.js';

/** Arenas kept between games. Each holds a level's collision. */
const MAX_IDLE = 16;

export interface StockedArena {
  readonly arena: Arena;
  readonly mode: MatchMode;
  /** Of its world, which a client's must share. */
  readonly seed: number;
  readonly start: Readonly<WorldState>;
}

/** Keeps arenas for the next game, as building one holds up every match. */
export class ArenaStock {
  /** The longest unused is first. */
  readonly #idle: StockedArena[] = [];
  #isDisposed = false;

  constructor(
    private readonly levels: MatchServerOptions['levels'],
    private readonly nextSeed: () => number,
  ) {}

  /** One as it was built, which is the caller's until it is given back. Throws as `createArena` does. */
  take(name: string, mode: MatchMode): StockedArena {
    const level = this.levels[name];
    const index = this.#idle.findIndex(
      (it) => it.arena.name === name && it.arena.level === level && it.mode === mode,
    );
    if (index >= 0) {
      const [stocked] = this.#idle.splice(index, 1);
      stocked.arena.world.restore(stocked.start);
      return stocked;
    }
    const seed = this.nextSeed();
    const arena = createArena(level, { name, mode, seed });
    return { arena, mode, seed, start: arena.world.save() };
  }

  giveBack(stocked: StockedArena): void {
    this.#idle.push(stocked);
    if (this.#isDisposed || this.#idle.length > MAX_IDLE) this.#idle.shift()!.arena.dispose();
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const { arena } of this.#idle.splice(0)) arena.dispose();
  }
}
