import type { StepContext } from '@zfx/network';
import type { WorldState } from '@zfx/world';
import type { Arena } from '../arena/types.js';
import { aimOf, eyeOf } from '../play/aim.js';
import { beginEvent, createEvent, tellWorldEvent } from '../play/events.js';
import type { Avatar, Command, Game, Spec } from '../play/schema.js';
import { ALL_KEYS, arrive, Stepper } from '../play/step.js';
import { RULES } from '../rules.js';
import type { MatchEvent } from '../types.js';
import type { Writable } from '../writable.js';

/** The world's events that are shown as predicted, ahead of the server's word. */
const OWN_EVENTS = ['pickup', 'teleport', 'launch'];

/** Runs the client's own player, and the world around it, as the server will. */
export class Prediction {
  readonly stepper: Stepper;
  readonly #actor;
  readonly #actors;
  readonly #worldState: Writable<WorldState>;
  readonly #event = createEvent();
  #tick = 0;
  readonly #tellNow = (event: MatchEvent): void => this.tell(event, this.#tick);

  /** @param tell Hears what happens for the first time, with the tick and the count of bolts. */
  constructor(
    private readonly arena: Arena,
    game: Game,
    private readonly tell: (event: MatchEvent, tick?: number, shot?: number) => void,
  ) {
    this.stepper = new Stepper(arena.world);
    this.#actor = {
      id: 0,
      state: game.createState('avatar'),
      tuning: RULES.movement,
      keys: ALL_KEYS,
    };
    this.#actors = [this.#actor];
    this.#worldState = arena.world.save();
  }

  /** Puts the world as it is at a tick. */
  rewind(words: Int32Array, tick: number): void {
    this.#worldState.tick = Math.max(0, tick);
    this.#worldState.words = words;
    this.arena.world.restore(this.#worldState);
  }

  readonly step = (state: Avatar, command: Readonly<Command>, context: StepContext<Spec>): void => {
    const { match, tick, isFirst } = context;
    const { world } = this.arena;
    const { weapon, isPowered } = state;
    const actor = this.#actor;
    this.#tick = tick;
    actor.id = state.id;
    actor.state = state;
    this.rewind(match.words, tick - 1);
    world.step(state.status === 'spectating' ? undefined : this.#actors);
    const fired = this.stepper.step(actor, command, match.phase);
    const events = world.takeEvents();
    for (let i = 0; i < events.length; i++) {
      const { type, yaw = 0, actor: whose } = events[i];
      if (whose !== state.id) continue;
      if (type === 'teleport') arrive(state, command, yaw);
      if (isFirst && OWN_EVENTS.includes(type))
        tellWorldEvent(this.#event, events[i], this.arena, this.#tellNow);
    }
    this.stepper.publish(state);
    match.words.set(world.state.words);
    if (!isFirst) return;

    if (state.weapon !== weapon) {
      beginEvent(this.#event, 'switch', state.id, state.position).cause = state.weapon;
      this.tell(this.#event);
    }
    if (!fired) return;
    const event = beginEvent(this.#event, 'fire', state.id, state.position);
    eyeOf(event.position, state);
    aimOf(event.direction, state.yaw, state.pitch);
    event.cause = fired;
    event.isPowered = isPowered;
    this.tell(event, tick, state.shot);
  };
}
