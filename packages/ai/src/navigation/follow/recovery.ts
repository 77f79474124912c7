import type { CharacterState } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { nextSeed, randomOf } from '../../random.js';
import type { Navigation } from '../types.js';
import { GivingWay } from './give-way.js';
import { SWIMMING, type Pilot } from './pilot.js';

/** Seconds without getting nearer after which a character counts as blocked. */
const PATIENCE = 0.25;
/** Share of the way that it should have made in that time which counts as getting nearer. */
const MIN_PROGRESS = 0.15;
/** Body widths of a step aside, and how much longer each further try may be. */
const SIDESTEP = 1.3;
const GROWTH = 0.5;
const MAX_GROWTH = 4;
/** Body widths from where it was blocked at which it has got away. */
const CLEAR = 3;
/**
 * Two who meet cannot confer, so the compass decides: whoever heads this way has the right of way.
 * It is askew, so that no passage along an axis or a diagonal is square to it.
 */
const FAVOURED = [0.8, 0, 0.6];
/** It gives way at every so many tries: with the right of way, and without. */
const STANDS_FIRM = 9;
const YIELDS = 3;

/** Notices that a character is blocked, and steps around what blocks it. */
export class Recovery {
  /** Steps aside since it last got away. */
  tries = 0;
  stuckTime = 0;
  readonly #pilot: Pilot;
  readonly #navigation: Navigation;
  readonly #blockedAt = vec3.create();
  readonly #aside = vec3.create();
  readonly #ahead = vec3.create();
  readonly #givingWay: GivingWay;
  #seed: number;
  #nearest = Infinity;
  #stalled = 0;
  #dodgeTime = 0;

  constructor(pilot: Pilot, navigation: Navigation, seed: number) {
    this.#pilot = pilot;
    this.#navigation = navigation;
    this.#givingWay = new GivingWay(pilot, navigation);
    this.#seed = seed;
  }

  /** For a new point to head for. */
  retarget(): void {
    this.#nearest = Infinity;
    this.#stalled = this.#dodgeTime = 0;
  }

  reset(): void {
    this.retarget();
    this.stopGivingWay();
    this.tries = this.stuckTime = this.#givingWay.retreat = 0;
  }

  stopGivingWay(): void {
    this.#givingWay.isUnderWay = false;
  }

  /** Steers while it lets another by, and returns whether it does. */
  givesWay(state: Readonly<CharacterState>, dt: number): boolean {
    if (!this.#givingWay.update(state, dt)) return false;
    this.stuckTime += dt;
    return true;
  }

  noteBlock(position: ReadonlyVec3): void {
    if (this.tries++ === 0) vec3.copy(this.#blockedAt, position);
  }

  /** Overrules the pilot while it dodges. Returns true as a dodge ends, when a new path is due. */
  update(state: Readonly<CharacterState>, to: ReadonlyVec3, speed: number, dt: number): boolean {
    const pilot = this.#pilot;
    if (this.tries > 0) {
      this.stuckTime += dt;
      if (this.#dodgeTime <= 0 && this.#isClear(state.position))
        this.tries = this.stuckTime = this.#givingWay.retreat = 0;
    }
    if (this.#dodgeTime > 0) {
      pilot.step(state, this.#aside, 0, dt);
      return (this.#dodgeTime -= dt) <= 0;
    }
    const distance = vec3.distance(state.position, to);
    if (distance < this.#nearest - MIN_PROGRESS * PATIENCE * speed) {
      this.#nearest = distance;
      this.#stalled = 0;
    }
    const isSwimming = state.liquidDepth >= SWIMMING;
    this.#stalled += isSwimming ? dt / 4 : dt;
    if (this.#stalled > PATIENCE && (state.grounded || isSwimming)) this.#dodge(state, to);
    return false;
  }

  /** Having backed away is not having got away. */
  #isClear(position: ReadonlyVec3): boolean {
    const isPast = vec3.dot(position, this.#ahead) > vec3.dot(this.#blockedAt, this.#ahead);
    const { retreat } = this.#givingWay;
    const clear = CLEAR * this.#pilot.tuning.width;
    const needed = isPast || retreat === 0 ? clear : 2 * clear + retreat;
    return vec3.distance(position, this.#blockedAt) > needed;
  }

  #dodge({ position }: Readonly<CharacterState>, to: ReadonlyVec3): void {
    const { width, speed } = this.#pilot.tuning;
    this.noteBlock(position);
    const distance = vec3.horizontalDistance(position, to) || 1;
    const x = (to[0] - position[0]) / distance;
    const z = (to[2] - position[2]) / distance;
    const hasRight = vec3.dot(vec3.set(this.#ahead, x, 0, z), FAVOURED) > 0;
    if (this.tries % (hasRight ? STANDS_FIRM : YIELDS) === 0) {
      this.#givingWay.begin(position, this.#ahead);
      if (this.#givingWay.isUnderWay) return;
    }
    // Two who meet head on both go to their right. Only if that fails does chance decide.
    const isFirst = this.tries === 1;
    const reach =
      width * (SIDESTEP + GROWTH * Math.min(MAX_GROWTH, this.tries - 1) * this.#random());
    const back = isFirst ? 0 : this.#random();
    let side = isFirst || this.#random() < 0.5 ? 1 : -1;
    for (let i = 0; i < 2; i++, side = -side) {
      vec3.copy(this.#aside, position);
      this.#aside[0] -= (z * side + x * back) * reach;
      this.#aside[2] += (x * side - z * back) * reach;
      this.#navigation.canWalk(position, this.#aside, this.#aside);
      if (vec3.horizontalDistance(position, this.#aside) > reach / 2) break;
    }
    this.#dodgeTime = PATIENCE / 2 + reach / speed;
    // A jump gets over what is low. It is made on the spot, and so is safe on any ledge.
    if (this.tries % 2 === 1) return;
    this.#pilot.jump = true;
    this.retarget();
  }

  #random(): number {
    return randomOf((this.#seed = nextSeed(this.#seed)));
  }
}
