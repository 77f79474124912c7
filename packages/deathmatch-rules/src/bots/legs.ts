import { createFollower, type Follower } from '@zfx/ai/navigation';
import { Contents } from '@zfx/level';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { RULES } from '../rules.js';
import type { PlayerCommand, PlayerState } from '../types.js';
import { Footwork } from './footwork.js';
import type { Gaze } from './gaze.js';
import type { Ground } from './ground.js';
import { clamp, TICK, type Dice } from './maths.js';

/** One who means to move, and stays within so many metres for so many seconds, is blocked. */
const RUT = 2.5;
const PATIENCE = 3;
/** The same for one who waits for a lift. */
const LIFT_PATIENCE = 5;
/** Seconds of a sidestep, and of a scramble out of a rut. */
const DODGE_TIME = 0.3;
const SCRAMBLE_TIME = 0.5;
/** Seconds under water after which it makes for the surface. */
const BREATH = 0.6 * RULES.breath.time;
/** The `liquidDepth` at which the head is under. */
const UNDER = 3;
/** Metres ahead within which a waypoint is too near to look at. */
const NEAR = 2;

/** Takes a bot where its plan says. In each tick the last wish counts. */
export class Legs {
  /** True for one tick when it has got nowhere for a while, or as near as it can. */
  isBlocked = false;
  readonly #follower: Follower | undefined;
  readonly #footwork: Footwork;
  readonly #goal = vec3.create();
  readonly #rut = vec3.create();
  #wish: 'stand' | 'go' | 'circle' = 'stand';
  #range = 0;
  #effort = 1;
  #hops = false;
  #rutTime = 0;
  #dodgeTime = 0;
  #scrambleTime = 0;
  #timeUnder = 0;

  constructor({ navigation, pathOptions }: Ground, dice: Dice, seed: number) {
    this.#footwork = new Footwork(navigation, dice);
    this.#follower =
      navigation && createFollower({ navigation, ...pathOptions, tuning: RULES.movement, seed });
  }

  reset(): void {
    this.#follower?.stop();
    this.#rutTime = this.#dodgeTime = this.#scrambleTime = this.#timeUnder = 0;
  }

  begin(): void {
    this.#wish = 'stand';
    this.#hops = false;
  }

  goTo(goal: ReadonlyVec3): void {
    this.#wish = 'go';
    vec3.copy(this.#goal, goal);
  }

  circle(rival: ReadonlyVec3, range: number, effort: number): void {
    this.#wish = 'circle';
    vec3.copy(this.#goal, rival);
    this.#range = range;
    this.#effort = clamp(effort, 0, 1);
  }

  hop(): void {
    this.#hops = true;
  }

  sidestep(self: Readonly<PlayerState>, line: ReadonlyVec3): void {
    if (!self.grounded || this.#follower?.link || this.#dodgeTime > 0) return;
    if (this.#footwork.across(self, line)) this.#dodgeTime = DODGE_TIME;
  }

  /** For one with nowhere to go. */
  wander(self: Readonly<PlayerState>): void {
    if (this.#scrambleTime <= 0) this.#scramble(self);
  }

  /** Where it is heading: somewhere to look. */
  ahead(self: Readonly<PlayerState>): ReadonlyVec3 | undefined {
    const follower = this.#follower;
    const waypoints = follower?.path?.waypoints;
    if (!follower || !waypoints) return undefined;
    for (let i = follower.next + (follower.link ? 1 : 0); i < waypoints.length; i++) {
      const { position } = waypoints[i];
      if (vec3.horizontalDistance(position, self.position) > NEAR) return position;
    }
    return undefined;
  }

  write(out: PlayerCommand, self: Readonly<PlayerState>, gaze: Gaze): void {
    const follower = this.#follower;
    out.yaw = gaze.yaw;
    out.pitch = gaze.pitch;
    out.forward = out.right = out.up = 0;
    out.jump = out.crouch = out.use = false;
    this.#footwork.notice(self);
    this.#watchProgress(self);
    this.#dodgeTime -= TICK;
    this.#scrambleTime -= TICK;
    if (follower?.link) this.#follow(follower, out, self, gaze);
    else if (!this.#stepFreely(out, self) && follower) {
      // With no room to circle, as in water or on a ledge, it closes in by a path.
      if (this.#wish === 'stand') follower.stop();
      else follower.goTo(this.#goal);
      this.#follow(follower, out, self, gaze);
    }
    this.#breathe(out, self);
  }

  /** Returns whether it has made a step that needs no path. */
  #stepFreely(out: PlayerCommand, self: Readonly<PlayerState>): boolean {
    const footwork = this.#footwork;
    const isHurrying = this.#dodgeTime > 0 || this.#scrambleTime > 0;
    if (!isHurrying && this.#wish !== 'circle') return false;
    if (self.liquid & (Contents.lava | Contents.slime) && this.#follower) return false;
    if (this.#scrambleTime > 0 && (!self.grounded || !footwork.isOnMesh(self))) {
      footwork.step(out, self, 1, false);
      out.jump = !self.jumpHeld;
      out.up = 1;
    } else if (self.liquidDepth > 1 || self.climbing || self.pushTime > 0) return false;
    else if (footwork.isHopping) footwork.step(out, self, 0, false);
    else if (!self.grounded) footwork.recover(out, self);
    else if (isHurrying ? footwork.detour(self) : footwork.circle(self, this.#goal, this.#range))
      footwork.step(out, self, isHurrying ? 1 : this.#effort, this.#hops);
    else return false;
    this.#follower?.stop();
    return true;
  }

  #follow(follower: Follower, out: PlayerCommand, self: Readonly<PlayerState>, gaze: Gaze): void {
    const status = follower.update(out, self, TICK, gaze);
    out.use = follower.use;
    if (status === 'unreachable' && this.#wish === 'go') this.isBlocked = true;
  }

  #watchProgress(self: Readonly<PlayerState>): void {
    this.isBlocked = false;
    this.#rutTime += TICK;
    const isIdle = this.#wish === 'stand' && !this.#follower?.link;
    if (isIdle || vec3.distance(self.position, this.#rut) > RUT) {
      vec3.copy(this.#rut, self.position);
      this.#rutTime = 0;
    }
    if (this.#rutTime < (this.#follower?.status === 'waiting' ? LIFT_PATIENCE : PATIENCE)) return;
    this.isBlocked = true;
    this.#rutTime = PATIENCE / 2;
    this.#scramble(self);
  }

  #scramble(self: Readonly<PlayerState>): void {
    this.#follower?.stop();
    this.#footwork.anywhere(self);
    this.#scrambleTime = SCRAMBLE_TIME;
  }

  #breathe(out: PlayerCommand, { liquidDepth }: Readonly<PlayerState>): void {
    this.#timeUnder = liquidDepth === UNDER ? this.#timeUnder + TICK : 0;
    if (this.#timeUnder > BREATH) out.up = 1;
  }
}
