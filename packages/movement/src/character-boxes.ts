import { BOX_SKIN, type Trace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { CharacterState } from './character.js';
import type { CharacterTuning } from './tuning.js';

/** Metres. A shallower overlap is a touch that rounding has deepened. */
const TOUCH_DEPTH = 4 * BOX_SKIN;
/** Metres of approach over a whole move that are only rounding. */
const NO_APPROACH = 1e-11;
/** A centre and half extents. */
const STRIDE = 6;

/**
 * The boxes of characters, to be swept against. Two that overlap, as after a teleport, pass through
 * each other until they are apart, so that neither is ever stuck in the other.
 */
export class CharacterBoxes {
  readonly #bodies: number[] = [];
  readonly #slots = new Map<number, number>();
  #boxes = new Float64Array(16 * STRIDE);
  readonly #move = vec3.create();
  readonly #near = new Float64Array(STRIDE);

  place(body: number, state: Readonly<CharacterState>, tuning: CharacterTuning): void {
    const at = (this.#slots.get(body) ?? this.#add(body)) * STRIDE;
    const boxes = this.#boxes;
    boxes[at + 3] = boxes[at + 5] = tuning.width / 2;
    boxes[at + 4] = (state.crouched ? tuning.crouchHeight : tuning.height) / 2;
    for (let i = 0; i < 3; i++) boxes[at + i] = state.position[i];
    boxes[at + 1] += boxes[at + 4];
  }

  remove(body: number): void {
    const slot = this.#slots.get(body);
    if (slot === undefined) return;
    const last = this.#bodies.length - 1;
    this.#boxes.copyWithin(slot * STRIDE, last * STRIDE, (last + 1) * STRIDE);
    this.#bodies[slot] = this.#bodies[last];
    this.#slots.set(this.#bodies[slot], slot);
    this.#slots.delete(body);
    this.#bodies.pop();
  }

  /** Cuts a trace short at the first box but that of `self`. Returns its body, or 0. It has no `triangle`. */
  clip(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, half: ReadonlyVec3, self: number): number {
    const boxes = this.#boxes;
    const bodies = this.#bodies;
    const near = this.#near;
    const move = vec3.subtract(this.#move, to, from);
    for (let i = 0; i < 3; i++) {
      near[i] = from[i] + move[i] / 2;
      near[i + 3] = half[i] + Math.abs(move[i]) / 2 + BOX_SKIN;
    }
    let hit = 0;
    for (let slot = 0, at = 0; slot < bodies.length; slot++, at += STRIDE) {
      if (Math.abs(boxes[at] - near[0]) > boxes[at + 3] + near[3]) continue;
      if (Math.abs(boxes[at + 2] - near[2]) > boxes[at + 5] + near[5]) continue;
      if (bodies[slot] !== self && this.#meet(out, from, half, at)) hit = bodies[slot];
    }
    return hit;
  }

  #add(body: number): number {
    const slot = this.#bodies.push(body) - 1;
    this.#slots.set(body, slot);
    if (slot * STRIDE === this.#boxes.length) {
      const larger = new Float64Array(this.#boxes.length * 2);
      larger.set(this.#boxes);
      this.#boxes = larger;
    }
    return slot;
  }

  #meet(out: Trace, from: ReadonlyVec3, half: ReadonlyVec3, at: number): boolean {
    const boxes = this.#boxes;
    const move = this.#move;
    let enter = -Infinity;
    let leave = Infinity;
    let widest = -Infinity;
    let stop = 0;
    let axis = -1;
    for (let i = 0; i < 3; i++) {
      const apart = from[i] - boxes[at + i];
      const size = boxes[at + 3 + i] + half[i];
      const gap = Math.abs(apart) - size;
      const approach = apart > 0 ? -move[i] : move[i];
      widest = Math.max(widest, gap);
      if (gap < -TOUCH_DEPTH) {
        if (move[i] !== 0) leave = Math.min(leave, (Math.sign(move[i]) * size - apart) / move[i]);
        continue;
      }
      if (approach <= NO_APPROACH || gap - approach >= BOX_SKIN / 2) return false;
      leave = Math.min(leave, (gap + 2 * size) / approach);
      if (gap / approach <= enter) continue;
      enter = gap / approach;
      stop = Math.max(0, (gap - BOX_SKIN) / approach);
      axis = i;
    }
    if (widest < -TOUCH_DEPTH || enter > leave || stop >= out.fraction) return false;
    out.fraction = stop;
    out.distance = stop * Math.sqrt(move[0] * move[0] + move[1] * move[1] + move[2] * move[2]);
    out.triangle = -1;
    for (let i = 0; i < 3; i++) out.position[i] = from[i] + move[i] * stop;
    vec3.zero(out.normal)[axis] = move[axis] > 0 ? -1 : 1;
    return true;
  }
}
