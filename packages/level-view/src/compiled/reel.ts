import type { LevelMaterial } from '@zfx/level';
import { setConcealed, createMesh } from '@zfx/renderer';
import type { Geometry, Material, Mesh, SceneNode } from '@zfx/renderer';

/** A level's material, by the name of one of its frames. */
export type MaterialOf = (frame: string) => Material;

/** A geometry under each frame of a material. One is shown, so a change of frame makes nothing. */
export class Reel {
  /** They all have the same box. */
  readonly first: Mesh;
  readonly #steady: Mesh[];
  readonly #switched: Mesh[];
  #shown: Mesh | undefined;

  constructor(
    parent: SceneNode,
    geometry: Geometry,
    { frames, switchedFrames = [], kind }: LevelMaterial,
    materialOf: MaterialOf,
    castsShadow: boolean,
  ) {
    // A liquid has no one distance to be sorted by, so it goes before all else that blends.
    const order = kind === 'water' || kind === 'slime' ? -1 : undefined;
    const meshes = [...frames, ...switchedFrames].map((name, i) => {
      const castShadow = castsShadow && i === 0 ? undefined : false;
      const material = materialOf(name);
      const mesh = createMesh(parent, { name, geometry, material, order, castShadow });
      setConcealed(mesh, true);
      return mesh;
    });
    this.first = meshes[0];
    this.#steady = meshes.slice(0, frames.length);
    this.#switched = switchedFrames.length > 0 ? meshes.slice(frames.length) : this.#steady;
  }

  /** @param tick Counts frames of animation, from 0. */
  show(visible: boolean, tick: number, switched: boolean): void {
    const meshes = switched ? this.#switched : this.#steady;
    const mesh = visible ? meshes[tick % meshes.length] : undefined;
    if (mesh === this.#shown) return;
    if (this.#shown) setConcealed(this.#shown, true);
    if (mesh) setConcealed(mesh, false);
    this.#shown = mesh;
  }
}
