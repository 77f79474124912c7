import { ZfxError } from '@zfx/core';
import type { PlaneSet, ReadonlyAabb, ReadonlyRay, ReadonlySphere } from '@zfx/zfx3d';
import { readBox } from '../limits.js';
import { checkCount } from '../options.js';
import type { Occluders } from '../queries/occluders.js';
import type { Volume } from '../queries/search.js';
import type { IndexList, TreeCell } from '../queries/triangle-tree.js';
import { ViewVolume } from '../queries/view-volume.js';
import { FIRST_CHILD, FIRST_OBJECT, LINK, MIDDLE, Nodes, NONE, OVERHANG } from './nodes.js';
import { SHAPE, TOTAL } from './nodes.js';
import { Placement } from './placement.js';
import { RayVolume, SphereVolume } from './volumes.js';

export interface ObjectTreeOptions {
  /** Where most objects will be. The tree grows to take any others. Default: 128 m each way. */
  readonly bounds?: ReadonlyAabb | undefined;
  /** A cell with more objects than this is divided. Default 16. */
  readonly leafSize?: number | undefined;
  /** How often the first bounds may be halved. Default 10. */
  readonly maxDepth?: number | undefined;
}

const DEFAULT_BOUNDS = { min: [-128, -128, -128], max: [128, 128, 128] };
const DEEPEST = 20;
/** Metres. A root with no size could never grow by doubling. */
const SMALLEST_HALF = 1e-3;
/** Enough for the deepest tree: the smallest root, grown to the largest coordinate. */
const STACK_SIZE = 8 * (DEEPEST + 64);

/** Bits for the places of the children on the low side of each axis. The rest are on the high. */
const LOW_X = 0b01010101;
const LOW_Z = 0b00110011;
const LOW_Y = 0b00001111;

/**
 * Boxes that move, each known by the small whole number that `insert` gave it. Touching counts as
 * overlapping. Nothing is allocated, except to make room for more than it has held before.
 */
export class ObjectTree {
  readonly #nodes: Nodes;
  readonly #placement: Placement;
  readonly #box = new Float64Array(6);
  readonly #stack = new Int32Array(STACK_SIZE);
  readonly #sphere = new SphereVolume();
  readonly #ray = new RayVolume();
  readonly #view = new ViewVolume();
  /** What a ray met, and by id, where it entered. */
  #met = new Int32Array(0);
  #entries = new Float64Array(0);

  /** @internal */
  constructor(childCount: 4 | 8, options: ObjectTreeOptions) {
    const { bounds = DEFAULT_BOUNDS, leafSize = 16, maxDepth = 10 } = options;
    checkCount('leafSize', leafSize, 1);
    checkCount('maxDepth', maxDepth, 0, DEEPEST);
    const box = this.#box;
    readBox(box, 0, bounds);
    const middle = box.slice(3).map((max, axis) => (box[axis] + max) / 2);
    const half = middle.map((value, axis) => Math.max(value - box[axis], SMALLEST_HALF));
    if (childCount === 8) half.fill(Math.max(...half));
    else half[0] = half[2] = Math.max(half[0], half[2]);
    this.#nodes = new Nodes(childCount);
    this.#placement = new Placement(this.#nodes, middle, half, leafSize, maxDepth);
  }

  get count(): number {
    return this.#nodes.links[TOTAL];
  }

  /** Copies the box. Ids count up from 0, and those of removed objects are given out again. */
  insert(box: ReadonlyAabb): number {
    readBox(this.#box, 0, box);
    return this.#placement.add(this.#box);
  }

  /** Gives an object a new box, of any size. */
  move(id: number, box: ReadonlyAabb): void {
    if (!this.has(id)) throw noObject(id);
    readBox(this.#box, 0, box);
    this.#placement.move(id, this.#box);
  }

  remove(id: number): void {
    if (!this.has(id)) throw noObject(id);
    this.#placement.remove(id);
  }

  has(id: number): boolean {
    return id >>> 0 === id && id < this.#placement.end && this.#placement.homes[id] !== NONE;
  }

  overlapBox(out: IndexList, box: ReadonlyAabb): number {
    const { shapes, links, childCount } = this.#nodes;
    const { boxes, next } = this.#placement;
    const stack = this.#stack;
    const query = this.#box;
    readBox(query, 0, box);
    const minX = query[0];
    const minY = query[1];
    const minZ = query[2];
    const maxX = query[3];
    const maxY = query[4];
    const maxZ = query[5];
    let count = 0;
    stack[0] = 0;
    for (let top = 1; top > 0;) {
      const node = stack[--top];
      for (let id = links[node * LINK + FIRST_OBJECT]; id !== NONE; id = next[id]) {
        const at = id * 6;
        // One branch, which is mostly not taken, is quicker than six that are hard to foresee.
        const meets =
          Number(boxes[at] <= maxX) &
          Number(boxes[at + 1] <= maxY) &
          Number(boxes[at + 2] <= maxZ) &
          Number(boxes[at + 3] >= minX) &
          Number(boxes[at + 4] >= minY) &
          Number(boxes[at + 5] >= minZ);
        if (meets) out[count++] = id;
      }
      const first = links[node * LINK + FIRST_CHILD];
      if (first === NONE) continue;
      const middle = node * SHAPE + MIDDLE;
      const overhang = shapes[node * SHAPE + OVERHANG];
      let places = (1 << childCount) - 1;
      if (minX > shapes[middle] + overhang) places &= ~LOW_X;
      if (maxX < shapes[middle] - overhang) places &= LOW_X;
      if (minZ > shapes[middle + 2] + overhang) places &= ~LOW_Z;
      if (maxZ < shapes[middle + 2] - overhang) places &= LOW_Z;
      if (childCount === 8 && minY > shapes[middle + 1] + overhang) places &= ~LOW_Y;
      if (childCount === 8 && maxY < shapes[middle + 1] - overhang) places &= LOW_Y;
      for (; places !== 0; places &= places - 1)
        stack[top++] = first + 31 - Math.clz32(places & -places);
    }
    return count;
  }

  overlapSphere(out: IndexList, sphere: ReadonlySphere): number {
    return this.#within(out, this.#sphere.set(sphere));
  }

  /** Lists the objects whose boxes a ray meets, in the order that it enters them. */
  overlapRay(out: IndexList, ray: ReadonlyRay): number {
    const { boxes, homes } = this.#placement;
    if (this.#met.length < homes.length) {
      this.#met = new Int32Array(homes.length);
      this.#entries = new Float64Array(homes.length);
    }
    const met = this.#met;
    const count = this.#within(met, this.#ray.set(ray));
    for (let i = 0; i < count; i++) {
      this.#ray.meetsBox(boxes, met[i] * 6);
      this.#entries[met[i]] = this.#ray.entry;
    }
    sortBy(met, count, this.#entries);
    for (let i = 0; i < count; i++) out[i] = met[i];
    return count;
  }

  /** Lists the objects that no one plane of a frustum rejects, and no occluder hides. */
  cull(out: IndexList, planes: PlaneSet, occluders?: Occluders): number {
    return this.#within(out, this.#view.set(planes, occluders));
  }

  /** Describes the cells that hold anything, root first. This allocates. */
  listCells(): TreeCell[] {
    return this.#nodes.describe(this.#placement.next);
  }

  #within(out: IndexList, volume: Volume): number {
    const { shapes, links, childCount } = this.#nodes;
    const { boxes, next } = this.#placement;
    const stack = this.#stack;
    let count = 0;
    stack[0] = 0;
    for (let top = 1; top > 0;) {
      const node = stack[--top];
      if (links[node * LINK + TOTAL] === 0 || !volume.meetsBox(shapes, node * SHAPE)) continue;
      for (let id = links[node * LINK + FIRST_OBJECT]; id !== NONE; id = next[id])
        if (volume.meetsBox(boxes, id * 6)) out[count++] = id;
      const first = links[node * LINK + FIRST_CHILD];
      if (first !== NONE) for (let i = 0; i < childCount; i++) stack[top++] = first + i;
    }
    return count;
  }
}

/**
 * An index of boxes that move. It grows to take those beyond its `bounds`. Throws
 * `tree/bad-option`.
 */
export function createObjectOctree(options: ObjectTreeOptions = {}): ObjectTree {
  return new ObjectTree(8, options);
}

/** For objects spread over the ground. Its cells have the full height. */
export function createObjectQuadtree(options: ObjectTreeOptions = {}): ObjectTree {
  return new ObjectTree(4, options);
}

function noObject(id: number): ZfxError {
  return new ZfxError('tree/no-object', `There is no object ${id}. It may have been removed.`);
}

/** Shell's sort, because the built-in one allocates. */
function sortBy(ids: Int32Array, count: number, keys: Float64Array): void {
  let gap = 1;
  while (gap * 9 < count) gap = gap * 3 + 1;
  for (; gap > 0; gap = (gap - 1) / 3) {
    for (let i = gap; i < count; i++) {
      const id = ids[i];
      let at = i;
      for (; at >= gap && keys[ids[at - gap]] > keys[id]; at -= gap) ids[at] = ids[at - gap];
      ids[at] = id;
    }
  }
}
