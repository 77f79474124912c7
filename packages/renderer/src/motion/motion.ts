import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import type { Extension } from '../scene/extension.js';
import { LOCAL_POSITION, LOCAL_ROTATION, LOCAL_SIZE } from '../scene/layout.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';

// The numbers of one moving node.
const VELOCITY = 0;
/** A unit axis, then radians a second. */
const SPIN = 3;
/** What float32 rounded off its position, which would stall a slow node far from the origin. */
const OWED = 7;
const SIZE = 10;

/** The nodes of a scene that move by themselves. */
class Motion implements Extension {
  /** What follows a node, such as an emitter, sees where it has got to. */
  readonly order = -2;
  values = new Float64Array(SIZE * 16);
  readonly #scene: Scene;
  readonly #nodes: SceneNode[] = [];
  readonly #places = new Map<SceneNode, number>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Where a node's numbers start. It is listed until an update finds it still or disposed. */
  placeOf(node: SceneNode): number {
    let at = this.#places.get(node);
    if (at === undefined) {
      this.#places.set(node, (at = (this.#nodes.push(node) - 1) * SIZE));
      const { values } = this;
      if (at === values.length) (this.values = new Float64Array(at * 2)).set(values);
      this.values.fill(0, at, at + SIZE);
    }
    return at;
  }

  update(seconds: number): void {
    if (seconds === 0 || !Number.isFinite(seconds)) return;
    const nodes = this.#nodes;
    const { values } = this;
    const locals = this.#scene.store.locals.array;
    for (let i = nodes.length - 1; i >= 0; i--) {
      const node = nodes[i];
      const at = i * SIZE;
      const moves = values[at] !== 0 || values[at + 1] !== 0 || values[at + 2] !== 0;
      const spins = values[at + SPIN + 3] !== 0;
      if (node.slot < 0 || !(moves || spins)) {
        this.#remove(i);
        continue;
      }
      if (moves) move(locals, node.slot * LOCAL_SIZE + LOCAL_POSITION, values, at, seconds);
      if (spins) spin(locals, node.slot * LOCAL_SIZE + LOCAL_ROTATION, values, at + SPIN, seconds);
      node.touch();
    }
  }

  #remove(index: number): void {
    const nodes = this.#nodes;
    const places = this.#places;
    places.delete(nodes[index]);
    const last = nodes.pop()!;
    if (index === nodes.length) return;
    places.set((nodes[index] = last), index * SIZE);
    this.values.copyWithin(index * SIZE, nodes.length * SIZE, (nodes.length + 1) * SIZE);
  }
}

function move(
  out: Float32Array,
  to: number,
  values: Float64Array,
  at: number,
  seconds: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    const exact =
      out[to + axis] + values[at + OWED + axis] + values[at + VELOCITY + axis] * seconds;
    out[to + axis] = exact;
    values[at + OWED + axis] = exact - out[to + axis] || 0;
  }
}

/** Multiplies a quaternion by the turn of these seconds, in place. */
function spin(
  out: Float32Array,
  to: number,
  values: Float64Array,
  at: number,
  seconds: number,
): void {
  const x = out[to];
  const y = out[to + 1];
  const z = out[to + 2];
  const w = out[to + 3];
  const half = (values[at + 3] * seconds) / 2;
  // Rounding would otherwise add up to a change of size.
  const shrink = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  const sine = Math.sin(half) * shrink;
  const turnX = values[at] * sine;
  const turnY = values[at + 1] * sine;
  const turnZ = values[at + 2] * sine;
  const turnW = Math.cos(half) * shrink;
  out[to] = x * turnW + w * turnX + y * turnZ - z * turnY;
  out[to + 1] = y * turnW + w * turnY + z * turnX - x * turnZ;
  out[to + 2] = z * turnW + w * turnZ + x * turnY - y * turnX;
  out[to + 3] = w * turnW - x * turnX - y * turnY - z * turnZ;
}

function fault(node: SceneNode, needs: string): ZfxError {
  return new ZfxError('renderer/bad-motion', `Node "${node.name}" needs ${needs}.`);
}

/** Has each `scene.update` move a node: metres a second, in its parent's space. Zero stops it. */
export function setVelocity<Node extends SceneNode>(node: Node, velocity: ReadonlyVec3): Node {
  if (!Number.isFinite(velocity[0] + velocity[1] + velocity[2]))
    throw fault(node, 'three finite numbers for its velocity');
  if (!node.usable()) return node;
  const motion = node.scene.extension(Motion);
  const at = motion.placeOf(node) + VELOCITY;
  for (let i = 0; i < 3; i++) motion.values[at + i] = velocity[i];
  return node;
}

/**
 * Has each `scene.update` turn a node about an axis of its own, counter-clockwise as seen from the
 * axis's tip. A `rate` of zero stops it.
 * @param rate Radians a second.
 */
export function setSpin<Node extends SceneNode>(
  node: Node,
  axis: ReadonlyVec3,
  rate: number,
): Node {
  const length = Math.sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
  if (!Number.isFinite(length + rate) || (length === 0 && rate !== 0))
    throw fault(node, 'a finite rate and an axis other than zero for its spin');
  if (!node.usable()) return node;
  const motion = node.scene.extension(Motion);
  const at = motion.placeOf(node) + SPIN;
  for (let i = 0; i < 3; i++) motion.values[at + i] = axis[i] / (length || 1);
  motion.values[at + 3] = rate;
  return node;
}

/** What `setVelocity` gave the node: metres a second, in its parent's space. */
export function getVelocity<Out extends Vec3>(out: Out, node: SceneNode): Out {
  if (!node.usable()) return out;
  const motion = node.scene.extension(Motion);
  const at = motion.placeOf(node) + VELOCITY;
  for (let i = 0; i < 3; i++) out[i] = motion.values[at + i];
  return out;
}

/** Writes the unit axis, or zero. @returns Radians a second. */
export function getSpin(outAxis: Vec3, node: SceneNode): number {
  if (!node.usable()) return 0;
  const motion = node.scene.extension(Motion);
  const at = motion.placeOf(node) + SPIN;
  const rate = motion.values[at + 3];
  for (let i = 0; i < 3; i++) outAxis[i] = rate === 0 ? 0 : motion.values[at + i];
  return rate;
}
