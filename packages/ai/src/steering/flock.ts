import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { positive } from '../checks.js';
import { COUNT, HEADING, Neighbourhoods, OFFSET, PUSH, SUMS } from './neighbourhoods.js';
import { WrappedGrid } from './spatial-hash.js';
import type { Steered } from './types.js';

export interface FlockTuning {
  /** Metres within which agents are neighbours. Default 2. */
  radius: number;
  /** The weight of keeping apart, of heading alike, and of staying together. Each is 1 by default. */
  separation: number;
  alignment: number;
  cohesion: number;
  /** Metres a second. Defaults 0 and 4. */
  minSpeed: number;
  maxSpeed: number;
  /** Metres a second, each second. Default 20. */
  maxAcceleration: number;
}

export interface FlockOptions extends Partial<Readonly<FlockTuning>> {
  /** The most agents that it can hold. */
  readonly capacity: number;
}

/** Agents in flat arrays. All look at the same moment before any moves, so their order is of no account. */
export interface Flock {
  readonly count: number;
  /** x, y and z of each agent. They may be written between steps. */
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
  /** May be changed between steps. */
  readonly tuning: FlockTuning;
  /** @returns The agent's index. */
  add(position: ReadonlyVec3, velocity?: ReadonlyVec3): number;
  /** The last agent takes the freed index. */
  remove(index: number): void;
  /** An agent as the steering functions take it. The next call reuses the object. */
  agent(index: number): Steered;
  /** Adds to an agent's acceleration in the next step. */
  steer(index: number, steering: ReadonlyVec3, weight?: number): void;
  step(seconds: number): void;
}

/** An empty flock in flat arrays. A step costs its agents times their neighbours. */
export function createFlock(options: FlockOptions): Flock {
  return new ArrayFlock(options);
}

/** Of a vector's length. Anything shorter has no direction worth following. */
const NEGLIGIBLE = 1e-9;

/** What scales (x, y, z) to a length of 1, or 0 if it has none. */
function inverseLength(x: number, y: number, z: number): number {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > NEGLIGIBLE ? 1 / length : 0;
}

class ArrayFlock implements Flock {
  count = 0;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
  readonly tuning: FlockTuning;
  readonly #steering: Float32Array;
  readonly #grid = new WrappedGrid(1);
  readonly #neighbourhoods: Neighbourhoods;
  readonly #agent = { position: new Float64Array(3), velocity: new Float64Array(3), maxSpeed: 0.5 };

  constructor(options: FlockOptions) {
    const { radius = 2, separation = 1, alignment = 1, cohesion = 1 } = options;
    const { minSpeed = 0, maxSpeed = 4, maxAcceleration = 20 } = options;
    const capacity = Math.ceil(positive('capacity', options.capacity));
    positive('radius', radius);
    this.tuning = { radius, separation, alignment, cohesion, minSpeed, maxSpeed, maxAcceleration };
    this.positions = new Float32Array(3 * capacity);
    this.velocities = new Float32Array(3 * capacity);
    this.#steering = new Float32Array(3 * capacity);
    this.#neighbourhoods = new Neighbourhoods(capacity);
  }

  add(position: ReadonlyVec3, velocity?: ReadonlyVec3): number {
    if (3 * this.count === this.positions.length)
      throw new ZfxError('ai/flock-full', `the flock's capacity is ${this.count}; raise it`);
    for (let axis = 0, at = 3 * this.count; axis < 3; axis++, at++) {
      this.positions[at] = position[axis];
      this.velocities[at] = velocity?.[axis] ?? 0;
      this.#steering[at] = 0;
    }
    return this.count++;
  }

  remove(index: number): void {
    if (!Number.isInteger(index) || index < 0 || index >= this.count)
      throw new ZfxError('ai/bad-option', `a flock of ${this.count} has no agent ${index}`);
    const last = 3 * --this.count;
    for (const list of [this.positions, this.velocities, this.#steering])
      list.copyWithin(3 * index, last, last + 3);
  }

  agent(index: number): Steered {
    const agent = this.#agent;
    for (let axis = 0; axis < 3; axis++) {
      agent.position[axis] = this.positions[3 * index + axis];
      agent.velocity[axis] = this.velocities[3 * index + axis];
    }
    agent.maxSpeed = this.tuning.maxSpeed;
    return agent;
  }

  steer(index: number, steering: ReadonlyVec3, weight = 1): void {
    for (let axis = 0; axis < 3; axis++)
      this.#steering[3 * index + axis] += steering[axis] * weight;
  }

  step(seconds: number): void {
    const { count, velocities } = this;
    const grid = this.#grid;
    const { headings } = this.#neighbourhoods;
    grid.setCellSize(positive('radius', this.tuning.radius));
    grid.build(this.positions, count);
    for (let k = 0; k < count; k++) {
      const at = 3 * grid.indices[k];
      const scale = inverseLength(velocities[at], velocities[at + 1], velocities[at + 2]);
      // One agent's NaN must not spread to its neighbours.
      for (let axis = 0; axis < 3; axis++)
        headings[3 * k + axis] = velocities[at + axis] * scale || 0;
    }
    this.#neighbourhoods.gather(grid, count, this.tuning.radius);
    this.#move(seconds);
    this.#steering.fill(0, 0, 3 * count);
  }

  #move(seconds: number): void {
    const { count, positions, velocities } = this;
    const { separation, alignment, cohesion, minSpeed, maxSpeed, maxAcceleration } = this.tuning;
    const { sums, headings } = this.#neighbourhoods;
    const { indices } = this.#grid;
    const steering = this.#steering;
    for (let k = 0; k < count; k++) {
      const at = 3 * indices[k];
      const own = SUMS * k;
      let vx = velocities[at];
      let vy = velocities[at + 1];
      let vz = velocities[at + 2];
      let ax = steering[at] + sums[own + PUSH] * separation;
      let ay = steering[at + 1] + sums[own + PUSH + 1] * separation;
      let az = steering[at + 2] + sums[own + PUSH + 2] * separation;
      if (sums[own + COUNT] > 0) {
        const share = 1 / sums[own + COUNT];
        const middle = own + OFFSET;
        const toward = maxSpeed * inverseLength(sums[middle], sums[middle + 1], sums[middle + 2]);
        const sx = sums[middle] * toward - vx;
        const sy = sums[middle + 1] * toward - vy;
        const sz = sums[middle + 2] * toward - vz;
        const pull = cohesion * inverseLength(sx, sy, sz);
        ax += (sums[own + HEADING] * share - headings[3 * k]) * alignment + sx * pull;
        ay += (sums[own + HEADING + 1] * share - headings[3 * k + 1]) * alignment + sy * pull;
        az += (sums[own + HEADING + 2] * share - headings[3 * k + 2]) * alignment + sz * pull;
      }
      const acceleration = Math.sqrt(ax * ax + ay * ay + az * az);
      const gain =
        acceleration > maxAcceleration ? (seconds * maxAcceleration) / acceleration : seconds;
      vx += ax * gain;
      vy += ay * gain;
      vz += az * gain;
      const speed = Math.sqrt(vx * vx + vy * vy + vz * vz);
      const scale = speed > NEGLIGIBLE ? Math.min(maxSpeed, Math.max(minSpeed, speed)) / speed : 1;
      positions[at] += (velocities[at] = vx * scale) * seconds;
      positions[at + 1] += (velocities[at + 1] = vy * scale) * seconds;
      positions[at + 2] += (velocities[at + 2] = vz * scale) * seconds;
    }
  }
}
