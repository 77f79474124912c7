import type { Animator, Playback } from '@zfx/animation';
import { CREEP, HEADINGS, RUN, type Gait } from './gaits.js';

/** What a stoker is doing. A `CharacterState` of @zfx/movement is one. */
export interface StokerMotion {
  /** Metres a second, in the world. */
  readonly velocity: ArrayLike<number>;
  /** Radians. Yaw 0 looks along -Z, and a positive pitch looks up. */
  readonly yaw: number;
  readonly pitch: number;
  readonly grounded: boolean;
  readonly crouched: boolean;
  /** It swims at 2 and above. */
  readonly liquidDepth?: number;
}

/** How fast one stance gives way to another, and the legs follow the velocity: e-folds a second. */
const BLEND_RATE = 16;
/** A share too small to see. It is dropped, so that its clip is not sampled. */
const UNSEEN = 0.002;
/** Metres a second. The leap becomes a fall over this range, about the top of a jump. */
const APEX_RANGE = 6;
/** Metres a second downward, at which a landing is at its deepest. */
const HARD_LANDING = 10;
/** Below this share of a full stride, steps are too light to hear. */
const SILENT_STRIDE = 0.35;
const SECTOR = Math.PI / 4;
const [STAND, CROUCH, AIR, SWIM, FROZEN] = [0, 1, 2, 3, 4];

const LOOPS = ['idle', 'crouch', 'fall', 'swim'];
const ONCE = ['jump', 'freeze'];
const ADDED = ['land', 'fire', 'flinch', 'aim-up', 'aim-down'];
/** Places among the playbacks: those above in turn, and then each gait's cycles. */
const [IDLE, SQUAT, FALL, PADDLE, JUMP, FREEZE] = [0, 1, 2, 3, 4, 5];
const [LAND, FIRE, FLINCH, UP, DOWN, CYCLES] = [6, 7, 8, 9, 10, 11];

/** Turns what a player does into the blend of a stoker's clips. */
export class StokerDriver {
  /** While set, it is caught in the pose of `freeze`. */
  frozen = false;
  /** Whether a foot came down in the last update. */
  stepped = false;
  readonly #stances = Float64Array.of(1, 0, 0, 0, 0);
  /** Eased velocity to its right and ahead. */
  readonly #travel = new Float64Array(2);
  readonly #playbacks: Playback[];
  /** For each playback. They are handed over in one small loop, in which no number is boxed. */
  readonly #weights: Float64Array;
  readonly #times: Float64Array;
  #seconds = 0;
  #phase = 0;
  #fallSpeed = 0;

  /** @internal */
  constructor(animator: Animator) {
    const layer = animator.addLayer({ additive: 'first-frame' });
    const held = (on: Pick<Animator, 'mix'>, name: string, loop: boolean): Playback => {
      const playback = on.mix(name, { loop, weight: 0 });
      playback.paused = true;
      return playback;
    };
    const cycles = ({ name }: Gait): string[] => HEADINGS.map((heading) => `${name}-${heading}`);
    this.#playbacks = [
      ...LOOPS.map((name) => held(animator, name, true)),
      ...ONCE.map((name) => held(animator, name, false)),
      ...ADDED.map((name) => held(layer, name, false)),
      ...[RUN, CREEP].flatMap(cycles).map((name) => held(animator, name, true)),
    ];
    this.#weights = new Float64Array(this.#playbacks.length);
    this.#times = new Float64Array(this.#playbacks.length);
  }

  fire(): void {
    this.#times[FIRE] = 0;
    this.#weights[FIRE] = 1;
  }

  flinch(): void {
    this.#times[FLINCH] = 0;
    this.#weights[FLINCH] = 1;
  }

  /** Call it once a frame. It sets every clip's time itself, and leaves turning the model to you. */
  update(motion: StokerMotion, seconds: number): void {
    const ease = 1 - Math.exp(-BLEND_RATE * seconds);
    const stances = this.#stances;
    const stance = this.#stanceOf(motion);
    for (let i = 0; i < stances.length; i++) {
      stances[i] += ((i === stance ? 1 : 0) - stances[i]) * ease;
      if (i !== stance && stances[i] < UNSEEN) stances[i] = 0;
    }
    // Shares that add up to over 1 are scaled down, so this makes up for those that were dropped.
    if (stances[stance] > 1 - UNSEEN) stances[stance] = 1;

    const { velocity, yaw } = motion;
    const travel = this.#travel;
    const sin = Math.sin(yaw);
    const cos = Math.cos(yaw);
    travel[0] += (velocity[0] * cos - velocity[2] * sin - travel[0]) * ease;
    travel[1] += (-velocity[0] * sin - velocity[2] * cos - travel[1]) * ease;
    this.#seconds = seconds;
    this.#walk(stance);
    this.#act(motion, stance);
    this.#handOver();
  }

  #act({ velocity, pitch }: StokerMotion, stance: number): void {
    const stances = this.#stances;
    const weights = this.#weights;
    const times = this.#times;
    if (stance === STAND && this.#fallSpeed > 0) {
      times[LAND] = 0;
      weights[LAND] = Math.min(1, this.#fallSpeed / HARD_LANDING);
    }
    this.#fallSpeed = stance === AIR ? -velocity[1] : 0;
    for (let i = IDLE; i <= FLINCH; i++) {
      times[i] += this.#seconds;
      if (i >= LAND && times[i] >= this.#playbacks[i].clip.duration) weights[i] = 0;
    }

    const leap = stance === AIR ? Math.max(0, Math.min(1, 0.75 + velocity[1] / APEX_RANGE)) : 0;
    if (stance !== AIR) times[JUMP] = 0;
    if (stances[FROZEN] === 0) times[FREEZE] = 0;
    weights[JUMP] = stances[AIR] * leap;
    weights[FALL] = stances[AIR] * (1 - leap);
    weights[PADDLE] = stances[SWIM];
    weights[FREEZE] = stances[FROZEN];
    times[UP] = times[DOWN] = Math.abs(pitch) / (Math.PI / 2);
    weights[UP] = pitch > 0 ? 1 - stances[FROZEN] : 0;
    weights[DOWN] = pitch < 0 ? 1 - stances[FROZEN] : 0;
  }

  #handOver(): void {
    const playbacks = this.#playbacks;
    for (let i = 0; i < playbacks.length; i++) {
      playbacks[i].weight = this.#weights[i];
      playbacks[i].time = this.#times[i];
    }
  }

  #stanceOf({ grounded, crouched, liquidDepth = 0 }: StokerMotion): number {
    if (this.frozen) return FROZEN;
    if (!grounded && liquidDepth >= 2) return SWIM;
    if (crouched) return CROUCH;
    return grounded ? STAND : AIR;
  }

  /** Splits the velocity between the two nearest headings, and a slow one between stride and pace. */
  #walk(stance: number): void {
    const seconds = this.#seconds;
    const stances = this.#stances;
    const right = this.#travel[0];
    const ahead = this.#travel[1];
    const sectors = (Math.atan2(right, ahead) / SECTOR + HEADINGS.length) % HEADINGS.length;
    const first = Math.floor(sectors);
    const second = (first + 1) % HEADINGS.length;
    const toSecond = Math.sin((sectors - first) * SECTOR);
    const both = toSecond + Math.sin((first + 1 - sectors) * SECTOR);
    const speed = (Math.sqrt(right * right + ahead * ahead) * both) / Math.sin(SECTOR);

    const before = this.#phase;
    let heard = false;
    let phase = before;
    for (let i = STAND; i <= CROUCH; i++) {
      const gait = i === STAND ? RUN : CREEP;
      const haste = speed / gait.speed;
      const stride = haste < UNSEEN ? 0 : Math.min(1, Math.sqrt(haste));
      if (stride > 0) phase += (stances[i] * seconds * haste) / (stride * gait.duration);
      heard ||= i === stance && stride > SILENT_STRIDE;
      this.#weights[i === STAND ? IDLE : SQUAT] = stances[i] * (1 - stride);
      for (let heading = 0; heading < HEADINGS.length; heading++) {
        const share = heading === first ? both - toSecond : heading === second ? toSecond : 0;
        this.#weights[CYCLES + i * HEADINGS.length + heading] = Math.max(
          0,
          (stances[i] * stride * share) / both,
        );
      }
    }
    this.stepped = heard && Math.floor(phase * 2) > Math.floor(before * 2);
    this.#phase = phase % 1;
    for (let heading = 0; heading < HEADINGS.length; heading++) {
      this.#times[CYCLES + heading] = this.#phase * RUN.duration;
      this.#times[CYCLES + HEADINGS.length + heading] = this.#phase * CREEP.duration;
    }
  }
}

/** Takes over the animator of one copy of the model `stoker`. */
export function createStokerDriver(animator: Animator): StokerDriver {
  return new StokerDriver(animator);
}
