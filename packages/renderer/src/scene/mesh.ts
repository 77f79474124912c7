import { ZfxError } from '@zfx/core';
import { channelsOf, WHITE, writeColor, type Color } from '../color.js';
import type { Geometry } from '../geometry/geometry.js';
import type { Material } from '../materials/material.js';
import type { Batch } from '../queue/batches.js';
import {
  CASTS_SHADOW,
  LOCAL_BOX,
  LOCAL_SIZE,
  RECORD_COLOR,
  RECORD_DATA,
  RECORD_SIZE,
  ROW_SHIFT,
  SHOWN,
} from './layout.js';
import { SceneNode, type NodeOptions } from './node.js';
import type { Style } from './style.js';

/** A node's options, with what to draw. The `material` is a style, so it may come from above. */
export interface MeshOptions extends NodeOptions {
  readonly geometry: Geometry;
  /** Multiplies the material's colour. Meshes that differ only in this still share a draw. */
  readonly color?: Color;
  /**
   * Metres, in the mesh's own space, by which its material may move vertices outside the geometry's
   * box. With `Infinity` the mesh is never culled.
   */
  readonly cullMargin?: number;
}

/** Stands for infinity, which a zero in the matrix would turn into NaN. */
const UNBOUNDED = 1e18;

/** A geometry drawn at a node. Those with equal geometry and material are drawn together. */
export class Mesh extends SceneNode {
  /** @internal */
  batch: Batch | undefined;
  /** @internal A bit for each reason that cameras pass it over. */
  concealed = 0;
  #shape: Geometry;
  #watchedMaterial: Material | undefined;
  readonly #cullMargin: number;
  #alpha = 1;

  /** @internal */
  constructor(parent: SceneNode, options: MeshOptions) {
    // Before the node joins its parent, so that bad options leave nothing behind.
    if (!options.geometry?.watchers) {
      throw new ZfxError('renderer/bad-geometry', 'A mesh needs the result of createGeometry.');
    }
    const color = channelsOf(options.color ?? WHITE);
    super(parent, options);
    this.#cullMargin = Math.min(options.cullMargin ?? 0, UNBOUNDED);
    this.#shape = options.geometry;
    this.setGeometry(options.geometry).setColor(color);
  }

  get geometry(): Geometry {
    return this.#shape;
  }

  /** Its geometry as it stands now: `geometry` itself, unless a model's pose bends it. */
  get posedGeometry(): Geometry {
    return this.#shape;
  }

  setGeometry(geometry: Geometry): this {
    if (!this.usable()) return this;
    this.#shape.watchers.delete(this);
    (this.#shape = geometry).watchers.add(this);
    this.geometryChanged();
    this.restyle();
    return this;
  }

  /** With alpha below 1, the mesh blends. */
  setColor(color: Color): this {
    if (!this.usable()) return this;
    const records = this.store.records.array;
    const at = this.#changeRecord(RECORD_COLOR);
    writeColor(records, at, color, 4);
    if (records[at + 3] < 1 !== this.#alpha < 1) this.restyle();
    this.#alpha = records[at + 3];
    records[at + 3] *= this.resolved.opacity;
    return this;
  }

  /** Four numbers of this mesh's own, which a material's steps read as `object.data`. */
  setData(x: number, y = 0, z = 0, w = 0): this {
    if (!this.usable()) return this;
    const records = this.store.records.array;
    const at = this.#changeRecord(RECORD_DATA);
    records[at] = x;
    records[at + 1] = y;
    records[at + 2] = z;
    records[at + 3] = w;
    return this;
  }

  /** @internal */
  geometryChanged(): void {
    const { bounds, disposed } = this.#shape;
    if (disposed) return this.restyle();
    const locals = this.store.locals.array;
    const at = this.slot * LOCAL_SIZE + LOCAL_BOX;
    for (let axis = 0; axis < 3; axis++) {
      locals[at + axis] = (bounds[axis] + bounds[axis + 3]) / 2;
      locals[at + axis + 3] = (bounds[axis + 3] - bounds[axis]) / 2 + this.#cullMargin;
    }
    this.touch();
  }

  /** @internal */
  override applyStyle(): void {
    super.applyStyle();
    const { resolved: style, slot, store } = this;
    const opacity = this.#alpha * style.opacity;
    const previous = this.batch;
    this.#watch(style.material);
    this.batch = this.#drawable(style)
      ? this.scene.batches.acquire(this.#shape, style, opacity < 1)
      : undefined;
    if (previous) this.scene.batches.release(previous);

    const { batch } = this;
    const shadow = style.castShadow && !batch?.blends ? CASTS_SHADOW : 0;
    store.keys.array[slot] = ((batch?.id ?? 0) << 1) | (store.keys.array[slot] & 1);
    const shown = this.concealed ? 0 : SHOWN;
    store.masks.array[slot] = batch && style.visible ? style.layers | shadow | shown : 0;
    store.records.array[this.#changeRecord(RECORD_COLOR) + 3] = opacity;
  }

  /** @internal */
  protected override release(): void {
    this.#shape.watchers.delete(this);
    this.#watch(undefined);
    if (this.batch) this.scene.batches.release(this.batch);
    this.batch = undefined;
  }

  #drawable({ material, map }: Style): boolean {
    if (!material?.watchers)
      this.report('no-material', 'has no material, and none to inherit, so it is not drawn');
    else if (map && !map.changes)
      this.report('bad-texture', 'is not drawn: its map is no texture. Was a load not awaited?');
    else if (material.disposed)
      this.report('disposed', `is not drawn: its material "${material.label}" is disposed`);
    else if (this.#shape.disposed)
      this.report('disposed', `is not drawn: its geometry "${this.#shape.label}" is disposed`);
    else return true;
    return false;
  }

  #watch(material: Material | undefined): void {
    this.#watchedMaterial?.watchers?.delete(this);
    (this.#watchedMaterial = material)?.watchers?.add(this);
  }

  /** Marks the record for upload. @returns The index of one of its fields. */
  #changeRecord(field: number): number {
    this.store.staleRows.array[this.slot >> ROW_SHIFT] = 1;
    return this.slot * RECORD_SIZE + field;
  }
}

/**
 * Draws a geometry at a new node. It needs a `material`, of its own or from a node above it. Meshes
 * with equal geometry and material share a draw. Disposing of the node leaves both usable.
 */
export function createMesh(parent: SceneNode, options: MeshOptions): Mesh {
  return new Mesh(parent, options);
}
