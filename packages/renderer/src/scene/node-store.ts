import { ZfxError } from '@zfx/core';
import type { Block, BlockArray, Heap, ReadonlyFrustum } from '@zfx/zfx3d';
import wasm from '../generated/kernels.js';
import { LOCAL_ROTATION, LOCAL_SCALE, LOCAL_SIZE, RECORD_SIZE, ROW_SHIFT } from './layout.js';
import type { SceneNode } from './node.js';
import * as scalar from './scalar-kernels.js';

interface Kernels {
  updateTransforms(...pointersAndCounts: number[]): number;
  cull(...pointersAndCounts: number[]): number;
}

const FIRST_CAPACITY = 1 << ROW_SHIFT;
/** Their records fill 2,048 rows, the least that a WebGL2 texture may hold. */
const MAX_NODES = 2048 << ROW_SHIFT;

/** A scene's nodes as flat arrays, indexed by slot. Slot 0 is an identity above the root. */
export class NodeStore {
  readonly nodes: (SceneNode | undefined)[] = [undefined];
  readonly locals: Block;
  readonly records: Block;
  readonly boxes: Block;
  readonly parents: Block<Uint32Array>;
  /** A mesh's batch times two, plus one if it is mirrored. Batch 0 is for what is not drawn. */
  readonly keys: Block<Uint32Array>;
  /** Layers, and whether it casts a shadow. Zero for what is not drawn. */
  readonly masks: Block<Uint32Array>;
  /** Whether a slot is in `queue`, waiting for its world matrix. */
  readonly stale: Block<Uint8Array>;
  readonly queue: Block<Uint32Array>;
  /** Rows of records that the GPU has not seen yet. */
  readonly staleRows: Block<Uint8Array>;
  /** What the last `cull` found. */
  readonly visible: Block<Uint32Array>;
  readonly planes: Block;
  capacity = FIRST_CAPACITY;
  revision = 0;
  #queued = 0;
  readonly #freeSlots: number[] = [];
  readonly #growing: Block<BlockArray>[];
  readonly #kernels: Kernels | undefined;

  constructor(heap: Heap) {
    const { capacity } = this;
    this.#growing = [
      (this.locals = heap.f32(capacity * LOCAL_SIZE)),
      (this.records = heap.f32(capacity * RECORD_SIZE)),
      (this.boxes = heap.f32(capacity * 6)),
      (this.parents = heap.u32(capacity)),
      (this.keys = heap.u32(capacity)),
      (this.masks = heap.u32(capacity)),
      (this.stale = heap.u8(capacity)),
      (this.queue = heap.u32(capacity)),
      (this.staleRows = heap.u8(capacity >> ROW_SHIFT)),
      (this.visible = heap.u32(capacity)),
    ];
    this.planes = heap.f32(24);
    this.#kernels = heap.instantiate<Kernels>(wasm);
    const records = this.records.array;
    records[0] = records[5] = records[10] = 1;
  }

  add(node: SceneNode): number {
    const slot = this.#freeSlots.pop() ?? this.nodes.length;
    if (slot === this.capacity) {
      if (slot === MAX_NODES) {
        throw new ZfxError(
          'renderer/too-many-nodes',
          `A scene holds at most ${MAX_NODES - 1} nodes.`,
        );
      }
      this.capacity *= 2;
      for (const block of this.#growing) block.resize(block.length * 2);
    }
    this.nodes[slot] = node;
    const local = slot * LOCAL_SIZE;
    this.locals.array
      .fill(0, local, local + LOCAL_SIZE)
      .fill(1, local + LOCAL_ROTATION + 3, local + LOCAL_SCALE + 3);
    this.records.array.fill(0, slot * RECORD_SIZE, (slot + 1) * RECORD_SIZE);
    return slot;
  }

  remove(slot: number): void {
    this.nodes[slot] = undefined;
    this.keys.array[slot] = this.masks.array[slot] = this.parents.array[slot] = 0;
    // It may still be queued, and a fault in it is no longer worth a message.
    this.locals.array.fill(0, slot * LOCAL_SIZE, (slot + 1) * LOCAL_SIZE);
    this.#freeSlots.push(slot);
  }

  /** Queues a node and all below it for new world matrices. */
  touch(slot: number, hasChildren: boolean): void {
    const stale = this.stale.array;
    if (stale[slot]) return;
    const queue = this.queue.array;
    stale[slot] = 1;
    queue[this.#queued++] = slot;
    if (!hasChildren) return;
    for (let next = this.#queued - 1; next < this.#queued; next++) {
      const { children } = this.nodes[queue[next]]!;
      for (let i = 0; i < children.length; i++) {
        const child = children[i].slot;
        if (!stale[child]) queue[this.#queued++] = child;
        stale[child] = 1;
      }
    }
  }

  /** Brings world matrices and boxes up to date. */
  flush(): void {
    const count = this.#queued;
    if (count === 0) return;
    this.#queued = 0;
    const broken = this.#kernels
      ? this.#kernels.updateTransforms(
          this.queue.byteOffset,
          count,
          this.stale.byteOffset,
          this.parents.byteOffset,
          this.locals.byteOffset,
          this.records.byteOffset,
          this.boxes.byteOffset,
          this.keys.byteOffset,
          this.staleRows.byteOffset,
        )
      : scalar.updateTransforms(this, count);
    this.nodes[broken]?.report(
      'bad-transform',
      'has NaN or infinity in its transform, so it and its children are not drawn',
    );
  }

  /**
   * Fills `visible` with the slots that touch the frustum, and whose mask has one of `anyOf` and
   * every bit of `allOf`. @returns How many there are.
   */
  cull(frustum: ReadonlyFrustum, anyOf: number, allOf: number): number {
    this.planes.array.set(frustum);
    return this.#kernels
      ? this.#kernels.cull(
          this.visible.byteOffset,
          this.nodes.length,
          this.boxes.byteOffset,
          this.masks.byteOffset,
          this.planes.byteOffset,
          anyOf,
          allOf,
        )
      : scalar.cull(this, anyOf, allOf);
  }

  dispose(): void {
    for (const block of this.#growing) block.dispose();
    this.planes.dispose();
  }
}
