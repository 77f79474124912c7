import { clamp, wrapAngle } from '@zfx/core';
import type { CharacterCommand, CharacterState, CharacterTuning, ViewAngles } from '@zfx/movement';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { norm } from '../plane.js';

/** The `liquidDepth` from which a character swims. */
export const SWIMMING = 2;
/** Radians a second at which the view turns to the way ahead. */
const TURN_RATE = 12;
/** Metres a second. A smaller error is left alone. */
const CLOSE_ENOUGH = 0.05;
/** The least effort that still brakes. */
const MIN_EFFORT = 0.01;
/** Share of its acceleration that a character counts on to brake with. */
const BRAKING = 0.6;
/** Seconds. Nearer to landing than this, the aim would swing wildly. */
const MIN_FLIGHT = 0.12;
/** Share of a run at which it steps off something that it should not be on. */
const STEPPING_DOWN = 0.25;
/** Radians down at which forward descends a ladder. */
const LOOK_DOWN = -1.2;

/** Turns a wanted velocity into the keys that bring it about, whichever way the view points. */
export class Pilot {
  readonly tuning: CharacterTuning;
  /** Metres a second. Its height counts only in water. */
  readonly wanted: Vec3 = vec3.create();
  jump = false;
  use = false;
  /** Whether it leaves its motion as it is, as when thrown. */
  coasts = false;
  /** 1 to go up a ladder. Otherwise it goes down one that it finds itself on. */
  climb = 0;

  constructor(tuning: CharacterTuning) {
    this.tuning = tuning;
  }

  reset(): void {
    vec3.zero(this.wanted);
    this.jump = this.use = this.coasts = false;
    this.climb = 0;
  }

  /** Heads for a point, no faster than reaches it in this step. */
  head({ position }: Readonly<CharacterState>, to: ReadonlyVec3, speed: number, dt: number): void {
    const distance = vec3.horizontalDistance(position, to);
    const scale = distance > 0 ? Math.min(speed, distance / dt) / distance : 0;
    this.wanted[0] = (to[0] - position[0]) * scale;
    this.wanted[2] = (to[2] - position[2]) * scale;
  }

  /** Heads for a point, so as to be down to `endSpeed` there. */
  arrive(state: Readonly<CharacterState>, to: ReadonlyVec3, endSpeed: number, dt: number): void {
    const { speed, acceleration, airAcceleration, swimSpeed, swimResponse } = this.tuning;
    let braking = speed * (state.grounded ? acceleration : airAcceleration);
    if (state.liquidDepth >= SWIMMING) braking = swimSpeed * swimResponse;
    const room = 2 * BRAKING * braking * vec3.horizontalDistance(state.position, to);
    this.head(state, to, Math.min(speed, Math.sqrt(endSpeed * endSpeed + room)), dt);
  }

  /** As `arrive`, for a point close by. Off another's head it goes slowly, as it cannot brake in the air. */
  step(state: Readonly<CharacterState>, to: ReadonlyVec3, endSpeed: number, dt: number): void {
    const { height, speed } = this.tuning;
    const isPerched = state.liquidDepth < SWIMMING && state.position[1] - to[1] > height / 2;
    if (isPerched) this.head(state, to, STEPPING_DOWN * speed, dt);
    else this.arrive(state, to, endSpeed, dt);
  }

  /** Seconds until one who rises so fast comes down to a height, or else to the top of the arc. */
  flightTime(rise: number, height: number): number {
    const { gravity } = this.tuning;
    const fall = Math.sqrt(Math.max(0, rise * rise - 2 * gravity * height));
    return Math.max(MIN_FLIGHT, (rise + fall) / gravity);
  }

  /** Steers through the air to land on a point. */
  land(state: Readonly<CharacterState>, to: ReadonlyVec3, dt: number): void {
    const seconds = this.flightTime(state.velocity[1], to[1] - state.position[1]);
    this.head(state, to, vec3.horizontalDistance(state.position, to) / seconds, dt);
  }

  /** Swims toward a height. */
  rise({ position }: Readonly<CharacterState>, height: number): void {
    const { swimSpeed, swimResponse } = this.tuning;
    this.wanted[1] = clamp((height - position[1]) * swimResponse, -swimSpeed, swimSpeed);
  }

  write(
    out: CharacterCommand,
    state: Readonly<CharacterState>,
    dt: number,
    look?: Readonly<ViewAngles>,
  ): void {
    const { wanted } = this;
    const isMoving = norm(wanted[0], wanted[2]) > CLOSE_ENOUGH;
    const ahead = isMoving ? Math.atan2(-wanted[0], -wanted[2]) : state.yaw;
    out.forward = out.right = out.up = 0;
    out.crouch = false;
    // One press makes one jump, so the button must come up between two.
    out.jump = this.jump && !state.jumpHeld;
    if (this.climb > 0 || state.climbing) {
      out.yaw = ahead;
      out.pitch = this.climb > 0 ? 0 : LOOK_DOWN;
      out.forward = 1;
      return;
    }
    const shortest = wrapAngle(ahead - state.yaw);
    out.yaw = look?.yaw ?? state.yaw + clamp(shortest, -TURN_RATE * dt, TURN_RATE * dt);
    out.pitch = look?.pitch ?? 0;
    if (this.coasts) return;
    if (state.liquidDepth >= SWIMMING) this.#swim(out, state);
    else this.#stride(out, state, dt);
  }

  #stride(out: CharacterCommand, state: Readonly<CharacterState>, dt: number): void {
    const { wanted, tuning } = this;
    const { velocity } = state;
    const grips = state.grounded && state.pushTime === 0;
    const speed = norm(velocity[0], velocity[2]);
    const loss = grips ? Math.max(speed, tuning.stopSpeed) * tuning.friction * dt : 0;
    const kept = speed > loss ? 1 - loss / speed : 0;
    const x = wanted[0] - velocity[0] * kept;
    const z = wanted[2] - velocity[2] * kept;
    const error = norm(x, z);
    if (error < CLOSE_ENOUGH) return;
    // A push adds speed only up to its own share of a run, which makes that share a set point.
    const isSmall = grips && error < tuning.acceleration * tuning.speed * dt;
    const setPoint = (wanted[0] * x + wanted[2] * z) / error / tuning.speed;
    const effort = isSmall ? clamp(setPoint, MIN_EFFORT, 1) : 1;
    press(out, (x / error) * effort, (z / error) * effort);
  }

  #swim(out: CharacterCommand, { velocity }: Readonly<CharacterState>): void {
    const { wanted, tuning } = this;
    const speed = Math.max(tuning.swimSpeed, norm(wanted[0], wanted[2]));
    // Pushing past the wanted velocity takes up the water's lag.
    const x = (2 * wanted[0]) / speed - velocity[0] / tuning.swimSpeed;
    const z = (2 * wanted[2]) / speed - velocity[2] / tuning.swimSpeed;
    const effort = Math.max(1, norm(x, z));
    press(out, x / effort, z / effort);
    // Forward is where a swimmer looks.
    out.forward = clamp(out.forward / Math.cos(out.pitch), -1, 1);
    out.up = clamp(wanted[1] / tuning.swimSpeed - out.forward * Math.sin(out.pitch), -1, 1);
  }
}

function press(out: CharacterCommand, x: number, z: number): void {
  const sin = Math.sin(out.yaw);
  const cos = Math.cos(out.yaw);
  out.forward = -x * sin - z * cos;
  out.right = x * cos - z * sin;
}
