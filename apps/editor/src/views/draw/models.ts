import type { ModelName } from '@zfx/deathmatch-content/models';
import { toEngineSpace } from '@zfx/level';
import { vec3 } from '@zfx/render-device/shader';
import type { Scene, SceneNode, Surface } from '@zfx/renderer';
import type { ModelAsset } from '@zfx/renderer/model';
import type { Id } from '../../model/types.js';
import type { Entry } from '../contents/contents.js';
import { LAYER, ORDER } from './layers.js';
import { shade } from './shaders.js';

/** Map units from a player's origin down to the soles. */
const ORIGIN_HEIGHT = 24;

/** Shades a model as the walls are shaded, so that it needs no light. */
function shaded({ color, normal }: Surface): Partial<Surface> {
  return { color: color.mul(shade(vec3(normal.x, normal.z.negate(), normal.y)).mul(1.3)) };
}

/** The game's models, in place of the boxes of their entities. Each is built when first needed. */
export class Models {
  readonly #scene: Scene;
  readonly #onReady: (entries: readonly Entry[]) => void;
  readonly #makers = new Map<ModelName, (() => SceneNode) | undefined>();
  readonly #entries = new Map<Id, Entry>();
  readonly #nodes = new Map<Id, SceneNode>();
  readonly #assets: ModelAsset[] = [];
  #isDisposed = false;
  /** Settles when all that are wanted have been built. */
  pending: Promise<void> = Promise.resolve();

  /** @param onReady Hears of the entries that have just been given a model. */
  constructor(scene: Scene, onReady: (entries: readonly Entry[]) => void) {
    this.#scene = scene;
    this.#onReady = onReady;
  }

  has({ id }: Entry): boolean {
    return this.#nodes.has(id);
  }

  note(before: Entry | undefined, after: Entry | undefined): void {
    if (!before?.marker && !after?.marker) return;
    const { id } = (before ?? after)!;
    const model =
      after?.look === 'normal' || after?.look === 'selected' ? after.marker?.model : undefined;
    if (model !== before?.marker?.model) {
      this.#nodes.get(id)?.dispose();
      this.#nodes.delete(id);
      this.#entries.delete(id);
    }
    if (!model) return;
    this.#entries.set(id, after!);
    if (!this.#makers.has(model)) {
      this.#makers.set(model, undefined);
      // If the models cannot be fetched, the boxes stay.
      this.pending = this.pending.then(() => this.#build(model)).catch(() => undefined);
    }
    this.#place(after!);
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const asset of this.#assets) asset.dispose();
  }

  #place({ id, marker }: Entry): void {
    const { model, origin, yaw } = marker!;
    const node = this.#nodes.get(id) ?? this.#makers.get(model!)?.();
    if (!node) return;
    this.#nodes.set(id, node);
    const drop = model === 'stoker' ? ORIGIN_HEIGHT : 0;
    node.setPosition(...toEngineSpace([origin[0], origin[1], origin[2] - drop]));
    // Models face the map's +Y.
    node.setEuler(0, ((yaw - 90) * Math.PI) / 180, 0);
  }

  async #build(name: ModelName): Promise<void> {
    const [{ buildModel }, { createModel, prepareModel }] = await Promise.all([
      import('@zfx/deathmatch-content/models'),
      import('@zfx/renderer/model'),
    ]);
    // One model after each frame, so that a level's first picture waits for none.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (this.#isDisposed) return;
    const data = buildModel(name);
    const materials = data.materials.map((material) => ({
      ...material,
      shading: 'unlit' as const,
    }));
    const asset = await prepareModel(this.#scene.renderer, { ...data, materials, clips: [] });
    if (this.#isDisposed) return asset.dispose();
    this.#assets.push(asset);
    for (const material of asset.materials) material.set({ surface: shaded });
    const style = { layers: LAYER.solid, order: ORDER.surfaces, castShadow: false };
    this.#makers.set(name, () => createModel(this.#scene, asset, style));
    const entries = [...this.#entries.values()].filter(({ marker }) => marker!.model === name);
    for (const entry of entries) this.#place(entry);
    this.#onReady(entries);
  }
}
