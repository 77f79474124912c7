import type { Batch } from '../queue/batches.js';
import { LOCAL_BOX, LOCAL_SIZE } from '../scene/layout.js';
import { Mesh, type MeshOptions } from '../scene/mesh.js';
import type { SceneNode } from '../scene/node.js';
import { BY_DISTANCE, concealFor } from '../visibility/conceal.js';
import { checkLevels, type LodLevel } from './level.js';
import type { LodView } from './lod-view.js';
import { Lods } from './lods.js';

export interface LodOptions extends Omit<MeshOptions, 'geometry'> {
  /** From the finest to the coarsest. Many nodes may share one list. */
  readonly levels: readonly LodLevel[];
  /** CSS pixels that a level's `error` may cover. Default 1. */
  readonly pixelError?: number;
  /** How much farther than its limit a node must be to turn coarser, as a share. Default 0.1. */
  readonly hysteresis?: number;
  /** Metres beyond which cameras pass it over. Default `Infinity`. */
  readonly maxDistance?: number;
}

/**
 * A mesh that each camera sees at the coarsest level that will do. It holds a batch for each level,
 * and to switch is to write one number, so nodes at the same level share a draw.
 */
export class Lod extends Mesh {
  readonly levels: readonly LodLevel[];
  pixelError: number;
  hysteresis: number;
  maxDistance: number;
  /** @internal Its place among the scene's. */
  index = 0;
  #level = 0;
  /** By level. Where there is none, the mesh's own is drawn. */
  #batches: (Batch | undefined)[] = [];
  readonly #watcher = { restyle: () => this.restyle(), geometryChanged: () => this.#refit() };
  readonly #margin: number;

  /** @internal */
  constructor(parent: SceneNode, options: LodOptions) {
    checkLevels(options.levels);
    super(parent, { ...options, geometry: options.levels[0].geometry });
    this.levels = options.levels;
    this.pixelError = options.pixelError ?? 1;
    this.hysteresis = options.hysteresis ?? 0.1;
    this.maxDistance = options.maxDistance ?? Infinity;
    this.#margin = Math.min(options.cullMargin ?? 0, 1e18);
    for (const { geometry, material } of this.levels) {
      geometry.watchers.add(this.#watcher);
      material?.watchers.add(this.#watcher);
    }
    this.#refit();
    this.scene.extension(Lods).add(this);
  }

  /** What the last camera chose. Past `maxDistance`, the number of levels. */
  get level(): number {
    return this.#level;
  }

  /** @internal @param before What this camera chose last time, if anything. */
  choose(view: LodView, before: number): number {
    const { levels } = this;
    view.measure(this);
    const { distance } = view;
    const allowed = this.pixelError * view.unitsPerPixel;

    let level = levels.length;
    for (; level > 0; level--) {
      const slack = level > before ? 1 + this.hysteresis : 1;
      const from = level === levels.length ? this.maxDistance : levels[level].distance;
      if (from === undefined ? allowed >= levels[level].error! * slack : distance >= from * slack)
        break;
    }
    if (level !== this.#level) this.show(level);
    return level;
  }

  /** @internal */
  show(level: number): void {
    const { length } = this.levels;
    this.#level = level;
    concealFor(BY_DISTANCE, this, level === length);
    const batch = this.#batches[Math.min(level, length - 1)] ?? this.batch;
    const keys = this.store.keys.array;
    keys[this.slot] = ((batch?.id ?? 0) << 1) | (keys[this.slot] & 1);
  }

  /** @internal */
  override applyStyle(): void {
    super.applyStyle();
    const { batch, resolved } = this;
    const batches = this.levels.map(({ geometry, material }, level) => {
      if (!batch || level === 0) return undefined;
      if (geometry.disposed || material?.disposed)
        return void this.report('disposed', `draws level 0 for level ${level}, which is disposed`);
      const style = material ? { ...resolved, material, map: undefined } : resolved;
      return this.scene.batches.acquire(geometry, style, batch.translucent);
    });
    this.#hold(batches);
    this.show(this.#level);
  }

  /** @internal */
  protected override release(): void {
    super.release();
    this.#hold([]);
    for (const { geometry, material } of this.levels) {
      geometry.watchers.delete(this.#watcher);
      material?.watchers.delete(this.#watcher);
    }
    this.scene.extension(Lods).remove(this);
  }

  #hold(batches: (Batch | undefined)[]): void {
    for (const batch of this.#batches) if (batch) this.scene.batches.release(batch);
    this.#batches = batches;
  }

  /** One box holds every level, so that culling does not depend on the choice. */
  #refit(): void {
    const locals = this.store.locals.array;
    for (let axis = 0, at = this.slot * LOCAL_SIZE + LOCAL_BOX; axis < 3; axis++, at++) {
      let low = Infinity;
      let high = -Infinity;
      for (const { geometry } of this.levels) {
        low = Math.min(low, geometry.bounds[axis]);
        high = Math.max(high, geometry.bounds[axis + 3]);
        if (geometry.disposed) this.restyle();
      }
      locals[at] = (low + high) / 2;
      locals[at + 3] = (high - low) / 2 + this.#margin;
    }
    this.touch();
  }
}

/**
 * A mesh that each camera sees at the coarsest of its `levels` that will do. There may be up to 32.
 * Throws `renderer/bad-lod`.
 */
export function createLod(parent: SceneNode, options: LodOptions): Lod {
  return new Lod(parent, options);
}
