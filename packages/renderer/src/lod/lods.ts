import type { Extension } from '../scene/extension.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import type { Lod } from './lod.js';
import { LodView } from './lod-view.js';

/** Above every level, so that a first choice has no hysteresis. */
const UNSEEN = 255;

/** Chooses the levels of a scene's LOD nodes, for one camera after another. */
export class Lods implements Extension {
  /** After what moves meshes for a camera. */
  readonly order = 90;
  readonly #scene: Scene;
  readonly #all: Lod[] = [];
  readonly #view = new LodView();
  /** What each camera chose last, by the node's index. */
  readonly #choices = new Map<Camera, Uint8Array>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  add(lod: Lod): void {
    lod.index = this.#all.push(lod) - 1;
  }

  remove({ index }: Lod): void {
    const last = this.#all.pop()!;
    const end = last.index;
    if (end !== index) this.#all[(last.index = index)] = last;
    for (const choices of this.#choices.values()) {
      choices[index] = choices[end] ?? UNSEEN;
      choices[end] = UNSEEN;
    }
  }

  beforeView(camera: Camera): void {
    const all = this.#all;
    const view = this.#view;
    view.look(camera);
    const choices = this.#choicesOf(camera);
    for (let i = 0; i < all.length; i++) choices[i] = all[i].choose(view, choices[i]);
  }

  /** A level may have a shader of its own, which no node shows yet. */
  compile(camera: Camera): Promise<unknown> {
    const { bindings, drawList } = this.#scene;
    const kind = bindings.lighting.update((camera.post ?? camera).toneMapping);
    const deepest = this.#all.reduce((most, { levels }) => Math.max(most, levels.length), 0);
    const compiling = Array.from({ length: deepest }, (_, level) => {
      for (const lod of this.#all) lod.show(Math.min(level, lod.levels.length - 1));
      return drawList.compile(kind, camera.drawTarget, camera.viewpoint.mirrored, camera);
    });
    this.#all.forEach((lod, i) => lod.show(this.#choicesOf(camera)[i]));
    return Promise.all(compiling);
  }

  #choicesOf(camera: Camera): Uint8Array {
    const known = this.#choices.get(camera);
    if (known && known.length >= this.#all.length) return known;
    for (const other of this.#choices.keys()) if (other.disposed) this.#choices.delete(other);
    const choices = new Uint8Array(this.#all.length * 2).fill(UNSEEN);
    if (known) choices.set(known);
    this.#choices.set(camera, choices);
    return choices;
  }
}
