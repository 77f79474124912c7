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

/** Turns what a player does into the blend of a stoker's clips. */
export class StokerDriver {
  /** While set, it is caught in the pose of `freeze`. */
  frozen = false;
  /** Whether a foot came down in the last update. */
  stepped = false;
  readonly #stances = Float64Array.of(1, 0, 0, 0, 0);
  /** Eased velocity to its right and ahead. */
  readonly #travel = new Float64Array(2);
  readonly #runs: Playback[];
  readonly #creeps: Playback[];
  readonly #clips: Record<'idle' | 'crouch' | 'jump' | 'fall' | 'swim' | 'freeze', Playback>;
  readonly #added: Record<'land' | 'up' | 'down' | 'fire' | 'flinch', Playback>;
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
    const cycles = ({ name }: Gait): Playback[] =>
      HEADINGS.map((heading) => held(animator, `${name}-${heading}`, true));
    this.#runs = cycles(RUN);
    this.#creeps = cycles(CREEP);
    this.#clips = {
      idle: held(animator, 'idle', true),
      crouch: held(animator, 'crouch', true),
      jump: held(animator, 'jump', false),
      fall: held(animator, 'fall', true),
      swim: held(animator, 'swim', true),
      freeze: held(animator, 'freeze', false),
    };
    this.#added = {
      land: held(layer, 'land', false),
      up: held(layer, 'aim-up', false),
      down: held(layer, 'aim-down', false),
      fire: held(layer, 'fire', false),
      flinch: held(layer, 'flinch', false),
    };
  }

  fire(): void {
    this.#added.fire.time = 0;
    this.#added.fire.weight = 1;
  }

  flinch(): void {
    this.#added.flinch.time = 0;
    this.#added.flinch.weight = 1;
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
    this.#walk(seconds, stance);

    const { idle, crouch, jump, fall, swim, freeze } = this.#clips;
    const rising = Math.max(0, Math.min(1, 0.75 + velocity[1] / APEX_RANGE));
    if (stance === AIR) jump.time += seconds;
    else if (stances[AIR] === 0) jump.time = 0;
    const leap = stance === AIR ? rising : 0;
    jump.weight = stances[AIR] * leap;
    fall.weight = stances[AIR] * (1 - leap);
    swim.weight = stances[SWIM];
    freeze.weight = stances[FROZEN];
    if (stance === FROZEN) freeze.time += seconds;
    else if (stances[FROZEN] === 0) freeze.time = 0;
    idle.time += seconds;
    crouch.time += seconds;
    fall.time += seconds;
    swim.time += seconds;

    const { land, up, down, fire, flinch } = this.#added;
    if (stance === STAND && this.#fallSpeed > 0) {
      land.time = 0;
      land.weight = Math.min(1, this.#fallSpeed / HARD_LANDING);
    }
    this.#fallSpeed = stance === AIR ? -velocity[1] : 0;
    runOut(land, seconds);
    runOut(fire, seconds);
    runOut(flinch, seconds);
    up.time = motion.pitch / (2 * SECTOR);
    down.time = -motion.pitch / (2 * SECTOR);
    up.weight = motion.pitch > 0 ? 1 - stances[FROZEN] : 0;
    down.weight = motion.pitch < 0 ? 1 - stances[FROZEN] : 0;
  }

  #stanceOf({ grounded, crouched, liquidDepth = 0 }: StokerMotion): number {
    if (this.frozen) return FROZEN;
    if (!grounded && liquidDepth >= 2) return SWIM;
    if (crouched) return CROUCH;
    return grounded ? STAND : AIR;
  }

  /** Splits the velocity between the two nearest headings, and a slow one between stride and pace. */
  #walk(seconds: number, stance: number): void {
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
      (i === STAND ? this.#clips.idle : this.#clips.crouch).weight = stances[i] * (1 - stride);
      const cycles = i === STAND ? this.#runs : this.#creeps;
      for (let heading = 0; heading < cycles.length; heading++) {
        const share = heading === first ? both - toSecond : heading === second ? toSecond : 0;
        cycles[heading].weight = Math.max(0, (stances[i] * stride * share) / both);
      }
    }
    this.stepped = heard && Math.floor(phase * 2) > Math.floor(before * 2);
    this.#phase = phase % 1;
    this.#runs[first].time = this.#runs[second].time = this.#phase * RUN.duration;
    this.#creeps[first].time = this.#creeps[second].time = this.#phase * CREEP.duration;
  }
}

function runOut(playback: Playback, seconds: number): void {
  if (playback.weight === 0) return;
  playback.time += seconds;
  if (playback.time >= playback.clip.duration) playback.weight = 0;
}

/** Takes over the animator of one copy of the model `stoker`. */
export function createStokerDriver(animator: Animator): StokerDriver {
  return new StokerDriver(animator);
}
