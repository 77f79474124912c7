import type { CharacterCommand } from '@zfx/movement';
import { TICK, type Course } from './course.js';

interface Leg {
  readonly to: readonly [x: number, z: number];
  readonly jump?: boolean;
  readonly crouch?: boolean;
  readonly isPad?: boolean;
  /** Where the platforms must be, from 0 to 1, before it sets off. */
  readonly waitFor?: number;
}

const LEGS: readonly Leg[] = [
  { to: [-10, 4.2] },
  { to: [-10, -1], jump: true },
  { to: [-10, -12] },
  { to: [-8, -12] },
  { to: [-3, -12], crouch: true },
  { to: [2, -12] },
  { to: [6, -12], jump: true },
  { to: [12, -12] },
  { to: [12, -5] },
  { to: [12, -2.4], waitFor: 0 },
  { to: [12, 10], waitFor: 1 },
  { to: [12, 13], waitFor: 0 },
  { to: [5, 13], waitFor: 1, isPad: true },
  { to: [-10, 13] },
];
/** Metres from a leg's end, and radians a second. */
const ARRIVED = 0.5;
const TURN_RATE = 5;
/** Metres per second. Slow enough to watch. */
const PACE = 5.5;

/** Plays the course by the same commands as a player. */
export class Autopilot {
  #leg = 0;
  #isUnderWay = false;

  restart(): void {
    this.#leg = 0;
  }

  steer(command: CharacterCommand, { state, progress, tuning }: Course): void {
    const { to, jump = false, crouch = false, isPad = false, waitFor = progress } = LEGS[this.#leg];
    const [x, z] = [to[0] - state.position[0], to[1] - state.position[2]];
    this.#isUnderWay ||= progress === waitFor;
    const turn = Math.atan2(-x, -z) - command.yaw;
    const off = Math.atan2(Math.sin(turn), Math.cos(turn));
    const effort = this.#isUnderWay ? (crouch ? 1 : Math.min(1, PACE / tuning.speed)) : 0;
    // The body goes straight for the goal while the view swings round.
    command.yaw += Math.max(-TURN_RATE * TICK, Math.min(TURN_RATE * TICK, off / 8));
    command.pitch += ((state.climbing ? 0.4 : -0.1) - command.pitch) / 20;
    command.forward = effort * Math.cos(off);
    command.right = effort * -Math.sin(off);
    command.jump = jump;
    command.crouch = crouch;
    const isLaunched = isPad && state.pushTime > 0;
    if (Math.hypot(x, z) > ARRIVED && !isLaunched) return;
    this.#isUnderWay = false;
    this.#leg = (this.#leg + 1) % LEGS.length;
  }
}
