import {
  cellAt,
  createLevelTracer,
  sampleLightCube,
  type Level,
  type LevelTracer,
} from '@zfx/level';
import { setConcealed, getWorldBounds, setAmbientCube } from '@zfx/renderer';
import type { Mesh, SceneNode } from '@zfx/renderer';
import type { Culler } from '../culling/culler.js';

/** Metres. A thing of a character's size is shown or hidden whole, with one search of the level. */
const ONE_PIECE = 4;

const isMesh = (node: SceneNode): node is Mesh => 'geometry' in node;

/** Hides the things in a level that its walls hide, and gives them its light. */
export class Movers {
  readonly #level: Level;
  readonly #culler: Culler;
  readonly #nodes: SceneNode[] = [];
  /** The world's, to keep light from coming through them. It is made for the first lit thing. */
  #walls: LevelTracer | undefined;
  readonly #lit = new WeakSet<SceneNode>();
  /** One node's. Only the start is current, so that it is never allocated again. */
  readonly #meshes: Mesh[] = [];
  #meshCount = 0;
  readonly #worldBox = new Float64Array(6);
  readonly #box = new Float64Array(6);
  readonly #around = new Float64Array(6);
  readonly #middle = new Float64Array(3);
  readonly #levelCube = new Float32Array(18);
  readonly #cube = new Float32Array(18);

  constructor(level: Level, culler: Culler) {
    this.#level = level;
    this.#culler = culler;
  }

  add(node: SceneNode, lit: boolean): void {
    if (lit && this.#level.light) this.#lit.add(node);
    if (lit && this.#level.light?.probes)
      this.#walls ??= createLevelTracer(this.#level, {
        models: [0],
        heap: node.scene.renderer.heap,
      });
    if (!this.#nodes.includes(node)) this.#nodes.push(node);
  }

  remove(node: SceneNode): void {
    const index = this.#nodes.indexOf(node);
    if (index >= 0) this.#release(this.#nodes.splice(index, 1)[0]);
  }

  /** Leaves them all to the scene, until the next `update`. */
  releaseAll(): void {
    for (let i = 0; i < this.#nodes.length; i++) this.#release(this.#nodes[i]);
  }

  update(): void {
    const nodes = this.#nodes;
    let kept = 0;
    for (let i = 0; i < nodes.length; i++) {
      if (nodes[i].disposed) continue;
      this.#findMeshes((nodes[kept++] = nodes[i]));
      if (this.#cull() && this.#lit.has(nodes[i])) this.#light();
    }
    if (kept < nodes.length) nodes.length = kept;
  }

  dispose(): void {
    this.releaseAll();
    this.#walls?.dispose();
    this.#walls = undefined;
    this.#nodes.length = this.#meshes.length = 0;
  }

  #findMeshes(node: SceneNode, isTop = true): void {
    if (isTop) this.#meshCount = 0;
    if (isMesh(node) && !node.disposed) this.#meshes[this.#meshCount++] = node;
    const { children } = node;
    for (let i = 0; i < children.length; i++) this.#findMeshes(children[i], false);
  }

  #release(node: SceneNode): void {
    this.#findMeshes(node);
    for (let i = 0; i < this.#meshCount; i++) {
      setConcealed(this.#meshes[i], false);
      if (this.#lit.has(node)) setAmbientCube(this.#meshes[i], undefined);
    }
  }

  /** @returns Whether any of its meshes is seen. */
  #cull(): boolean {
    const meshes = this.#meshes;
    const count = this.#meshCount;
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
    const isOnePiece = count === 1 || size < ONE_PIECE;
    let isSeen = false;
    for (let i = 0; i < count; i++) {
      const seesMesh = seesWhole && (isOnePiece || this.#sees(meshes[i]));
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
  #light(): void {
    const level = this.#level;
    const middle = this.#middle;
    for (let axis = 0; axis < 3; axis++)
      middle[axis] = (this.#around[axis] + this.#around[axis + 3]) / 2;
    sampleLightCube(this.#levelCube, level.light, middle, this.#walls);
    this.#turnToWorld();
    const cell = cellAt(level, middle);
    const ambient = cell < 0 ? undefined : level.sectors[level.cells.sectors[cell]]?.ambient;
    for (let i = 0; ambient && i < 18; i++) this.#cube[i] += ambient[i % 3];
    for (let i = 0; i < this.#meshCount; i++) setAmbientCube(this.#meshes[i], this.#cube);
  }

  #turnToWorld(): void {
    const { fromWorld } = this.#culler.sight;
    const cube = this.#cube.fill(0);
    for (let side = 0; side < 6; side++) {
      const column = (side >> 1) * 4;
      const size = fromWorld[column] ** 2 + fromWorld[column + 1] ** 2 + fromWorld[column + 2] ** 2;
      for (let axis = 0; axis < 3; axis++) {
        const along = side & 1 ? -fromWorld[column + axis] : fromWorld[column + axis];
        const from = axis * 6 + (along < 0 ? 3 : 0);
        for (let i = 0; i < 3; i++)
          cube[side * 3 + i] += (this.#levelCube[from + i] * along * along) / size;
      }
    }
  }
}
