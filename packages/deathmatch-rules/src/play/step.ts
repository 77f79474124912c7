import { createBodyWorld, createCharacterCommand, stepCharacter } from '@zfx/movement';
import type { BodyWorld, CharacterTuning } from '@zfx/movement';
import type { Actor, World } from '@zfx/world';
import { vec3 } from '@zfx/zfx3d';
import { RULES, TICK_RATE, ticksOf } from '../rules.js';
import type { MatchPhase, Weapon } from '../types.js';
import { HEAT_STEPS, SHOT_COUNTS, TURN_STEPS, type Avatar, type Command } from './schema.js';

export const TURN_STEP = (2 * Math.PI) / TURN_STEPS;
/** There are no keys to find, so every key door opens. */
export const ALL_KEYS = 3;
/** A block of ice slides a long way when it is hit, and sinks. */
const FROZEN_TUNING: CharacterTuning = /* @__PURE__ */ Object.freeze({
  ...RULES.movement,
  friction: 1.5,
  stopSpeed: 1,
});

/** A player, as the world sees it. */
export interface Stoker extends Actor {
  readonly state: Avatar;
}

/** One player's tick, which the server and the client's prediction both run. */
export class Stepper {
  readonly bodies: BodyWorld;
  readonly #world: World;
  readonly #move = createCharacterCommand();

  constructor(world: World) {
    this.#world = world;
    this.bodies = createBodyWorld(world.tracer);
  }

  /** The number by which traces know a player. */
  bodyOf(id: number): number {
    return this.#world.entities.length + id;
  }

  /** Call it after the world's step. Returns the weapon that went off, if any. */
  step(stoker: Stoker, command: Readonly<Command>, phase: MatchPhase): Weapon | undefined {
    const { state } = stoker;
    if (isWaiting(state)) {
      vec3.zero(state.velocity);
      return undefined;
    }
    const world = this.#world;
    const { tick } = world.state;
    const isFree = state.status !== 'frozen' && phase !== 'ended';
    const move = this.#move;
    move.forward = isFree ? command.forward : 0;
    move.right = isFree ? command.right : 0;
    move.up = isFree ? command.up : 0;
    move.jump = isFree && command.jump;
    move.crouch = isFree ? command.crouch : state.crouched;
    move.yaw = isFree ? command.yaw + state.turn * TURN_STEP : state.yaw;
    move.pitch = isFree ? command.pitch : state.pitch;
    const tuning = state.status === 'frozen' ? FROZEN_TUNING : RULES.movement;
    this.bodies.self = this.bodyOf(stoker.id);
    stepCharacter(state, state, move, this.bodies, tuning, 1 / TICK_RATE);
    state.eyeHeight =
      state.eyeOffset + (state.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight);
    if (state.status === 'spectating') return undefined;
    world.touch(stoker);
    if (!isFree) return undefined;

    if (command.use && !state.useHeld) world.use(stoker);
    state.useHeld = command.use;
    if (state.energy > RULES.energy.full && tick % TICK_RATE === 0) state.energy--;
    const wanted = command.weapon === 'beam' && canUseBeam(state) ? 'beam' : 'bolt';
    if (wanted !== state.weapon) {
      state.weapon = wanted;
      state.readyAt = Math.max(state.readyAt, tick + ticksOf(RULES.switchTime));
    }
    return command.fire && phase !== 'countdown' && pullTrigger(state, tick) ? wanted : undefined;
  }

  /** Writes the outline that others are sent. It comes last in a tick. */
  publish(state: Avatar): void {
    const world = this.#world;
    const { tick } = world.state;
    vec3.copy(state.at, state.position);
    state.facing = state.yaw;
    state.tilt = state.pitch;
    state.ride = state.groundBody < world.entities.length ? state.groundBody : 0;
    // Kept after stepping off, as it is blended while `ride` still holds.
    if (state.ride > 0) world.offsetOf(state.rideOffset, state.ride);
    const afloat = state.liquidDepth > 1 ? 'swim' : 'air';
    state.stance = state.climbing ? 'climb' : state.grounded ? 'ground' : afloat;
    state.heat = Math.ceil(Math.min(1, state.energy / RULES.energy.full) * HEAT_STEPS);
    state.isShielded = tick < state.shieldUntil;
    state.isPowered = tick < state.overdriveUntil;
  }
}

/** One who has a place and is not yet back in play may look about, but not fly or follow. */
export function isWaiting({ status, mode }: Pick<Avatar, 'status' | 'mode'>): boolean {
  return status === 'spectating' && mode !== 'noclip';
}

export function canUseBeam(state: Pick<Avatar, 'hasBeam' | 'cells'>): boolean {
  return state.hasBeam && state.cells > 0;
}

function pullTrigger(state: Avatar, tick: number): boolean {
  if (tick < state.readyAt) return false;
  if (state.weapon === 'beam') {
    if (tick < state.beamReadyAt) return false;
    state.cells--;
    state.beamReadyAt = tick + ticksOf(RULES.beam.interval);
    state.readyAt = tick + ticksOf(RULES.beam.recovery);
  } else {
    state.shot = (state.shot + 1) % SHOT_COUNTS;
    state.readyAt = tick + ticksOf(RULES.bolt.interval);
  }
  state.shieldUntil = 0;
  return true;
}

/** After a spawn or a teleport: turns the view to `yaw`, and stops the jump being blended. */
export function arrive(state: Avatar, command: Readonly<Command>, yaw: number): void {
  state.turn = Math.round((yaw - command.yaw) / TURN_STEP) & (TURN_STEPS - 1);
  state.warps = (state.warps + 1) & 7;
}
