import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import { cornersOf, findEqual } from '../geometry/corners.js';
import type { Geometry } from '../geometry/geometry.js';
import { badLod } from '../lod/level.js';

export interface SimplifierOptions {
  /** Keeps open edges where they are, so that pieces which meet there go on meeting. */
  readonly lockBorder?: boolean;
}

/** Simplifying stops at whichever of these it reaches first. */
export interface Detail {
  /** The share of the triangles to keep, from 0 to 1. */
  readonly ratio?: number;
  /** How far the surface may move, in the geometry's units. */
  readonly error?: number;
}

/** It can be a level of `createLod` as it is. */
export interface SimplifiedLevel {
  /** It shares the source's vertices. */
  readonly geometry: Geometry;
  /** An estimate of how far the surface has moved, in the geometry's units. */
  readonly error: number;
}

/** How much a change in each attribute counts beside one in position. */
const WEIGHTS = { normal: 0.5, color: 1 };
/** meshoptimizer's mark for a vertex whose seam must stay. */
const PROTECT = 2;
/** Stands for no limit, and is still finite when squared in float32. */
const ANY_ERROR = 1e15;
/** A level must drop this share of the triangles before it to be worth its place. */
const LEAST_SAVING = 0.15;
const FEWEST_TRIANGLES = 8;

/** Makes coarser forms of one geometry, at any detail. */
export class Simplifier {
  readonly #source: Geometry;
  readonly #positions: Float32Array;
  readonly #indices: Uint32Array;
  readonly #attributes: Float32Array;
  readonly #weights: number[] = [];
  readonly #marks: Uint8Array;
  readonly #flags: SimplifierFlags[] = ['ErrorAbsolute', 'ErrorClamped', 'Permissive'];

  /** @internal */
  constructor(source: Geometry, { lockBorder }: SimplifierOptions) {
    const { attributes, vertexCount } = source;
    this.#source = source;
    this.#positions = source.positions.subarray(0, vertexCount * 3);
    // Equal vertices must be one, or every triangle of a soup would be an island.
    const firsts = findEqual(vertexCount, Object.values(attributes));
    this.#indices = cornersOf(source, 'simplifying').map((vertex) => firsts[vertex]);
    this.#flags.push(lockBorder ? 'LockBorder' : 'Prune');

    const weighed = Object.entries(WEIGHTS).filter(([name]) => attributes[name]);
    const stride = weighed.length * 3;
    this.#attributes = new Float32Array(vertexCount * stride);
    for (const [name, weight] of weighed) {
      const { size, data } = attributes[name];
      const offset = this.#weights.push(weight, weight, weight) - 3;
      for (let vertex = 0; vertex < vertexCount; vertex++)
        for (let i = 0; i < 3; i++)
          this.#attributes[vertex * stride + offset + i] = data[vertex * size + i];
    }

    // Creases may soften, but a seam in a texture would smear the whole image across a triangle.
    const mapped = [attributes.position, attributes.uv, attributes.uv2].filter(Boolean);
    const places = findEqual(vertexCount, [attributes.position]);
    const texels = findEqual(vertexCount, mapped);
    this.#marks = Uint8Array.from(places, (first, vertex) =>
      texels[vertex] === texels[first] ? 0 : PROTECT,
    );
  }

  /** Works from the source each time, so it may be asked in any order. */
  simplify({ ratio = 0, error = Infinity }: Detail): SimplifiedLevel {
    if (!(ratio >= 0 && ratio <= 1 && error >= 0))
      throw badLod(`"ratio" is ${ratio} and "error" ${error}. Give 0 to 1, and 0 or more.`);
    const [indices, reached] = this.#run(ratio, error);
    return { geometry: this.#source.withIndices(indices), error: reached };
  }

  /**
   * Levels for `createLod`, starting with the source. Those that would save little are left out.
   * @param errors One for each further level. By default, each has half the triangles of the last.
   */
  bake(errors?: readonly number[]): SimplifiedLevel[] {
    if (errors?.some((error) => !(error >= 0)))
      throw badLod(`The errors are ${errors.join(', ')}. Give numbers of 0 or more.`);
    const details = errors ? [...errors].sort((a, b) => a - b).map((error) => [0, error]) : [];
    const triangles = this.#indices.length / 3;
    for (let ratio = 0.5; !errors && ratio * triangles >= FEWEST_TRIANGLES; ratio /= 2)
      details.push([ratio, Infinity]);

    const levels: SimplifiedLevel[] = [{ geometry: this.#source, error: 0 }];
    for (const [ratio, limit] of details) {
      const last = levels[levels.length - 1];
      const [indices, error] = this.#run(ratio, limit);
      if (indices.length === 0) break;
      if (indices.length > last.geometry.indexCount * (1 - LEAST_SAVING)) continue;
      levels.push({
        geometry: this.#source.withIndices(indices),
        error: Math.max(error, last.error),
      });
    }
    return levels;
  }

  #run(ratio: number, error: number): [Uint32Array, number] {
    if (this.#indices.length === 0) return [this.#indices, 0];
    const run = (flags: SimplifierFlags[]): [Uint32Array, number] =>
      MeshoptSimplifier.simplifyWithAttributes(
        this.#indices,
        this.#positions,
        3,
        this.#attributes,
        this.#weights.length,
        this.#weights,
        this.#marks,
        Math.floor((this.#indices.length / 3) * ratio) * 3,
        Math.min(error, ANY_ERROR),
        flags,
      );
    const pruned = run(this.#flags);
    // Dropping small parts whole can leave nothing at all.
    return pruned[0].length > 0 ? pruned : run(this.#flags.filter((flag) => flag !== 'Prune'));
  }
}

/** Resolves once meshoptimizer's WebAssembly is compiled. Leave the geometry as it is from then on. */
export async function createSimplifier(
  geometry: Geometry,
  options: SimplifierOptions = {},
): Promise<Simplifier> {
  if (!geometry?.watchers) throw badLod('A simplifier needs the result of createGeometry.');
  await MeshoptSimplifier.ready;
  return new Simplifier(geometry, options);
}
