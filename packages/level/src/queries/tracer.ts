import { ZfxError } from '@zfx/core';
import { createBrushTree, createBvh, createTrace } from '@zfx/scene-management';
import type { BrushRayOptions, BrushTree, Bvh, Trace } from '@zfx/scene-management';
import { vec3, type Heap, type ReadonlyVec3 } from '@zfx/zfx3d';
import { entityClass } from '../entities.js';
import { Contents, type Level } from '../level.js';
import { isDoor } from '../parts.js';
import { Hull, nearestHull } from './hull.js';
import { joinBrushes, joinTriangles } from './join.js';

const STOPS_RAYS = /* @__PURE__ */ (() => Contents.solid | Contents.sky)();
const STOPS_BOXES = /* @__PURE__ */ (() => STOPS_RAYS | Contents.clip)();

/** What a tracer reads of a level. */
type Traced = Pick<Level, 'file' | 'entities'> & {
  readonly models: readonly Pick<Level['models'][number], 'collision'>[];
};

export interface LevelTracerOptions {
  /** Indices in `level.models`, each where it was built. The world is 0. Default: all. */
  readonly models?: readonly number[] | undefined;
  /** False leaves doors out of that default. */
  readonly doors?: boolean | undefined;
  /** Where the tree of its triangles lives, if it has any. Share one among many tracers. */
  readonly heap?: Heap | undefined;
}

/**
 * Traces through a level's brushes, hulls and triangles at once. Unless a call names other
 * `Contents`, solids and sky stop rays, and clips stop boxes too. Queries allocate nothing.
 */
export interface LevelTracer extends BrushTree {
  /** The index of the model that the last trace hit, or -1. `lineOfSight` leaves it as it was. */
  readonly hitModel: number;
  /** The `Contents` of what it hit, or 0. */
  readonly hitContents: number;
  dispose(): void;
}

/**
 * Traces rays and boxes through a level's collision, with each door where it was built.
 * `stepCharacter` takes one as its world. Call `dispose` to free it.
 */
export function createLevelTracer(level: Traced, options: LevelTracerOptions = {}): LevelTracer {
  return new JoinedTracer(level, chosenModels(level, options), options.heap);
}

function chosenModels(level: Traced, { models, doors = true }: LevelTracerOptions): number[] {
  const stray = models?.find((model) => !level.models[model]);
  if (stray !== undefined) {
    const message = `there is no model ${stray}: the level has ${level.models.length}`;
    throw new ZfxError('level/no-such-model', message, { file: level.file });
  }
  const chosen = new Set(models ?? level.models.keys());
  for (const entity of models || doors ? [] : level.entities) {
    if (entity.model && isDoor(entityClass(entity))) chosen.delete(entity.model);
  }
  return [...chosen];
}

class JoinedTracer implements LevelTracer {
  hitModel = -1;
  hitContents = 0;
  readonly #brushes: BrushTree;
  readonly #brushModels: Uint32Array;
  readonly #brushContents: Uint8Array;
  /** Smallest first. */
  readonly #hulls: Hull[];
  readonly #triangles: Bvh | undefined;
  readonly #triangleModels: Uint32Array;
  readonly #other = createTrace();
  // Copies, as a caller may pass `out.position` for one of them.
  readonly #from = vec3.create();
  readonly #to = vec3.create();

  constructor(level: Traced, models: readonly number[], heap: Heap | undefined) {
    const parts = models.map((model) => [model, level.models[model].collision] as const);
    const brushes = joinBrushes(parts.map(([model, each]) => [model, each.brushes]));
    this.#brushes = createBrushTree(brushes.shapes, { contents: STOPS_RAYS });
    this.#brushModels = brushes.models;
    this.#brushContents = brushes.shapes.contents;

    const sizes = parts.find(([, { hulls }]) => hulls?.length)?.[1].hulls ?? [];
    this.#hulls = sizes
      .map(({ halfExtents }, i) => {
        const grown = parts.flatMap(([model, { hulls }]) =>
          hulls?.[i] ? [[model, hulls[i].brushes] as const] : [],
        );
        return new Hull(halfExtents, joinBrushes(grown));
      })
      .sort((a, b) => vec3.length(a.halfExtents) - vec3.length(b.halfExtents));

    const triangles = joinTriangles(parts);
    this.#triangleModels = triangles.models;
    if (triangles.models.length > 0) this.#triangles = createBvh(triangles.shapes, { heap });
  }

  traceBox(
    out: Trace,
    start: ReadonlyVec3,
    end: ReadonlyVec3,
    halfExtents: ReadonlyVec3,
    contents: number = STOPS_BOXES,
  ): boolean {
    const from = vec3.copy(this.#from, start);
    const to = vec3.copy(this.#to, end);
    const other = this.#other;
    const isBody = (contents & STOPS_BOXES) === STOPS_BOXES;
    const hull = isBody ? nearestHull(this.#hulls, halfExtents) : undefined;
    if (hull) {
      const isHit = hull.traceBox(out, from, to, halfExtents);
      this.hitModel = isHit ? hull.models[out.triangle] : -1;
      this.hitContents = isHit ? Contents.solid : 0;
      const rest = contents & ~STOPS_BOXES;
      if (rest !== 0) {
        this.#brushes.traceBox(other, from, to, halfExtents, rest);
        if (takeNearer(out, other)) this.#noteBrush(out);
      }
    } else {
      this.#brushes.traceBox(out, from, to, halfExtents, contents);
      this.#noteBrush(out);
    }
    if (this.#triangles && contents & Contents.solid) {
      this.#triangles.traceBox(other, from, to, halfExtents);
      if (takeNearer(out, other)) this.#noteTriangle(out);
    }
    return out.triangle >= 0;
  }

  raycast(
    out: Trace,
    origin: ReadonlyVec3,
    direction: ReadonlyVec3,
    maxDistance?: number,
    options?: BrushRayOptions,
  ): boolean {
    const triangles = this.#trianglesFor(options);
    triangles?.raycast(this.#other, origin, direction, maxDistance, options);
    this.#brushes.raycast(out, origin, direction, maxDistance, options);
    return this.#finishRay(out, triangles);
  }

  traceSegment(
    out: Trace,
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    options?: BrushRayOptions,
  ): boolean {
    const triangles = this.#trianglesFor(options);
    triangles?.traceSegment(this.#other, from, to, options);
    this.#brushes.traceSegment(out, from, to, options);
    return this.#finishRay(out, triangles);
  }

  lineOfSight(from: ReadonlyVec3, to: ReadonlyVec3, options?: BrushRayOptions): boolean {
    if (!this.#brushes.lineOfSight(from, to, options)) return false;
    return this.#trianglesFor(options)?.lineOfSight(from, to, options) ?? true;
  }

  contentsAt(point: ReadonlyVec3, halfExtents?: ReadonlyVec3): number {
    return this.#brushes.contentsAt(point, halfExtents);
  }

  dispose(): void {
    this.#triangles?.dispose();
  }

  #trianglesFor(options: BrushRayOptions | undefined): Bvh | undefined {
    return (options?.contents ?? STOPS_RAYS) & Contents.solid ? this.#triangles : undefined;
  }

  #finishRay(out: Trace, triangles: Bvh | undefined): boolean {
    this.#noteBrush(out);
    if (triangles && takeNearer(out, this.#other)) this.#noteTriangle(out);
    return out.triangle >= 0;
  }

  #noteBrush({ triangle }: Trace): void {
    this.hitModel = triangle < 0 ? -1 : this.#brushModels[triangle];
    this.hitContents = triangle < 0 ? 0 : this.#brushContents[triangle];
  }

  #noteTriangle({ triangle }: Trace): void {
    this.hitModel = this.#triangleModels[triangle];
    this.hitContents = Contents.solid;
  }
}

/** Returns whether `other` hit something before `out` did. */
function takeNearer(out: Trace, other: Trace): boolean {
  out.startSolid ||= other.startSolid;
  if (other.triangle < 0 || (out.triangle >= 0 && other.distance >= out.distance)) return false;
  out.fraction = other.fraction;
  out.distance = other.distance;
  out.triangle = other.triangle;
  vec3.copy(out.position, other.position);
  vec3.copy(out.normal, other.normal);
  return true;
}
