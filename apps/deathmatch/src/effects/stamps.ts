import {
  setConcealed,
  createMesh,
  type Mesh,
  type MeshOptions,
  type SceneNode,
} from '@zfx/renderer';
import { createModel, type ModelAsset } from '@zfx/renderer/model';

/** Copies of one mesh, which are handed out anew in each frame and share a draw. */
export class Stamps {
  readonly #parent: SceneNode;
  readonly #options: MeshOptions;
  readonly #meshes: Mesh[] = [];
  #used = 0;
  #shown = 0;

  constructor(parent: SceneNode, options: MeshOptions) {
    this.#parent = parent;
    this.#options = { castShadow: false, ...options };
    // One from the start, so that its shader is prepared with the level's.
    setConcealed(this.next(), true);
    this.#used = 0;
  }

  /** It is as its last user left it. */
  next(): Mesh {
    return (this.#meshes[this.#used++] ??= createMesh(this.#parent, this.#options));
  }

  /** Shows those that were handed out since the last call, and no others. */
  finish(): void {
    const used = this.#used;
    for (let i = Math.min(used, this.#shown); i < Math.max(used, this.#shown); i++)
      setConcealed(this.#meshes[i], i >= used);
    this.#shown = used;
    this.#used = 0;
  }
}

/** Of a model that has one part and no joints. */
export function stampsOf(parent: SceneNode, asset: ModelAsset): Stamps {
  const model = createModel(parent, asset);
  const { name, geometry } = model.meshes[0];
  model.dispose();
  return new Stamps(parent, { name, geometry, material: asset.materials[0] });
}
