import type { ReadonlyMat4 } from '@zfx/zfx3d';
import * as mat4 from '@zfx/zfx3d/mat4';
import * as vec3 from '@zfx/zfx3d/vec3';
import { QuadMesh } from '../drawing/quad-mesh.js';
import type { Extension } from '../scene/extension.js';
import type { SceneNode } from '../scene/node.js';
import { coast, fall, PARTICLE_FORMAT } from './flight.js';
import { checked, effectOf, type Effect, type ParticlesOptions } from './options.js';
import { createParticleMaterial } from './particle-material.js';
import { ParticleQueue } from './particle-queue.js';
import { Schedule } from './schedule.js';

/** The stream of the particles that `burst` makes. */
const BY_HAND = -1;

const matrix = /* @__PURE__ */ new Float64Array(16);
const box = /* @__PURE__ */ new Float64Array(6);
const moved = /* @__PURE__ */ new Float64Array(6);

/** Writes the box around a transformed box. `out` must be another array. */
function transformBox(out: Float64Array, from: Float64Array, by: ReadonlyMat4): void {
  for (let row = 0; row < 3; row++) {
    out[row] = out[row + 3] = by[12 + row];
    for (let axis = 0; axis < 3; axis++) {
      const low = by[axis * 4 + row] * from[axis];
      const high = by[axis * 4 + row] * from[axis + 3];
      out[row] += Math.min(low, high);
      out[row + 3] += Math.max(low, high);
    }
  }
}

class Emitters implements Extension {
  readonly all = new Set<Particles>();

  update(seconds: number): void {
    for (const emitter of this.all) emitter.advance(seconds);
  }

  beforeView(): void {
    for (const emitter of this.all) emitter.commit();
  }
}

/** An emitter and its particles, which `scene.update` moves on. They take one draw. */
export class Particles extends QuadMesh {
  readonly #effect: Effect;
  /** @internal */
  readonly queue: ParticleQueue;
  readonly #schedule: Schedule;
  /** From the node's space to the one that particles are stored in. */
  readonly #place = mat4.identity(new Float64Array(16));
  /** Where the node was as the last step ended, and where it is now. */
  readonly #lastOrigin = new Float64Array(3);
  readonly #origin = new Float64Array(3);
  #stepStart = 0;
  #stepEnd = 0;
  #madeByHand = 0;

  /** @internal */
  constructor(parent: SceneNode, options: ParticlesOptions) {
    const effect = effectOf(options);
    const rate = checked('rate', options.rate ?? 0, 0);
    const material = createParticleMaterial(effect, options);
    super(parent, { ...options, map: undefined, material }, PARTICLE_FORMAT, true);
    this.#effect = effect;
    this.queue = new ParticleQueue(this.quads, effect);
    this.#schedule = new Schedule(effect, this.#emit.bind(this));
    this.rate = rate;
    this.scene.extension(Emitters).all.add(this);
  }

  /** Particles a second. Set it to 0 to stop, and let the living ones end. */
  get rate(): number {
    return this.#schedule.rate;
  }

  set rate(rate: number) {
    this.#schedule.rate = checked('rate', rate, 0);
  }

  /** How many are alive. */
  get count(): number {
    return this.queue.countAlive(this.#schedule.time);
  }

  /** Whether none is alive and none will come by itself, so that it may be disposed. */
  get finished(): boolean {
    return this.quads.first === this.quads.count && !this.#schedule.pending;
  }

  /** Emits so many at once, from where the node is now. */
  burst(count: number): this {
    count = Math.min(Math.round(checked('count', count, 0)), this.#effect.maxParticles);
    if (!this.usable()) return this;
    this.#locate();
    for (let i = 0; i < count; i++)
      this.queue.add(this.#schedule.time, BY_HAND, this.#madeByHand++, this.#place);
    return this;
  }

  /** Moves this emitter alone on, as when a fire should be burning from the first frame. */
  advance(seconds: number): this {
    if (!this.usable()) return this;
    if (!(seconds >= 0 && seconds < Infinity)) {
      this.report('bad-time', `stood still: particles cannot move on by ${seconds} seconds`);
      return this;
    }
    const schedule = this.#schedule;
    const origin = this.#origin;
    const lastOrigin = this.#lastOrigin;
    this.#locate();
    mat4.getTranslation(origin, this.#place);
    if (schedule.time === 0) lastOrigin.set(origin);
    this.#stepStart = schedule.time;
    this.#stepEnd = schedule.time + seconds;
    schedule.advanceTo(this.#stepEnd);
    lastOrigin.set(origin);
    this.queue.dropDead(schedule.time);
    return this;
  }

  /** Removes the living particles. More come as they would have. */
  clear(): this {
    this.quads.clear();
    return this;
  }

  /** @internal */
  commit(): void {
    const { quads } = this;
    quads.commit();
    if (quads.count === 0) return;
    this.setData(this.#schedule.time - this.queue.epoch);
    this.getWorldMatrix(matrix);
    if (this.#effect.space === 'local') transformBox(box, quads.box, matrix);
    else box.set(quads.box);
    this.#widen(Math.sqrt(matrix[0] ** 2 + matrix[1] ** 2 + matrix[2] ** 2));
    if (!mat4.invert(matrix, matrix)) return;
    transformBox(moved, box, matrix);
    quads.setBounds(moved);
  }

  /** @internal */
  protected override release(): void {
    super.release();
    this.scene.extension(Emitters).all.delete(this);
  }

  #locate(): void {
    if (this.#effect.space === 'world') this.getWorldMatrix(this.#place);
  }

  /** Births are spread along the node's way through the step, so that a trail has no gaps. */
  #emit(birth: number, stream: number, serial: number): void {
    const place = this.#place;
    const origin = this.#origin;
    const lastOrigin = this.#lastOrigin;
    const stepStart = this.#stepStart;
    const stepEnd = this.#stepEnd;
    const share = stepEnd > stepStart ? (birth - stepStart) / (stepEnd - stepStart) : 1;
    for (let axis = 0; axis < 3; axis++)
      place[12 + axis] = lastOrigin[axis] + (origin[axis] - lastOrigin[axis]) * share;
    this.queue.add(birth, stream, serial, place);
  }

  /** Adds to `box` what gravity, size and stretch can. */
  #widen(scale: number): void {
    const { life, drag, gravity, size, sizeOverLife, speed, stretch } = this.#effect;
    let growth = 0;
    for (let i = 0; i < sizeOverLife.length; i++) growth = Math.max(growth, sizeOverLife[i]);
    const fastest =
      Math.max(-speed[0], speed[1]) * scale + vec3.length(gravity) * coast(life[1], drag);
    const margin = size[1] * growth * scale * Math.SQRT1_2 + fastest * stretch;
    const fallen = fall(life[1], drag);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] += Math.min(0, gravity[axis] * fallen) - margin;
      box[axis + 3] += Math.max(0, gravity[axis] * fallen) + margin;
    }
  }
}

/**
 * An emitter, whose particles take one draw. It emits nothing without a `rate`, `bursts` or a call
 * of `burst`, and `scene.update` moves it on. Throws `renderer/bad-particles`, naming the option.
 */
export function createParticles(parent: SceneNode, options: ParticlesOptions = {}): Particles {
  return new Particles(parent, options);
}
