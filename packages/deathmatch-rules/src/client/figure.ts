import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { HEAT_STEPS, RESCUE_STEPS, type Avatar } from '../play/schema.js';
import type { MatchEventType, Stance, Team, Weapon } from '../types.js';
import type { PlayerView } from './types.js';

/** Metres that two steps cover at a run. */
const STRIDE_LENGTH = 6;
/** Seconds in which a figure's speed, and its shift on a lift, get most of the way to a new value. */
const SPEED_EASING = 0.06;
const SHIFT_EASING = 0.08;
/** Metres a second. A gentler landing is silent, and a slower rise from the ground is no jump. */
const AUDIBLE_FALL = 4;
const JUMP_SPEED = 3;
/** Seconds after leaving the ground in which a rise counts as a jump. */
const JUMP_WINDOW = 0.15;

/** Plays an event at a figure's feet. */
export type Noise = (type: MatchEventType, figure: Figure, amount: number) => void;

/** A player to draw. Its gait and its noises follow from its motion, so they cost no traffic. */
export class Figure implements PlayerView {
  team: Team = 0;
  readonly position: Vec3 = vec3.create();
  readonly velocity: Vec3 = vec3.create();
  forwardSpeed = 0;
  rightSpeed = 0;
  stride = 0;
  yaw = 0;
  pitch = 0;
  stance: Stance = 'ground';
  crouched = false;
  weapon: Weapon = 'bolt';
  heat = 1;
  isFrozen = false;
  rescue = 0;
  isShielded = false;
  isPowered = false;
  sinceFire = Infinity;
  sinceHit = Infinity;
  /** The frame in which it was last shown. */
  frame = -1;
  /** Its place without that of the mover that it rides. */
  readonly #own = vec3.create();
  /** What is left to ease away of a change in its shift. */
  readonly #slack = vec3.create();
  readonly #shift = vec3.create();
  #warps = -1;
  #ride = 0;
  #airTime = Infinity;
  #fallSpeed = 0;

  constructor(
    readonly id: number,
    readonly isSelf: boolean,
  ) {}

  showSelf(state: Readonly<Avatar>, seconds: number, noise: Noise): void {
    vec3.copy(this.position, state.position);
    vec3.copy(this.velocity, state.velocity);
    this.#show(state, seconds, noise);
  }

  /** @param shift How far its mover has gone since. */
  showOther(state: Readonly<Avatar>, shift: ReadonlyVec3, seconds: number, noise: Noise): void {
    const { velocity } = this;
    const isNew = state.warps !== this.#warps;
    const isSameGround = state.ride === this.#ride;
    const speedShare = 1 - Math.exp(-seconds / SPEED_EASING);
    const slackShare = Math.exp(-seconds / SHIFT_EASING);
    for (let i = 0; i < 3; i++) {
      const own = state.at[i] - (state.ride > 0 ? state.rideOffset[i] : 0);
      if (isNew) velocity[i] = this.#slack[i] = 0;
      else if (!isSameGround) this.#slack[i] += this.#shift[i] - shift[i];
      else if (seconds > 0)
        velocity[i] += ((own - this.#own[i]) / seconds - velocity[i]) * speedShare;
      this.#own[i] = own;
      this.#shift[i] = shift[i];
      this.position[i] = state.at[i] + shift[i] + (this.#slack[i] *= slackShare);
    }
    this.#ride = state.ride;
    this.#show(state, seconds, noise);
  }

  #show(state: Readonly<Avatar>, seconds: number, noise: Noise): void {
    const { velocity } = this;
    const before = state.warps === this.#warps ? this.stance : state.stance;
    this.#warps = state.warps;
    this.yaw = state.facing;
    this.pitch = state.tilt;
    this.stance = state.stance;
    this.crouched = state.crouched;
    this.weapon = state.weapon;
    this.heat = state.heat / HEAT_STEPS;
    this.isFrozen = state.status === 'frozen';
    this.rescue = state.rescue / RESCUE_STEPS;
    this.isShielded = state.isShielded;
    this.isPowered = state.isPowered;
    this.sinceFire += seconds;
    this.sinceHit += seconds;
    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    this.forwardSpeed = -velocity[0] * sin - velocity[2] * cos;
    this.rightSpeed = velocity[0] * cos - velocity[2] * sin;

    if (this.stance === 'swim' && before === 'air') noise('dive', this, this.#fallSpeed);
    if (this.stance === 'air') {
      this.#airTime = before === 'ground' ? 0 : this.#airTime + seconds;
      // The fastest of the fall, as the last frames are blended with the stop.
      const fastest = before === 'air' && velocity[1] <= 0 ? this.#fallSpeed : 0;
      this.#fallSpeed = Math.max(fastest, -velocity[1]);
      if (this.#airTime > JUMP_WINDOW || velocity[1] < JUMP_SPEED || this.isFrozen) return;
      this.#airTime = Infinity;
      noise('jump', this, 0);
    } else if (this.stance === 'ground') {
      if (before === 'air' && this.#fallSpeed > AUDIBLE_FALL) noise('land', this, this.#fallSpeed);
      if (this.isFrozen) return;
      const steps = Math.floor(2 * this.stride);
      this.stride += (Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2) * seconds) / STRIDE_LENGTH;
      if (Math.floor(2 * this.stride) > steps && !this.crouched) noise('step', this, 0);
    }
  }
}
