import type { Voice } from '@zfx/audio';
import type { Arena, MatchEvent } from '@zfx/deathmatch-rules';
import type { WorldEntity } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { Bank } from './bank.js';

/** Metres above its foot from which a fire, or an item, is heard. */
const RAISE: ReadonlyVec3 = [0, 1.4, 0];
/** Metres from open snow at which the wind has fallen to `INDOOR_WIND`. */
const WIND_REACH = 14;
const INDOOR_WIND = 0.3;
/** Metres from a mover's side, toward the listener, so that it does not muffle itself. */
const OFF_MOVER = 0.3;

/** A mover that stops out of earshot sends no event, so its motor ends after so long at rest. */
const STILL_TICKS = 20;

interface Motor {
  readonly entity: WorldEntity;
  readonly voice: Voice;
  /** Its offset when it was last seen to move, and the tick of that. */
  readonly offset: Vec3;
  movedAt: number;
}

/** The level's own noises: fires, wind, doors and lifts, and items that come back. */
export class Surroundings {
  readonly arena: Arena;
  readonly #bank: Bank;
  readonly #ear: ReadonlyVec3;
  readonly #motors: Motor[] = [];
  readonly #snows: ReadonlyVec3[];
  readonly #wasThere: boolean[];
  readonly #point = vec3.create();
  #fires: (Voice | undefined)[] | undefined;
  #wind: Voice | undefined;

  constructor(bank: Bank, arena: Arena, ear: ReadonlyVec3) {
    this.arena = arena;
    this.#bank = bank;
    this.#ear = ear;
    this.#snows = this.#named('misc_snow').map(({ origin, bounds }) =>
      bounds ? vec3.lerp(vec3.create(), bounds.min, bounds.max, 0.5) : origin,
    );
    this.#wasThere = arena.pickups.map(() => true);
  }

  update(): void {
    const bank = this.#bank;
    const { arena } = this;
    if (!this.#fires && bank.get('brazier')) this.#lightFires();
    this.#wind ??= bank.play('wind', { fadeIn: 2 });
    if (this.#wind) this.#wind.volume = this.#windVolume();
    for (let i = this.#motors.length - 1; i >= 0; i--) this.#follow(i);
    for (let i = 0; i < arena.pickups.length; i++) {
      const pickup = arena.pickups[i];
      const isThere = arena.waitFor(pickup) === 0;
      if (isThere && !this.#wasThere[i])
        bank.play('item-return', { position: vec3.add(this.#point, pickup.position, RAISE) });
      this.#wasThere[i] = isThere;
    }
  }

  onEvent({ type, entity: index }: Readonly<MatchEvent>): void {
    if (type !== 'mover-start' && type !== 'mover-stop') return;
    const entity = this.arena.world.entities.at(index);
    if (!entity) return;
    const bank = this.#bank;
    const role = entity.route?.role;
    const position = this.#locate(this.#point, entity);
    const running = this.#motors.findIndex((motor) => motor.entity === entity);
    if (running >= 0) this.#motors.splice(running, 1)[0].voice.stop(0.1);
    if (role === 'button') {
      if (type === 'mover-start') bank.play('button', { position });
      return;
    }
    const volume = role === 'door' ? 1 : 0.6;
    bank.play(type === 'mover-start' ? 'door-start' : 'door-stop', { position, volume });
    if (type === 'mover-stop') return;
    const voice = bank.play(role === 'door' ? 'door-move' : 'lift', { position, fadeIn: 0.1 });
    if (voice)
      this.#motors.push({
        entity,
        voice,
        offset: vec3.create(),
        movedAt: this.arena.world.state.tick,
      });
  }

  dispose(): void {
    const motors = this.#motors.map(({ voice }) => voice);
    for (const voice of [this.#wind, ...(this.#fires ?? []), ...motors]) voice?.stop(0.3);
  }

  #follow(index: number): void {
    const { world } = this.arena;
    const motor = this.#motors[index];
    const offset = world.offsetOf(this.#point, motor.entity.index);
    if (!vec3.exactEquals(offset, motor.offset)) motor.movedAt = world.state.tick;
    vec3.copy(motor.offset, offset);
    this.#locate(motor.voice.position, motor.entity);
    if (world.state.tick - motor.movedAt > STILL_TICKS)
      this.#motors.splice(index, 1)[0].voice.stop(0.1);
  }

  #named(name: string): WorldEntity[] {
    return this.arena.world.entities.filter((it) => it.classname === name && !it.excluded);
  }

  #lightFires(): void {
    // Each starts elsewhere in the loop, or two fires would crackle as one.
    this.#fires = this.#named('misc_brazier').map(({ origin }, i) =>
      this.#bank.play('brazier', {
        position: vec3.add(this.#point, origin, RAISE),
        offset: (i * 0.7) % 3,
      }),
    );
  }

  #windVolume(): number {
    const ear = this.#ear;
    let nearest = Infinity;
    for (let i = 0; i < this.#snows.length; i++)
      nearest = Math.min(nearest, vec3.horizontalDistance(this.#snows[i], ear));
    return Math.max(INDOOR_WIND, Math.min(1, 2 - nearest / WIND_REACH));
  }

  /** The point beside a mover that is nearest to the listener. */
  #locate(out: Vec3, { index, bounds, origin }: WorldEntity): Vec3 {
    this.arena.world.offsetOf(out, index);
    for (let i = 0; i < 3; i++) {
      const low = out[i] + (bounds?.min ?? origin)[i] - OFF_MOVER;
      const high = out[i] + (bounds?.max ?? origin)[i] + OFF_MOVER;
      out[i] = Math.max(low, Math.min(high, this.#ear[i]));
    }
    return out;
  }
}
