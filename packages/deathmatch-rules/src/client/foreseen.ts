import { ticksOf } from '../rules.js';
import type { MatchEvent } from '../types.js';

/** How far the server's tick for a thing may be from the predicted one, as when commands were lost. */
const SAME_WITHIN = ticksOf(1);
/** Far more than a player meets in one round trip. */
const KEPT = 32;

type Happening = Pick<MatchEvent, 'type' | 'player' | 'entity'>;

/** What the prediction has shown, so that the server's word of it is not shown again. */
export class Foreseen {
  readonly #slots = Array.from({ length: KEPT }, () => ({
    type: '',
    player: -1,
    entity: 0,
    tick: 0,
  }));
  #count = 0;

  add({ type, player, entity }: Happening, tick: number): void {
    const slot = this.#slots[this.#count++ % KEPT];
    slot.type = type;
    slot.player = player;
    slot.entity = entity;
    slot.tick = tick;
  }

  /** Whether this was shown. Each prediction answers for one of the server's events. */
  take({ type, player, entity }: Happening, tick: number): boolean {
    for (let i = 0; i < KEPT; i++) {
      const slot = this.#slots[(this.#count + i) % KEPT];
      if (slot.type !== type || slot.player !== player || slot.entity !== entity) continue;
      if (Math.abs(slot.tick - tick) > SAME_WITHIN) continue;
      slot.type = '';
      return true;
    }
    return false;
  }
}
