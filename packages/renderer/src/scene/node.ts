import { ZfxError } from '@zfx/core';
import * as mat4 from '@zfx/zfx3d/mat4';
import type { Mat4, Quat, ReadonlyQuat, ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import { angles, writeEuler } from './euler.js';
import { LOCAL_POSITION, LOCAL_ROTATION, LOCAL_SCALE, LOCAL_SIZE, RECORD_SIZE } from './layout.js';
import type { NodeStore } from './node-store.js';
import type { Scene } from './scene.js';
import {
  changeStyle,
  DEFAULT_STYLE,
  inheritStyle,
  type ResolvedStyle,
  type Style,
} from './style.js';

/**
 * The transform is relative to the parent, in metres. The styles hold for all below the node too.
 */
export interface NodeOptions extends Style {
  /** For `findNode` and for messages. It need not be unique. */
  readonly name?: string;
  readonly position?: ReadonlyVec3;
  readonly rotation?: ReadonlyQuat;
  /** A negative one mirrors, and fronts stay fronts. */
  readonly scale?: ReadonlyVec3 | number;
  /** A point in the world to face, instead of `rotation`. */
  readonly lookAt?: ReadonlyVec3;
}

const UP = [0, 1, 0];
const NO_CHILDREN: readonly SceneNode[] = [];
const eye = /* @__PURE__ */ new Float64Array(3);
const fromWorld = /* @__PURE__ */ new Float64Array(16);

/** One coordinate of a direction in the world, as `fromWorld` sees it. */
const along = (axis: number, v: ReadonlyVec3): number =>
  fromWorld[axis] * v[0] + fromWorld[axis + 4] * v[1] + fromWorld[axis + 8] * v[2];

/** A place in a scene, relative to its parent. Only what was moved costs time in the next frame. */
export class SceneNode {
  name: string;
  readonly scene: Scene;
  /** @internal Its index in the store, or -1 once disposed. */
  slot: number;
  /** @internal */
  readonly store: NodeStore;
  /** @internal Its style with its ancestors', as of the last time that the scene settled. */
  resolved: ResolvedStyle = DEFAULT_STYLE;
  /** @internal Whether it waits for `resolved`. */
  restyling = false;
  #ownStyle: Style;
  #parentNode: SceneNode | undefined;
  #childNodes = NO_CHILDREN as SceneNode[];
  #childIndex = 0;

  /** @internal The root has no parent, and brings the store. */
  constructor(parent: SceneNode | NodeStore, options: NodeOptions = {}) {
    const { name = '', position, rotation, scale, lookAt } = options;
    const isRoot = !(parent instanceof SceneNode);
    if (!isRoot) parent.checkUsableAsParent();
    this.name = name;
    this.scene = isRoot ? (this as SceneNode as Scene) : parent.scene;
    this.store = isRoot ? parent : parent.store;
    this.slot = this.store.add(this);
    this.#ownStyle = changeStyle({}, options);
    if (isRoot) this.store.touch(this.slot, false);
    else this.#attach(parent);
    if (position) this.setPosition(position[0], position[1], position[2]);
    if (rotation) this.setRotation(rotation);
    if (typeof scale === 'number') this.setScale(scale);
    else if (scale) this.setScale(scale[0], scale[1], scale[2]);
    if (lookAt) this.lookAt(lookAt);
  }

  get parent(): SceneNode | undefined {
    return this.#parentNode;
  }

  /** In no particular order. */
  get children(): readonly SceneNode[] {
    return this.#childNodes;
  }

  /** What was set on this node itself. */
  get style(): Style {
    return this.#ownStyle;
  }

  get disposed(): boolean {
    return this.slot < 0;
  }

  /** Metres, relative to the parent. Only what was set is recomputed in the next frame. */
  setPosition(x: number, y: number, z: number): this {
    return this.#write(LOCAL_POSITION, x, y, z, 0);
  }

  /** Takes a unit quaternion. */
  setRotation(rotation: ReadonlyQuat): this {
    return this.#write(LOCAL_ROTATION, rotation[0], rotation[1], rotation[2], rotation[3]);
  }

  /** Radians about X, Y and Z. It turns by `yaw`, then looks up by `pitch`, then rolls. */
  setEuler(pitch: number, yaw: number, roll: number): this {
    angles[0] = pitch;
    angles[1] = yaw;
    angles[2] = roll;
    return this.#turn();
  }

  /** One number scales evenly. A negative one mirrors, and fronts stay fronts. */
  setScale(x: number, y: number = x, z: number = x): this {
    return this.#write(LOCAL_SCALE, x, y, z, 1);
  }

  /** Turns -Z toward a point in the world. */
  lookAt(target: ReadonlyVec3, up: ReadonlyVec3 = UP): this {
    this.getWorldPosition(eye);
    // Rounded as its own position is, or a point straight below would seem to lie to one side.
    for (let i = 0; i < 3; i++) eye[i] -= Math.fround(target[i]);
    const parent = this.#parentNode?.getWorldMatrix(fromWorld);
    if (!parent || !mat4.invert(fromWorld, parent)) mat4.identity(fromWorld);
    // Adding zero turns -0 into 0, whose angle is not half a turn.
    const x = along(0, eye) + 0;
    const z = along(2, eye) + 0;
    const yaw = Math.atan2(x, z);
    const pitch = -Math.atan2(along(1, eye), Math.sqrt(x * x + z * z));
    const upLeft = along(2, up) * Math.sin(yaw) - along(0, up) * Math.cos(yaw);
    const upBack = along(2, up) * Math.cos(yaw) + along(0, up) * Math.sin(yaw);
    const roll = Math.atan2(upLeft, along(1, up) * Math.cos(pitch) + upBack * Math.sin(pitch));
    return this.setEuler(pitch, yaw, roll);
  }

  /** Relative to the parent, as are the rotation and the scale. */
  getPosition<Out extends Vec3>(out: Out): Out {
    return this.#read(out, LOCAL_POSITION, 3);
  }

  getRotation<Out extends Quat>(out: Out): Out {
    return this.#read(out, LOCAL_ROTATION, 4);
  }

  getScale<Out extends Vec3>(out: Out): Out {
    return this.#read(out, LOCAL_SCALE, 3);
  }

  /** Always current, whatever has moved since the last frame. */
  getWorldMatrix<Out extends Mat4>(out: Out): Out {
    if (!this.usable()) return out;
    this.store.flush();
    const records = this.store.records.array;
    const record = this.slot * RECORD_SIZE;
    for (let column = 0; column < 4; column++) {
      for (let row = 0; row < 3; row++) out[column * 4 + row] = records[record + row * 4 + column];
      out[column * 4 + 3] = column === 3 ? 1 : 0;
    }
    return out;
  }

  /** Always current, with no frame drawn. */
  getWorldPosition<Out extends Vec3>(out: Out): Out {
    if (!this.usable()) return out;
    this.store.flush();
    for (let row = 0; row < 3; row++)
      out[row] = this.store.records.array[this.slot * RECORD_SIZE + row * 4 + 3];
    return out;
  }

  /** Changes the fields given. One set to `undefined` is inherited again. */
  setStyle(changes: Style): this {
    this.#ownStyle = changeStyle(this.#ownStyle, changes);
    if (this.usable()) this.restyle();
    return this;
  }

  /** Moves it under another node of the same scene. Its own transform stays as it is. */
  setParent(parent: SceneNode): this {
    parent.checkUsableAsParent();
    let above: SceneNode | undefined = parent;
    while (above && above !== this) above = above.#parentNode;
    if (above || parent.scene !== this.scene) {
      const why = above ? 'that is itself or below it' : 'that is in another scene';
      throw new ZfxError(
        'renderer/bad-parent',
        `Node "${this.name}" cannot go under "${parent.name}": ${why}.`,
      );
    }
    if (this.usable()) {
      this.#detach();
      this.#attach(parent);
    }
    return this;
  }

  /** Removes it and all below it. Geometries, materials and textures stay usable. */
  dispose(): void {
    if (this.disposed) return;
    this.#detach();
    const subtree: SceneNode[] = [this];
    for (const node of subtree) for (const child of node.#childNodes) subtree.push(child);
    for (const node of subtree.reverse()) {
      node.release();
      this.store.remove(node.slot);
      node.slot = -1;
      node.#parentNode = undefined;
      node.#childNodes = NO_CHILDREN as SceneNode[];
    }
  }

  /** @internal A node below it that is only made when it is asked for. */
  unfold?(name: string): SceneNode | undefined;

  /** @internal Gives up what a subclass holds, while the node still has its slot. */
  protected release(): void {}

  /** @internal Called by the scene, parents first. */
  applyStyle(): void {
    this.resolved = inheritStyle(this.#parentNode?.resolved ?? DEFAULT_STYLE, this.#ownStyle);
  }

  /** @internal */
  restyle(): void {
    if (!this.restyling) this.scene.restyled.push(this);
    this.restyling = true;
  }

  /** @internal Tells the app once. `fault` continues a sentence that starts with the node. */
  report(code: string, fault: string): void {
    const subject = this.name ? `Node "${this.name}"` : 'A node with no name';
    this.scene.renderer.report(this, code, `${subject} ${fault}.`);
  }

  /** @internal */
  usable(): boolean {
    if (this.slot >= 0) return true;
    this.report('disposed', 'was used after dispose(), which has no effect');
    return false;
  }

  /** @internal */
  touch(): void {
    this.store.touch(this.slot, this.#childNodes.length > 0);
  }

  /** @internal */
  checkUsableAsParent(): void {
    if (this.disposed) {
      throw new ZfxError(
        'renderer/disposed',
        `Node "${this.name}" is disposed, so nothing can go under it.`,
      );
    }
  }

  #attach(parent: SceneNode): void {
    if (parent.#childNodes === NO_CHILDREN) parent.#childNodes = [];
    this.store.revision++;
    this.#parentNode = parent;
    this.#childIndex = parent.#childNodes.push(this) - 1;
    this.store.parents.array[this.slot] = parent.slot;
    this.touch();
    this.restyle();
  }

  #detach(): void {
    this.store.revision++;
    if (!this.#parentNode) return;
    const siblings = this.#parentNode.#childNodes;
    const last = siblings.pop()!;
    if (last === this) return;
    siblings[this.#childIndex] = last;
    last.#childIndex = this.#childIndex;
  }

  #turn(): this {
    if (!this.usable()) return this;
    writeEuler(this.store.locals.array, this.slot * LOCAL_SIZE + LOCAL_ROTATION);
    this.touch();
    return this;
  }

  #write(field: number, x: number, y: number, z: number, w: number): this {
    if (!this.usable()) return this;
    const locals = this.store.locals.array;
    const at = this.slot * LOCAL_SIZE + field;
    locals[at] = x;
    locals[at + 1] = y;
    locals[at + 2] = z;
    locals[at + 3] = w;
    this.touch();
    return this;
  }

  #read<Out extends Vec3>(out: Out, field: number, size: number): Out {
    if (!this.usable()) return out;
    for (let i = 0; i < size; i++)
      out[i] = this.store.locals.array[this.slot * LOCAL_SIZE + field + i];
    return out;
  }
}

/** A node that only groups others. */
export function createNode(parent: SceneNode, options?: NodeOptions): SceneNode {
  return new SceneNode(parent, options);
}
