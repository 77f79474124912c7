import { createGeometry, createMesh } from '@zfx/renderer';
import type { Geometry, GeometryOptions, Mesh, MeshOptions, SceneNode } from '@zfx/renderer';

/** One way in which a geometry is drawn. */
export interface Coat extends Omit<MeshOptions, 'geometry'> {
  /** See each shader for what it means. */
  readonly data?: readonly [number, number, number, number];
}

interface Part {
  readonly geometry: Geometry;
  readonly meshes: readonly Mesh[];
  readonly coats: readonly Coat[];
}

/** A set of meshes by name, which is stated anew and keeps what it can. */
export class Parts {
  readonly #parent: SceneNode;
  #parts = new Map<string, Part>();
  #former = new Map<string, Part>();

  constructor(parent: SceneNode) {
    this.#parent = parent;
  }

  /** Those that `state` does not `set` are removed. */
  restate(state?: () => void): void {
    [this.#former, this.#parts] = [this.#parts, this.#former];
    state?.();
    for (const { geometry, meshes } of this.#former.values()) {
      for (const mesh of meshes) mesh.dispose();
      geometry.dispose();
    }
    this.#former.clear();
  }

  /** In place of `set`, for one that is as it was. @returns Whether there was one. */
  keep(name: string): boolean {
    const part = this.#former.get(name);
    if (part) this.#parts.set(name, part);
    return this.#former.delete(name);
  }

  /** Apart from the first one's material, the coats of a name must always be the same. */
  set(name: string, data: GeometryOptions, coats: readonly Coat[]): void {
    if (data.positions.length === 0) return;
    let part = this.#former.get(name);
    if (part && part.coats[0].material === coats[0].material) {
      this.#former.delete(name);
      part.geometry.update(data);
    } else {
      const geometry = createGeometry(data);
      const meshes = coats.map(({ data: values = [0, 0, 0, 0], ...options }) =>
        createMesh(this.#parent, { ...options, geometry, castShadow: false }).setData(...values),
      );
      part = { geometry, meshes, coats };
    }
    this.#parts.set(name, part);
  }
}

/** Adds hidden meshes, whose shaders `renderer.prepare` compiles before a drag would wait for them. */
export function addSpecimen(
  parent: SceneNode,
  topology: 'triangles' | 'lines',
  coats: readonly Coat[],
): void {
  const zeros = (count: number): Float32Array => new Float32Array(count);
  const data =
    topology === 'lines'
      ? { topology, positions: zeros(6) }
      : { positions: zeros(9), normals: zeros(9), uvs: zeros(6) };
  const hidden = coats.map((coat) => ({ ...coat, visible: false }));
  new Parts(parent).set('specimen', data, hidden);
}
