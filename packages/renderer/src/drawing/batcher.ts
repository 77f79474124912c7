import { ZfxError } from '@zfx/core';
import type { ReadonlyMat4, ReadonlyVec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';
import { WHITE, type Color } from '../color.js';
import type { Geometry } from '../geometry/geometry.js';
import { getOrCreate } from '../identity.js';
import { Material } from '../materials/material.js';
import type { SceneNode } from '../scene/node.js';
import { FrameNode, type FrameNodeOptions } from './frame-node.js';
import { LooseBatch, type LooseLayout } from './loose-batch.js';
import {
  appendFace,
  appendGeometry,
  layoutFor,
  Placement,
  PLAIN_LAYOUT,
} from './loose-vertices.js';
import { Palette } from './palette.js';

export type BatcherOptions = FrameNodeOptions;

/** How long a batch keeps its memory with nothing in it. */
const IDLE_FRAMES = 120;

const corners = /* @__PURE__ */ Array.from({ length: 4 }, () => new Float64Array(3));

/**
 * Takes loose triangles, quads and geometries in any order, and draws all of one material and
 * layout at once. They are lit, shadowed and styled like any mesh below the node.
 */
export class Batcher extends FrameNode {
  readonly #batches: LooseBatch[] = [];
  readonly #byMaterial = new Map<Material, LooseBatch[]>();
  readonly #layouts = new Map<string, LooseLayout>([[JSON.stringify(PLAIN_LAYOUT), PLAIN_LAYOUT]]);
  readonly #layoutOfGeometry = new WeakMap<Geometry, LooseLayout>();
  readonly #palette = new Palette();
  readonly #placement = new Placement();
  #stage = 0;

  /** @internal */
  constructor(parent: SceneNode, options: BatcherOptions) {
    super(parent, options);
  }

  /** Moves all that follows, until the next call or `clear`. The matrix is copied. */
  setTransform(transform?: ReadonlyMat4): this {
    this.#placement.set(transform);
    return this;
  }

  /** Counter-clockwise from the front. `uvs` holds u, v for each corner. */
  triangle(
    material: Material,
    a: ReadonlyVec3,
    b: ReadonlyVec3,
    c: ReadonlyVec3,
    color: Color = WHITE,
    uvs?: ArrayLike<number>,
  ): this {
    vec3.copy(corners[0], a);
    vec3.copy(corners[1], b);
    vec3.copy(corners[2], c);
    return this.#face(material, 3, color, uvs);
  }

  /** Counter-clockwise from the front. Without `uvs`, the image's bottom left is at `a`. */
  quad(
    material: Material,
    a: ReadonlyVec3,
    b: ReadonlyVec3,
    c: ReadonlyVec3,
    d: ReadonlyVec3,
    color: Color = WHITE,
    uvs?: ArrayLike<number>,
  ): this {
    vec3.copy(corners[0], a);
    vec3.copy(corners[1], b);
    vec3.copy(corners[2], c);
    vec3.copy(corners[3], d);
    return this.#face(material, 4, color, uvs);
  }

  /** Copies a geometry as it is now. `color` multiplies its own. */
  geometry(material: Material, geometry: Geometry, color: Color = WHITE): this {
    if (!this.usable()) return this;
    let layout = this.#layoutOfGeometry.get(geometry);
    if (!layout) {
      const wanted = layoutFor(geometry);
      layout = getOrCreate(this.#layouts, JSON.stringify(wanted), () => wanted);
      this.#layoutOfGeometry.set(geometry, layout);
    }
    const batch = this.#batchFor(material, layout);
    return this.#check(appendGeometry(batch, geometry, this.#placement, this.#palette.read(color)));
  }

  /**
   * Closes the batches so far, or only those of one material. What follows, and what stays open, is
   * drawn after them, as if its `order` were one higher.
   */
  flush(material?: Material): this {
    const stage = this.#stage;
    const batches = this.#batches;
    for (const batch of batches) {
      const closes = !material || batch.material === material;
      if (closes && batch.stage === stage && batch.indexCount > 0) this.#stage = stage + 1;
    }
    for (const batch of batches) {
      if (material && batch.material !== material && batch.stage === stage)
        batch.stage = this.#stage;
    }
    return this;
  }

  /** Forgets all that it was given and the transform, or only what has this material. */
  override clear(material?: Material): this {
    for (const batch of this.#batches) if (!material || batch.material === material) batch.clear();
    if (material) return this;
    this.#stage = 0;
    return this.setTransform();
  }

  /** @internal */
  override commit(): void {
    // Later stages count on from the order that this node inherits.
    if (this.#stage > 0) this.scene.settle();
    for (const batch of this.#batches) batch.commit(this.resolved.order);
  }

  /** @internal */
  override endFrame(): void {
    const batches = this.#batches;
    for (let i = batches.length - 1; i >= 0; i--) {
      const batch = batches[i];
      batch.idle = batch.vertexCount > 0 ? 0 : batch.idle + 1;
      if (batch.idle < (batch.material.disposed ? 1 : IDLE_FRAMES)) continue;
      const others = this.#byMaterial.get(batch.material)!;
      others.splice(others.indexOf(batch), 1);
      if (others.length === 0) this.#byMaterial.delete(batch.material);
      batches.splice(i, 1);
      batch.dispose();
    }
    super.endFrame();
  }

  /** @internal */
  protected override release(): void {
    super.release();
    for (const batch of this.#batches.splice(0)) batch.dispose();
    this.#byMaterial.clear();
  }

  #face(material: Material, count: number, color: Color, uvs?: ArrayLike<number>): this {
    if (!this.usable()) return this;
    if (uvs && uvs.length < count * 2) {
      throw new ZfxError(
        'renderer/bad-geometry',
        `A face with ${count} corners needs ${count * 2} numbers for "uvs", not ${uvs.length}.`,
      );
    }
    const batch = this.#batchFor(material, PLAIN_LAYOUT);
    return this.#check(
      appendFace(batch, corners, count, this.#placement, this.#palette.read(color), uvs),
    );
  }

  #check(added: boolean): this {
    if (!added) this.report('bad-geometry', 'left out something with NaN or infinity in it');
    return this;
  }

  #batchFor(material: Material, layout: LooseLayout): LooseBatch {
    let batches = this.#byMaterial.get(material);
    if (!batches) {
      if (!(material instanceof Material))
        throw new ZfxError(
          'renderer/bad-material',
          'A batcher needs a material as its first argument.',
        );
      this.#byMaterial.set(material, (batches = []));
    }
    let spare: LooseBatch | undefined;
    for (let i = batches.length - 1; i >= 0; i--) {
      const batch = batches[i];
      if (batch.layout !== layout) continue;
      if (batch.vertexCount === 0) spare = batch;
      else if (batch.stage === this.#stage) return batch;
    }
    if (!spare) {
      batches.push((spare = new LooseBatch(this, layout, material)));
      this.#batches.push(spare);
    }
    spare.stage = this.#stage;
    return spare;
  }
}

/**
 * Draws loose triangles and quads, all of one material at once. What it is given lasts for one
 * `renderer.render`, or with `keep` until `clear`.
 */
export function createBatcher(parent: SceneNode, options: BatcherOptions = {}): Batcher {
  return new Batcher(parent, options);
}
