import { ZfxError } from '@zfx/core';
import type { GpuGeometry } from '../gpu/gpu-geometry.js';
import type { GpuResources } from '../gpu/resources.js';
import { findBounds, findStrayIndex } from './scans.js';

export interface VertexAttribute<Data = ArrayLike<number>> {
  /** Floats per vertex. */
  readonly size: 1 | 2 | 3 | 4;
  readonly data: Data;
}

/** Typed arrays of the stored kind are kept, not copied. */
export interface GeometryData {
  /** x, y, z. */
  readonly positions: ArrayLike<number>;
  /** x, y, z. Without them, faces are shaded flat. */
  readonly normals?: ArrayLike<number>;
  /** u, v, from the image's top left. */
  readonly uvs?: ArrayLike<number>;
  /** A second set, for light maps. */
  readonly uvs2?: ArrayLike<number>;
  /** RGBA in linear light. They multiply the material's colour. */
  readonly colors?: ArrayLike<number>;
  /** x, y, z and handedness, as in glTF. Without them, normal maps derive a frame per pixel. */
  readonly tangents?: ArrayLike<number>;
  /** More, for a material's steps to read with `attribute(name, type)`. */
  readonly attributes?: Readonly<Record<string, VertexAttribute>>;
  /** Without them, the vertices are drawn in order. */
  readonly indices?: ArrayLike<number>;
  /** How much of the arrays is in use. By default, all. */
  readonly vertexCount?: number;
  readonly indexCount?: number;
  /** @internal The box of arrays that were checked already, which spares both scans. */
  readonly checkedBounds?: ArrayLike<number>;
}

export type GeometryTopology = 'triangles' | 'lines' | 'points';

/** Only `positions` are needed. Without `indices`, the vertices are drawn in order. */
export interface GeometryOptions extends GeometryData {
  readonly label?: string;
  /** Default `triangles`, whose fronts are counter-clockwise. */
  readonly topology?: GeometryTopology;
  /** Says that it will be updated often, so that it gets GPU buffers of its own. */
  readonly dynamic?: boolean;
}

/** @internal */
export interface GeometryWatcher {
  geometryChanged(): void;
}

const STANDARD_ATTRIBUTES = [
  ['positions', 'position', 3],
  ['normals', 'normal', 3],
  ['uvs', 'uv', 2],
  ['uvs2', 'uv2', 2],
  ['colors', 'color', 4],
  ['tangents', 'tangent', 4],
] as const;

const floats = (data: ArrayLike<number>): Float32Array =>
  data instanceof Float32Array ? data : new Float32Array(data);

/** Vertices and indices on the CPU. A renderer keeps a GPU copy for as long as meshes use it. */
export class Geometry {
  readonly label: string;
  readonly topology: GeometryTopology;
  /** By shader name: `position`, `normal`, `uv`, `uv2`, `color`, `tangent`, and your own. */
  readonly attributes: Readonly<Record<string, VertexAttribute<Float32Array>>>;
  /** Smallest x, y, z, then largest. */
  readonly bounds: readonly number[];
  /** @internal The geometry whose vertices these are: itself, unless made by `withIndices`. */
  readonly owner: Geometry;
  /** @internal */
  readonly dynamic: boolean;
  /** @internal */
  readonly watchers: Set<GeometryWatcher> = new Set();
  /** @internal Rises with each update. */
  version = 0;
  #indexArray: Uint16Array | Uint32Array | undefined;
  #usedVertices = 0;
  #usedIndices = 0;
  #isDisposed = false;

  /** @internal */
  constructor(options: GeometryOptions, owner?: Geometry) {
    this.label = options.label ?? 'geometry';
    this.topology = options.topology ?? 'triangles';
    this.dynamic = options.dynamic ?? false;
    this.owner = owner ?? this;
    this.attributes = owner?.attributes ?? {};
    this.bounds = owner?.bounds ?? [0, 0, 0, 0, 0, 0];
    if (!options.positions) throw this.#fault('has no positions');
    this.update(options);
    owner?.watchers.add(this);
  }

  get positions(): Float32Array {
    return this.attributes.position.data;
  }

  get indices(): Uint16Array | Uint32Array | undefined {
    return this.#indexArray;
  }

  get vertexCount(): number {
    return this.owner.#usedVertices;
  }

  /** Without indices, the number of vertices. */
  get indexCount(): number {
    return this.#usedIndices;
  }

  get disposed(): boolean {
    return this.#isDisposed || this.owner.#isDisposed;
  }

  /**
   * Call this after writing into the arrays, or pass new ones. The set of attributes stays the same.
   * Counts that are left out become the arrays' whole lengths.
   */
  update(changes: Partial<GeometryData> = {}): void {
    if (this.owner === this) this.#updateVertices(changes);
    const { indices = this.#indexArray } = changes;
    const count = changes.indexCount ?? indices?.length ?? this.vertexCount;
    const corners = this.topology === 'triangles' ? 3 : this.topology === 'lines' ? 2 : 1;
    this.#usedIndices = 0;
    if (count % corners !== 0 || count > (indices?.length ?? this.vertexCount)) {
      throw this.#fault(
        `cannot make ${this.topology} of ${count} ${indices ? 'indices' : 'vertices'}`,
      );
    }
    const { vertexCount } = this;
    const stray =
      indices && !changes.checkedBounds ? findStrayIndex(indices, count, vertexCount) : count;
    if (stray < count) {
      throw this.#fault(`has ${vertexCount} vertices, but index ${stray} is ${indices![stray]}`);
    }
    const stored = !indices || indices instanceof Uint16Array || indices instanceof Uint32Array;
    this.#indexArray = stored ? indices : new Uint32Array(indices);
    this.#usedIndices = count;
    this.geometryChanged();
  }

  /** Another geometry over the same vertices, which the GPU holds once. */
  withIndices(
    indices: ArrayLike<number>,
    topology: GeometryTopology = this.topology,
    dynamic: boolean = this.dynamic,
  ): Geometry {
    const { label, positions, owner } = this;
    return new Geometry({ label, positions, indices, topology, dynamic }, owner);
  }

  /** Frees the GPU's copy in the next frame. Without this, it goes some seconds after its last mesh. */
  dispose(): void {
    this.#isDisposed = true;
    this.owner.watchers.delete(this);
    this.geometryChanged();
  }

  /** @internal For a kind of geometry that reaches the GPU in a way of its own. */
  createGpuCopy?(resources: GpuResources): GpuGeometry;

  /** @internal */
  geometryChanged(): void {
    this.version++;
    for (const watcher of this.watchers) watcher.geometryChanged();
  }

  #updateVertices(changes: Partial<GeometryData>): void {
    for (const [option, name, size] of STANDARD_ATTRIBUTES)
      this.#setAttribute(name, size, changes[option]);
    for (const name in changes.attributes) {
      this.#setAttribute(name, changes.attributes[name].size, changes.attributes[name].data);
    }
    const { positions } = this;
    const count = changes.vertexCount ?? positions.length / 3;
    // Whatever is refused below draws nothing, rather than reading past an array.
    this.#usedVertices = this.#usedIndices = 0;
    for (const name in this.attributes) {
      const { size, data } = this.attributes[name];
      if (count % 1 !== 0 || data.length < count * size) {
        throw this.#fault(
          `has ${data.length} numbers for "${name}", but each vertex needs ${size}`,
        );
      }
    }
    const bounds = this.bounds as number[];
    if (changes.checkedBounds) for (let i = 0; i < 6; i++) bounds[i] = changes.checkedBounds[i];
    else if (!findBounds(bounds, positions, count)) {
      const at = positions.findIndex((value) => !Number.isFinite(value));
      throw this.#fault(`has ${positions[at]} in vertex ${Math.floor(at / 3)}`);
    }
    this.#usedVertices = count;
  }

  #setAttribute(name: string, size: VertexAttribute['size'], data?: ArrayLike<number>): void {
    const current = this.attributes[name] as VertexAttribute | undefined;
    if (!data || data === current?.data) return;
    if (this.version > 0 && current?.size !== size)
      throw this.#fault(`was not created with "${name}" of size ${size}`);
    (this.attributes as Record<string, VertexAttribute>)[name] = { size, data: floats(data) };
  }

  #fault(what: string): ZfxError {
    return new ZfxError('renderer/bad-geometry', `Geometry "${this.label}" ${what}.`);
  }
}

/**
 * Holds vertices for any number of meshes. A `Float32Array` is kept, not copied: call `update`
 * after writing into one. Throws `renderer/bad-geometry` for a wrong length, an index out of range
 * or a position that is not finite.
 */
export function createGeometry(options: GeometryOptions): Geometry {
  return new Geometry(options);
}
