import type { Navigation } from '@zfx/ai/navigation';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { RULES } from '../rules.js';
import type { PlayerCommand, PlayerState } from '../types.js';
import { clamp, TICK, type Dice } from './maths.js';

/** Metres of safe floor that a step needs ahead: room to stop from a run, and some to spare. */
const CLEARANCE = 1.5;
/** Seconds of its present run that must be safe too, and the same for a hop. */
const MOMENTUM = 0.14;
const HOP_TIME = 0.9;
/** Seconds that it keeps to one side. */
const MIN_SWAY = 0.35;
const MAX_SWAY = 1.1;
/** Metres off the wanted range at which it moves in or out as much as sideways. */
const RANGE_SLACK = 5;
/** Turns away from a wanted way that are tried, in radians. */
const DETOURS = [0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, Math.PI];

/** Steps that follow no path: strafing and dodging. Each is tried on the mesh before it is made. */
export class Footwork {
  /** Level, and of unit length. */
  readonly way: Vec3 = vec3.create();
  readonly #navigation: Navigation | undefined;
  readonly #dice: Dice;
  readonly #probe = vec3.create();
  /** The last place where it stood on the mesh. */
  readonly #footing = vec3.create();
  #side = 1;
  #sway = 0;
  #isHopping = false;

  constructor(navigation: Navigation | undefined, dice: Dice) {
    this.#navigation = navigation;
    this.#dice = dice;
  }

  /** Points `way` round a rival, and toward the wanted range. Returns whether any way is safe. */
  circle(self: Readonly<PlayerState>, rival: ReadonlyVec3, range: number): boolean {
    const { position } = self;
    const distance = vec3.horizontalDistance(position, rival) || 1;
    const x = (rival[0] - position[0]) / distance;
    const z = (rival[2] - position[2]) / distance;
    const inward = clamp((distance - range) / RANGE_SLACK, -1, 1);
    if ((this.#sway -= TICK) <= 0) this.#changeSide();
    for (let i = 0; i < 2; i++) {
      vec3.set(this.way, x * inward - z * this.#side, 0, z * inward + x * this.#side);
      if (this.#isSafe(self, vec3.normalize(this.way, this.way))) return true;
      if (i === 0) this.#changeSide();
    }
    return this.detour(self);
  }

  /** Points `way` across a line. Returns whether there is room on either side. */
  across(self: Readonly<PlayerState>, line: ReadonlyVec3): boolean {
    const way = vec3.normalize(this.way, vec3.set(this.way, -line[2], 0, line[0]));
    // A bolt is led, so it is best to turn back.
    const drift = vec3.dot(way, self.velocity);
    vec3.scale(way, way, Math.abs(drift) > 1 ? -Math.sign(drift) : this.#dice.sign());
    return this.#isSafe(self, way) || this.#isSafe(self, vec3.scale(way, way, -1));
  }

  /** Points `way` anywhere, and if it can at safe floor. */
  anywhere(self: Readonly<PlayerState>): void {
    const angle = this.#dice.between(0, 2 * Math.PI);
    vec3.set(this.way, Math.cos(angle), 0, Math.sin(angle));
    this.detour(self);
  }

  /** Turns `way` as little as makes it safe. Returns false, and leaves it, if nothing does. */
  detour(self: Readonly<PlayerState>): boolean {
    const { way } = this;
    const x = way[0];
    const z = way[2];
    for (let i = 0; i < DETOURS.length; i++) {
      const sin = Math.sin(DETOURS[i] * this.#side);
      const cos = Math.cos(DETOURS[i]);
      if (this.#isSafe(self, vec3.set(way, x * cos - z * sin, 0, x * sin + z * cos))) return true;
    }
    vec3.set(way, x, 0, z);
    return false;
  }

  /** Whether it stands on the mesh, or at its very edge. */
  isOnMesh({ position }: Readonly<PlayerState>): boolean {
    return this.#navigation?.canWalk(position, position) ?? false;
  }

  /** Call it in each tick. */
  notice(self: Readonly<PlayerState>): void {
    if (!self.grounded) return;
    this.#isHopping = false;
    vec3.copy(this.#footing, self.position);
  }

  /** Presses the keys for `way`, unless its run or a blow is taking it over an edge. */
  step(out: PlayerCommand, self: Readonly<PlayerState>, effort: number, hops: boolean): void {
    const { position, velocity, grounded } = self;
    const navigation = this.#navigation;
    const probe = vec3.scaleAndAdd(this.#probe, position, velocity, MOMENTUM);
    out.jump = false;
    if (!grounded && this.#isHopping) return press(out, 0, 0);
    if (!navigation || navigation.canWalk(position, probe) || !this.isOnMesh(self)) {
      press(out, this.way[0] * effort, this.way[2] * effort);
    } else {
      const speed = RULES.movement.speed;
      vec3.scaleAndAdd(probe, this.way, velocity, -2 / speed);
      probe[1] = 0;
      vec3.normalize(probe, probe);
      return press(out, probe[0], probe[2]);
    }
    if (!hops || !grounded || self.jumpHeld) return;
    vec3.scaleAndAdd(probe, position, velocity, HOP_TIME);
    out.jump = this.#isHopping = navigation?.canWalk(position, probe) ?? true;
  }

  get isHopping(): boolean {
    return this.#isHopping;
  }

  /** In the air by mishap: steers back to where it last stood. */
  recover(out: PlayerCommand, { position, velocity }: Readonly<PlayerState>): void {
    const back = vec3.subtract(this.#probe, this.#footing, position);
    vec3.scaleAndAdd(back, back, velocity, -MOMENTUM)[1] = 0;
    vec3.normalize(back, back);
    press(out, back[0], back[2]);
  }

  #changeSide(): void {
    this.#side = -this.#side;
    this.#sway = this.#dice.between(MIN_SWAY, MAX_SWAY);
  }

  #isSafe({ position }: Readonly<PlayerState>, way: ReadonlyVec3): boolean {
    const to = vec3.scaleAndAdd(this.#probe, position, way, CLEARANCE);
    return this.#navigation?.canWalk(position, to) ?? true;
  }
}

function press(out: PlayerCommand, x: number, z: number): void {
  const sin = Math.sin(out.yaw);
  const cos = Math.cos(out.yaw);
  out.forward = -x * sin - z * cos;
  out.right = x * cos - z * sin;
}
