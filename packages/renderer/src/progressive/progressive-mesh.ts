import { badLod } from '../lod/level.js';
import { LodView } from '../lod/lod-view.js';
import type { Extension } from '../scene/extension.js';
import { Mesh, type MeshOptions } from '../scene/mesh.js';
import type { SceneNode } from '../scene/node.js';
import type { Camera } from '../views/camera.js';
import type { Morph } from './morph.js';
import type { ProgressiveGeometry } from './progressive-geometry.js';

export interface ProgressiveMeshOptions extends Omit<MeshOptions, 'geometry'> {
  readonly geometry: ProgressiveGeometry;
  /** How many to draw; a fraction is part of the way. Without it, `pixelError` decides. */
  readonly triangles?: number;
  /** CSS pixels by which it may be off the true shape. Default 1. */
  readonly pixelError?: number;
}

/** A mesh with any number of triangles, whose shape glides from one number to the next. */
export class ProgressiveMesh extends Mesh {
  triangles: number | undefined;
  pixelError: number;
  readonly #morph: Morph;
  /** The least error that a camera has allowed: so far in this frame, and in the last. */
  #allowedNow = Infinity;
  #allowedBefore = Infinity;

  /** @internal */
  constructor(parent: SceneNode, options: ProgressiveMeshOptions) {
    if (!options.geometry?.createMorph)
      throw badLod('A progressive mesh needs the result of createProgressiveGeometry.');
    const morph = options.geometry.createMorph();
    super(parent, { ...options, geometry: morph.geometry });
    this.#morph = morph;
    this.triangles = options.triangles;
    this.pixelError = options.pixelError ?? 1;
    this.scene.extension(ProgressiveMeshes).all.push(this);
  }

  /** @internal All cameras share one shape, so that it is sent once in a frame. */
  refine(view: LodView): void {
    const morph = this.#morph;
    if (this.triangles !== undefined) morph.wanted = this.triangles;
    else {
      view.measure(this);
      this.#allowedNow = Math.min(this.#allowedNow, this.pixelError * view.unitsPerPixel);
      morph.allowed = Math.min(this.#allowedNow, this.#allowedBefore);
      morph.wantFewest();
    }
    morph.follow();
  }

  /** @internal */
  endFrame(): void {
    this.#allowedBefore = this.#allowedNow;
    this.#allowedNow = Infinity;
  }

  /** @internal */
  protected override release(): void {
    super.release();
    this.#morph.geometry.dispose();
    const { all } = this.scene.extension(ProgressiveMeshes);
    all.splice(all.indexOf(this), 1);
  }
}

class ProgressiveMeshes implements Extension {
  /** After what moves meshes for a camera. */
  readonly order = 90;
  readonly all: ProgressiveMesh[] = [];
  readonly #view = new LodView();

  beforeView(camera: Camera): void {
    const { all } = this;
    this.#view.look(camera);
    for (let i = 0; i < all.length; i++)
      if (all[i].resolved.layers & camera.sees) all[i].refine(this.#view);
  }

  afterFrame(): void {
    for (let i = 0; i < this.all.length; i++) this.all[i].endFrame();
  }
}

/**
 * A mesh whose shape glides from any number of triangles to any other. Each has its own vertices
 * and its own draw, so for a crowd use `createLod`.
 */
export function createProgressiveMesh(
  parent: SceneNode,
  options: ProgressiveMeshOptions,
): ProgressiveMesh {
  return new ProgressiveMesh(parent, options);
}
