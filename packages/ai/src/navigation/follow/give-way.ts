import type { CharacterState } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Navigation } from '../types.js';
import type { Pilot } from './pilot.js';

/** Body widths: of one leg backward, of the room that lets another by, and of the step into it. */
const LEG = 1.5;
const ROOM = 1.25;
const STEP_IN = 2;
/** Body widths after which a retreat is given up. */
const MAX_RETREAT = 30;
/** Body widths within which the end of a leg is reached. */
const NEAR = 0.4;
/** Seconds: that a leg may take beyond its length at a run, and for which it stands aside. */
const LEG_GRACE = 0.4;
const WAIT = 1;
/** Cosine and sine of the turns that it tries as it backs along a passage, straightest first. */
const TURNS = [1, 0, 0.92, 0.39, 0.92, -0.39, 0.6, 0.8, 0.6, -0.8];

/** Backs out of a passage that is too narrow for two, and stands aside for a moment. */
export class GivingWay {
  isUnderWay = false;
  /** Metres that it has gone back. */
  retreat = 0;
  readonly #pilot: Pilot;
  readonly #navigation: Navigation;
  readonly #back = vec3.create();
  readonly #target = vec3.create();
  readonly #probe = vec3.create();
  #isAside = false;
  #timeLeft = 0;

  constructor(pilot: Pilot, navigation: Navigation) {
    this.#pilot = pilot;
    this.#navigation = navigation;
  }

  /** @param ahead The level direction in which it is blocked, of length 1. */
  begin(position: ReadonlyVec3, ahead: ReadonlyVec3): void {
    vec3.scale(this.#back, ahead, -1);
    this.retreat = 0;
    this.#isAside = false;
    this.isUnderWay = this.#goBack(position) || this.#goAside(position);
  }

  /** Steers the pilot. Returns false once it is over. */
  update(state: Readonly<CharacterState>, dt: number): boolean {
    if (!this.isUnderWay) return false;
    const { position } = state;
    const { width, speed } = this.#pilot.tuning;
    const isLate = (this.#timeLeft -= dt) <= 0;
    if (this.#isAside) this.isUnderWay = !isLate;
    else if (isLate || vec3.horizontalDistance(position, this.#target) < NEAR * width)
      this.isUnderWay = this.#goAside(position) || this.#goBack(position);
    if (this.isUnderWay) this.#pilot.step(state, this.#target, this.#isAside ? 0 : speed / 2, dt);
    return this.isUnderWay;
  }

  #goAside(position: ReadonlyVec3): boolean {
    for (let side = 1; side >= -1 && !this.#isAside; side -= 2)
      this.#isAside = this.#tryStep(position, 0, side, STEP_IN, ROOM);
    this.#timeLeft = WAIT;
    return this.#isAside;
  }

  #goBack(position: ReadonlyVec3): boolean {
    const { width, speed } = this.#pilot.tuning;
    if (this.retreat > MAX_RETREAT * width) return false;
    for (let i = 0; i < TURNS.length; i += 2) {
      if (!this.#tryStep(position, TURNS[i], TURNS[i + 1], LEG, LEG / 2)) continue;
      const length = vec3.horizontalDistance(position, this.#target);
      vec3.subtract(this.#back, this.#target, position)[1] = 0;
      vec3.normalize(this.#back, this.#back);
      this.retreat += length;
      this.#timeLeft = length / speed + LEG_GRACE;
      return true;
    }
    return false;
  }

  /** Aims up to `most` body widths along a turn from the way back, if `least` are free. */
  #tryStep(from: ReadonlyVec3, cos: number, sin: number, most: number, least: number): boolean {
    const { width } = this.#pilot.tuning;
    const back = this.#back;
    const to = vec3.copy(this.#probe, from);
    to[0] += (back[0] * cos - back[2] * sin) * most * width;
    to[2] += (back[2] * cos + back[0] * sin) * most * width;
    this.#navigation.canWalk(from, to, this.#target);
    return vec3.horizontalDistance(from, this.#target) >= least * width;
  }
}
