import type { BoxTracer, RayTracer } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { ViewAngles } from './view.js';

/**
 * What a character moves through. Only `traceBox` is needed. Rays, if it has them, help to find the
 * way out of a solid.
 */
export interface CharacterWorld extends BoxTracer, Partial<Pick<RayTracer, 'traceSegment'>> {
  /** The `Contents` bits of all that touches a point, or a box around it: liquids and ladders. */
  contentsAt?(point: ReadonlyVec3, halfExtents?: ReadonlyVec3): number;
  /** A small integer for what the last trace met, or 0 for what never moves. */
  readonly hitBody?: number;
  /** Metres per second. A character takes it along when it leaves that body. */
  bodyVelocity?(out: Vec3, body: number): void;
}

/** `walk` also swims and climbs. `fly` has no gravity; `noclip` has no collision either. */
export type MoveMode = 'walk' | 'fly' | 'noclip';

/** All that one step hands to the next. Plain data, to be copied, sent and written to. */
export interface CharacterState extends ViewAngles {
  /** The middle of the soles, in metres. */
  position: Vec3;
  /** Metres per second. On the ground it is level, even on a slope, and relative to that ground. */
  velocity: Vec3;
  mode: MoveMode;
  grounded: boolean;
  /** Straight up when not grounded. */
  groundNormal: Vec3;
  /** The world's `hitBody` for what it stands on, or 0. */
  groundBody: number;
  crouched: boolean;
  /** Whether it holds on to a ladder. */
  climbing: boolean;
  /** The `Contents` bits of the liquid that it is in, or 0. */
  liquid: number;
  /** 0 is dry, 1 is wading, 2 is swimming, and 3 has the eyes under too. */
  liquidDepth: number;
  /** Whether the button that made the last jump is still down. */
  jumpHeld: boolean;
  /** Seconds for which it may still jump, having run off an edge. */
  graceTime: number;
  /** Seconds for which an early press of jump still waits for ground. */
  bufferTime: number;
  /** Seconds for which a push still carries it, free of friction and ladders. */
  pushTime: number;
  /** Metres by which the eye lags above or below its place, after a stair or a crouch. */
  eyeOffset: number;
  /** Whether it is in a solid, with no room nearby. */
  stuck: boolean;
  /** Whether it jumped in the last step. The next one does not read it. */
  jumped: boolean;
  /** Metres per second at which it landed in the last step, or 0. The next one does not read it. */
  landingSpeed: number;
}

/** What a player or a bot wants during one step. Values out of range are clamped; NaN is ignored. */
export interface CharacterCommand extends ViewAngles {
  /** From -1 to 1. */
  forward: number;
  /** From -1 to 1. */
  right: number;
  /** From -1 to 1. Counts only in flight and when swimming. */
  up: number;
  /** Whether the button is down. One press makes one jump. A swimmer rises. */
  jump: boolean;
  /** Whether the button is down. A swimmer dives. */
  crouch: boolean;
}

/** A character at rest, with its feet at `position`. */
export function createCharacterState(
  start: { readonly position?: ReadonlyVec3; readonly yaw?: number; readonly mode?: MoveMode } = {},
): CharacterState {
  return {
    position: start.position ? vec3.clone(start.position) : vec3.create(),
    velocity: vec3.create(),
    yaw: start.yaw ?? 0,
    pitch: 0,
    mode: start.mode ?? 'walk',
    grounded: false,
    groundNormal: vec3.fromValues(0, 1, 0),
    groundBody: 0,
    crouched: false,
    climbing: false,
    liquid: 0,
    liquidDepth: 0,
    jumpHeld: false,
    graceTime: 0,
    bufferTime: 0,
    pushTime: 0,
    eyeOffset: 0,
    stuck: false,
    jumped: false,
    landingSpeed: 0,
  };
}

/** @returns `out` */
export function copyCharacterState(
  out: CharacterState,
  state: Readonly<CharacterState>,
): CharacterState {
  vec3.copy(out.position, state.position);
  vec3.copy(out.velocity, state.velocity);
  out.yaw = state.yaw;
  out.pitch = state.pitch;
  out.mode = state.mode;
  out.grounded = state.grounded;
  vec3.copy(out.groundNormal, state.groundNormal);
  out.groundBody = state.groundBody;
  out.crouched = state.crouched;
  out.climbing = state.climbing;
  out.liquid = state.liquid;
  out.liquidDepth = state.liquidDepth;
  out.jumpHeld = state.jumpHeld;
  out.graceTime = state.graceTime;
  out.bufferTime = state.bufferTime;
  out.pushTime = state.pushTime;
  out.eyeOffset = state.eyeOffset;
  out.stuck = state.stuck;
  out.jumped = state.jumped;
  out.landingSpeed = state.landingSpeed;
  return out;
}

/** A command to stand still and look along `view`, which may be a state or a spawn point. */
export function createCharacterCommand(view: Readonly<Partial<ViewAngles>> = {}): CharacterCommand {
  const { yaw = 0, pitch = 0 } = view;
  return { forward: 0, right: 0, up: 0, yaw, pitch, jump: false, crouch: false };
}
