import { gather, type Attributes } from '../geometry/corners.js';
import type { Geometry } from '../geometry/geometry.js';
import { badLod } from '../lod/level.js';
import { findCollapses, moveIndices, type Collapses } from './collapses.js';
import { Morph } from './morph.js';

export interface ProgressiveGeometryOptions {
  /** Keeps open edges where they are, so that pieces which meet there go on meeting. */
  readonly lockBorder?: boolean;
}

const FEWEST_BAKED = 8;

/** A geometry, with the order in which its edges collapse. Many meshes may share it. */
export class ProgressiveGeometry {
  readonly source: Geometry;
  /** The source's, less those with two corners in one place. */
  readonly maxTriangles: number;
  /** Where seams, borders or folds stop it. */
  readonly minTriangles: number;
  readonly #collapses: Collapses;
  readonly #attributes: Attributes = {};

  /** @internal */
  constructor(source: Geometry, { lockBorder = false }: ProgressiveGeometryOptions) {
    const { triangleCounts, originals } = (this.#collapses = findCollapses(source, lockBorder));
    this.source = source;
    this.maxTriangles = triangleCounts[0];
    this.minTriangles = triangleCounts[triangleCounts.length - 1];
    for (const name in source.attributes)
      this.#attributes[name] = gather(source.attributes[name], originals);
  }

  /**
   * Levels for `createLod`, starting with the source, whose vertices they share.
   * @param triangles At most so many in each further level. By default, half those of the last.
   */
  bake(triangles?: readonly number[]): { geometry: Geometry; error: number }[] {
    if (triangles?.some((count) => !(count >= 0)))
      throw badLod(`The triangle counts are ${triangles.join(', ')}. Give numbers of 0 or more.`);
    const counts = triangles?.toSorted((a, b) => b - a) ?? [];
    for (let count = this.maxTriangles / 2; !triangles && count >= FEWEST_BAKED; count /= 2)
      counts.push(count);

    const { triangleCounts, errors, originals } = this.#collapses;
    const indices = this.#collapses.indices.slice();
    const levels = [{ geometry: this.source, error: 0 }];
    let step = 0;
    for (const count of counts) {
      const before = step;
      while (step + 1 < triangleCounts.length && triangleCounts[step] > count) step++;
      if (step === before) continue;
      moveIndices(indices, this.#collapses, before, step);
      const own = indices.subarray(0, triangleCounts[step] * 3).map((vertex) => originals[vertex]);
      levels.push({ geometry: this.source.withIndices(own), error: errors[step] });
    }
    return levels;
  }

  /** @internal */
  createMorph(): Morph {
    return new Morph(this.source, this.#collapses, this.#attributes);
  }
}

/** Works out every level of detail at once, on the calling thread. Leave the geometry as it is from then on. */
export function createProgressiveGeometry(
  geometry: Geometry,
  options: ProgressiveGeometryOptions = {},
): ProgressiveGeometry {
  if (!geometry?.watchers)
    throw badLod('A progressive geometry needs the result of createGeometry.');
  return new ProgressiveGeometry(geometry, options);
}
