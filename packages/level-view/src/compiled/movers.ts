import type { Level } from '@zfx/level';
import { setConcealed, getWorldBounds, setAmbientCube } from '@zfx/renderer';
import type { Mesh, SceneNode } from '@zfx/renderer';
import type { Culler } from '../culling/culler.js';
import { ThingLight } from './thing-light.js';

/** Metres. A thing of a character's size is shown or hidden whole, with one search of the level. */
const ONE_PIECE = 4;
/** Metres that a thing moves before its light is looked up again. Probes are a metre or more apart. */
const RELIGHT = 0.03;

const isMesh = (node: SceneNode): node is Mesh => 'geometry' in node;

class Thing {
  readonly node: SceneNode;
  isLit = false;
  /** Only the start is current, so that it is never allocated again. */
  readonly meshes: Mesh[] = [];
  count = 0;
  /** Whether all its meshes are shown, or none. Undefined if that is not known. */
  isShown: boolean | undefined;
  /** Where its meshes last got their light; NaN if they have not. */
  readonly litAt = new Float64Array(3).fill(NaN);
  /** The scene's, when `meshes` was listed. */
  #revision = -1;

  constructor(node: SceneNode) {
    this.node = node;
  }

  findMeshes(revision: number): void {
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.count = 0;
    this.#list(this.node);
    this.forget();
  }

  forget(): void {
    this.isShown = undefined;
    this.litAt[0] = NaN;
  }

  #list(node: SceneNode): void {
    if (isMesh(node) && !node.disposed) this.meshes[this.count++] = node;
    const { children } = node;
    for (let i = 0; i < children.length; i++) this.#list(children[i]);
  }
}

/** Hides the things in a level that its walls hide, and gives them its light. */
export class Movers {
  readonly #level: Level;
  readonly #culler: Culler;
  readonly #things: Thing[] = [];
  /** It is made for the first lit thing. */
  #light: ThingLight | undefined;
  /** How the level stood when things were lit. */
  readonly #fromWorld = new Float64Array(16);
  readonly #worldBox = new Float64Array(6);
  readonly #box = new Float64Array(6);
  readonly #around = new Float64Array(6);

  constructor(level: Level, culler: Culler) {
    this.#level = level;
    this.#culler = culler;
  }

  add(node: SceneNode, lit: boolean): void {
    let thing = this.#things.find((it) => it.node === node);
    if (!thing) this.#things.push((thing = new Thing(node)));
    if (!lit || !this.#level.light) return;
    thing.isLit = true;
    this.#light ??= new ThingLight(this.#level, node.scene.renderer.heap);
  }

  remove(node: SceneNode): void {
    const index = this.#things.findIndex((it) => it.node === node);
    if (index >= 0) this.#release(this.#things.splice(index, 1)[0]);
  }

  /** Leaves them all to the scene, until the next `update`. */
  releaseAll(): void {
    for (let i = 0; i < this.#things.length; i++) this.#release(this.#things[i]);
  }

  /** @param revision The scene's. */
  update(revision: number): void {
    const things = this.#things;
    const { fromWorld } = this.#culler.sight;
    let hasTurned = false;
    for (let i = 0; i < 12; i++) hasTurned ||= fromWorld[i] !== this.#fromWorld[i];
    if (hasTurned) this.#fromWorld.set(fromWorld);
    let kept = 0;
    for (let i = 0; i < things.length; i++) {
      const thing = things[i];
      if (thing.node.disposed) continue;
      (things[kept++] = thing).findMeshes(revision);
      if (hasTurned) thing.forget();
      if (this.#cull(thing) && thing.isLit) this.#shineOn(thing);
    }
    if (kept < things.length) things.length = kept;
  }

  dispose(): void {
    this.releaseAll();
    this.#light?.dispose();
    this.#light = undefined;
    this.#things.length = 0;
  }

  #release(thing: Thing): void {
    thing.findMeshes(thing.node.scene.revision);
    thing.forget();
    for (let i = 0; i < thing.count; i++) {
      setConcealed(thing.meshes[i], false);
      if (thing.isLit) setAmbientCube(thing.meshes[i], undefined);
    }
  }

  /** @returns Whether any of its meshes is seen. */
  #cull(thing: Thing): boolean {
    const { meshes, count } = thing;
    if (count === 0) return false;
    const culler = this.#culler;
    const box = this.#box;
    const whole = getWorldBounds(this.#worldBox, meshes[0]);
    for (let i = 1; i < count; i++) {
      getWorldBounds(box, meshes[i]);
      for (let axis = 0; axis < 3; axis++) {
        whole[axis] = Math.min(whole[axis], box[axis]);
        whole[axis + 3] = Math.max(whole[axis + 3], box[axis + 3]);
      }
    }
    culler.sight.boxFromWorld(this.#around, whole);
    const seesWhole = culler.seesBox(this.#around);
    const size = Math.max(whole[3] - whole[0], whole[4] - whole[1], whole[5] - whole[2]);
    const isOnePiece = !seesWhole || count === 1 || size < ONE_PIECE;
    if (isOnePiece && thing.isShown === seesWhole) return seesWhole;
    thing.isShown = isOnePiece ? seesWhole : undefined;
    let isSeen = false;
    for (let i = 0; i < count; i++) {
      const seesMesh = isOnePiece ? seesWhole : this.#sees(meshes[i]);
      setConcealed(meshes[i], !seesMesh);
      isSeen ||= seesMesh;
    }
    return isSeen;
  }

  #sees(mesh: Mesh): boolean {
    this.#culler.sight.boxFromWorld(this.#box, getWorldBounds(this.#worldBox, mesh));
    return this.#culler.seesBox(this.#box);
  }

  /** All of a thing's meshes get the light at its middle, so that no seam shows between them. */
  #shineOn({ meshes, count, litAt }: Thing): void {
    const around = this.#around;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++)
      squared += ((around[axis] + around[axis + 3]) / 2 - litAt[axis]) ** 2;
    if (squared < RELIGHT * RELIGHT) return;
    for (let axis = 0; axis < 3; axis++) litAt[axis] = (around[axis] + around[axis + 3]) / 2;
    const cube = this.#light!.at(litAt, this.#fromWorld);
    for (let i = 0; i < count; i++) setAmbientCube(meshes[i], cube);
  }
}
