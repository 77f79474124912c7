import { stepCharacter, type CharacterCommand, type CharacterTuning } from '@zfx/movement';
import type { CommandOf, StateOf } from '@zfx/network';
import type { Actor, World, WorldEvent } from '../types.js';
import { WARP_COUNTS, type WorldAvatar, type WorldSpec } from './spec.js';

/** A player, as the world sees it. Its state has the game's own fields too. */
export interface WorldActor<S = WorldSpec> extends Actor {
  readonly state: WorldAvatar & StateOf<S, 'avatar'>;
}

/** How a player moves. Give the server and its clients the same. */
export interface WorldRules<S = WorldSpec> {
  readonly tuning: CharacterTuning;
  /**
   * One player's tick, after the movers have moved. A client runs it again when it replays, so it
   * may depend only on its arguments. Default: `stepCharacter`, then `world.touch`.
   */
  readonly step?: (
    world: World,
    actor: WorldActor<S>,
    command: Readonly<CharacterCommand & CommandOf<S>>,
  ) => void;
}

/** Is pointed at an avatar for each tick, so that a tick makes no object. */
export class Seat implements Actor {
  id = 0;
  keys = 0;
  state!: WorldAvatar;
  readonly tuning: CharacterTuning;
  readonly #step: NonNullable<WorldRules['step']>;

  constructor({ tuning, step = walk }: WorldRules) {
    this.tuning = tuning;
    this.#step = step;
  }

  take(state: WorldAvatar): void {
    this.state = state;
    this.id = state.player;
    this.keys = state.keys;
  }

  step(world: World, command: Readonly<CharacterCommand>): void {
    this.#step(world, this, command);
    measureEye(this.state, this.tuning);
  }

  hear({ type, actor, yaw }: WorldEvent): void {
    if (type === 'teleport' && actor === this.id) warp(this.state, yaw ?? this.state.yaw);
  }
}

function walk(world: World, actor: Actor, command: Readonly<CharacterCommand>): void {
  stepCharacter(actor.state, actor.state, command, world.tracer, actor.tuning, 1 / world.tickRate);
  world.touch(actor);
}

export function measureEye(state: WorldAvatar, tuning: CharacterTuning): void {
  state.eyeHeight = state.eyeOffset + (state.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight);
}

/** Keeps a jump through space from being blended, and has the owner turn its view. */
export function warp(state: WorldAvatar, yaw: number): void {
  state.warps = (state.warps + 1) % WARP_COUNTS;
  state.warpYaw = yaw;
}
