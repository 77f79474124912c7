import type { Extension } from '../scene/extension.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';

/** The mirror or portal that a view comes out of. What lies between it and the eye is not seen. */
export interface Opening {
  /** Around it, in the world: least x, y and z, then greatest. */
  readonly bounds: Float64Array;
  /** The view's, cut down to the part of the screen that shows it. */
  readonly viewProjection: Float64Array;
}

/**
 * It may conceal meshes and update geometries, and may be called more than once for a camera.
 * `shown` says whether its node is visible and on one of the camera's layers.
 */
export type ViewListener = (camera: Camera, shown: boolean, opening: Opening | undefined) => void;

interface Entry {
  readonly node: SceneNode;
  /** Undefined once it is removed. Only the loop over the list shortens it. */
  listener: ViewListener | undefined;
}

export class ViewListeners implements Extension {
  /** After what moves meshes for a camera, such as billboards. */
  readonly order = 100;
  readonly entries: Entry[] = [];
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  beforeView(camera: Camera): void {
    const { entries } = this;
    this.#scene.settle();
    for (let i = 0; i < entries.length; i++) {
      const { node, listener } = entries[i];
      const shown = node.resolved.visible && (node.resolved.layers & camera.sees) !== 0;
      if (node.disposed || !listener) entries.splice(i--, 1);
      else listener(camera, shown, (camera as { opening?: Opening }).opening);
    }
  }
}

/**
 * Calls `listener` just before each camera culls, until `node` is disposed.
 * @returns A function that removes the listener.
 */
export function onView(node: SceneNode, listener: ViewListener): () => void {
  const entry: Entry = { node, listener };
  if (node.usable()) node.scene.extension(ViewListeners).entries.push(entry);
  return () => void (entry.listener = undefined);
}
