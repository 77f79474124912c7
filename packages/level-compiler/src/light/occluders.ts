import { createBvh, createTrace, type Bvh, type Trace } from '@zfx/scene-management';
import { createHeap, type Heap } from '@zfx/zfx3d';
import { blendAt } from './barycentric.js';
import { CASTS, CASTS_ON_SELF, CUTOUT, SKY, type Surfaces } from './surfaces.js';
import { coverageAt } from './textures.js';

/** Metres. A ray ends this short of a light, which may lie in the plane of a wall. */
const LIGHT_GAP = 0.004;
/** Metres past a cut-out face at which a ray goes on. */
const CUTOUT_STEP = 0.002;
const MAX_CUTOUTS = 8;
/** Metres within which a back and a front are the two sides of one sheet. */
const SHEET = 0.002;

const FRONT_ONLY = { frontOnly: true };

interface Group {
  readonly bvh: Bvh;
  /** The level's index of each of its triangles. */
  readonly triangles: readonly number[];
}

/** All that casts shadows. Directions are of unit length. */
export class Occluders {
  /** Of the last `cast`. */
  readonly trace: Trace = createTrace();
  readonly #spare = createTrace();
  readonly #surfaces: Surfaces;
  readonly #heap: Heap = createHeap();
  readonly #solid: Group;
  readonly #cutouts: Group | undefined;
  readonly #unseen: Bvh | undefined;
  /** Stands for a triangle of any solid that is not drawn: it is past the level's. */
  readonly #unseenTriangle: number;
  readonly #byModel = new Map<number, Group>();
  readonly #point = new Float64Array(3);
  readonly #uv = new Float64Array(2);
  #own: Group | undefined;
  /** The triangle that stopped the last shadow ray, and is likely to stop the next. */
  #blocker = -1;

  constructor(surfaces: Surfaces) {
    this.#surfaces = surfaces;
    const solid: number[] = [];
    const cutouts: number[] = [];
    const byModel = new Map<number, number[]>();
    surfaces.triangleFaces.forEach((face, triangle) => {
      const flags = surfaces.faceFlags[face];
      if (flags & CASTS) (flags & CUTOUT ? cutouts : solid).push(triangle);
      if (!(flags & CASTS_ON_SELF) || flags & CUTOUT) return;
      const model = surfaces.faceModels[face];
      if (!byModel.get(model)?.push(triangle)) byModel.set(model, [triangle]);
    });
    this.#solid = this.#group(solid);
    this.#cutouts = cutouts.length > 0 ? this.#group(cutouts) : undefined;
    const positions = surfaces.unseenCasters;
    this.#unseen =
      positions.length > 0 ? createBvh({ positions }, { heap: this.#heap }) : undefined;
    this.#unseenTriangle = surfaces.triangleFaces.length;
    for (const [model, triangles] of byModel) this.#byModel.set(model, this.#group(triangles));
  }

  /** Starts on the shadows of a model, forgetting the rays so far so that results never vary. */
  begin(model: number): void {
    this.#own = this.#byModel.get(model);
    this.#blocker = -1;
  }

  /** The nearest solid triangle, or -1. It may be one that `isUnseen`. */
  cast(from: Float64Array, direction: Float64Array, length: number): number {
    const { bvh, triangles } = this.#solid;
    const isHit = bvh.raycast(this.trace, from, direction, length);
    // Where caulk lies in a drawn face, the drawn face counts.
    const nearer = isHit ? this.trace.distance - SHEET : length;
    if (nearer > 0 && this.#unseen?.raycast(this.#spare, from, direction, nearer)) {
      this.#unseen.raycast(this.trace, from, direction, nearer);
      return this.#unseenTriangle;
    }
    return isHit ? triangles[this.trace.triangle] : -1;
  }

  isUnseen(triangle: number): boolean {
    return triangle === this.#unseenTriangle;
  }

  isClear(from: Float64Array, to: Float64Array): boolean {
    return this.#solid.bvh.lineOfSight(from, to) && (this.#unseen?.lineOfSight(from, to) ?? true);
  }

  /** Never for one that `isUnseen`, as no light comes back from it. */
  facesRay(triangle: number, direction: Float64Array): boolean {
    if (this.isUnseen(triangle)) return false;
    const normals = this.#surfaces.triangleNormals;
    const at = triangle * 3;
    return (
      normals[at] * direction[0] + normals[at + 1] * direction[1] + normals[at + 2] * direction[2] <
      0
    );
  }

  /** Whether the last `cast`, which hit `triangle`, started inside a solid. */
  cameFromInside(triangle: number, from: Float64Array, direction: Float64Array): boolean {
    if (this.facesRay(triangle, direction)) return false;
    const length = this.trace.distance + SHEET;
    const bvh = this.isUnseen(triangle) ? this.#unseen! : this.#solid.bvh;
    return !bvh.raycast(this.#spare, from, direction, length, FRONT_ONLY);
  }

  isSky(triangle: number): boolean {
    const { faceFlags, triangleFaces, isOpen } = this.#surfaces;
    if (this.isUnseen(triangle)) return false;
    return triangle < 0 ? isOpen : (faceFlags[triangleFaces[triangle]] & SKY) !== 0;
  }

  /** The share of light that gets from `length` metres away to `from`. */
  lightThrough(from: Float64Array, direction: Float64Array, length: number): number {
    length -= LIGHT_GAP;
    if (length <= 0) return 1;
    if (this.#blocker >= 0 && this.#blockerStops(from, direction, length)) return 0;
    const triangle = this.cast(from, direction, length);
    this.#blocker = this.isUnseen(triangle) ? -1 : triangle;
    return triangle < 0 ? this.pastTheRest(from, direction, length) : 0;
  }

  /** The share of the sky's light that gets to `from`. */
  skyThrough(from: Float64Array, direction: Float64Array): number {
    const triangle = this.cast(from, direction, Infinity);
    return this.isSky(triangle) ? this.pastTheRest(from, direction, this.trace.distance) : 0;
  }

  /** The share of light that cut-outs and the model itself let along a ray. */
  pastTheRest(from: Float64Array, direction: Float64Array, length: number): number {
    const trace = this.#spare;
    if (this.#own?.bvh.raycast(trace, from, direction, length)) return 0;
    if (!this.#cutouts) return 1;
    const { bvh, triangles } = this.#cutouts;
    const surfaces = this.#surfaces;
    const point = this.#point;
    // The densest counts alone, as a ray through one fence crosses its front and its back.
    let densest = 0;
    for (let i = 0; i < MAX_CUTOUTS && length > 0 && densest < 1; i++) {
      if (!bvh.raycast(trace, i === 0 ? from : point, direction, length)) break;
      const triangle = triangles[trace.triangle];
      const coverage = surfaces.coverages[surfaces.faceMaterials[surfaces.triangleFaces[triangle]]];
      blendAt(this.#uv, surfaces, surfaces.uvs, triangle, trace.position);
      if (coverage) densest = Math.max(densest, coverageAt(coverage, this.#uv[0], this.#uv[1]));
      for (let k = 0; k < 3; k++) point[k] = trace.position[k] + direction[k] * CUTOUT_STEP;
      length -= trace.distance + CUTOUT_STEP;
    }
    return 1 - densest;
  }

  dispose(): void {
    this.#heap.dispose();
  }

  #blockerStops(from: Float64Array, direction: Float64Array, length: number): boolean {
    const { positions, indices } = this.#surfaces;
    const a = indices[this.#blocker * 3] * 3;
    const b = indices[this.#blocker * 3 + 1] * 3;
    const c = indices[this.#blocker * 3 + 2] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const px = direction[1] * vz - direction[2] * vy;
    const py = direction[2] * vx - direction[0] * vz;
    const pz = direction[0] * vy - direction[1] * vx;
    const scale = 1 / (ux * px + uy * py + uz * pz);
    const x = from[0] - positions[a];
    const y = from[1] - positions[a + 1];
    const z = from[2] - positions[a + 2];
    const s = (x * px + y * py + z * pz) * scale;
    if (!(s >= 0 && s <= 1)) return false;
    const qx = y * uz - z * uy;
    const qy = z * ux - x * uz;
    const qz = x * uy - y * ux;
    const t = (direction[0] * qx + direction[1] * qy + direction[2] * qz) * scale;
    const distance = (vx * qx + vy * qy + vz * qz) * scale;
    return t >= 0 && s + t <= 1 && distance > 0 && distance < length;
  }

  #group(triangles: readonly number[]): Group {
    const { positions, indices: all } = this.#surfaces;
    const indices = new Uint32Array(triangles.length * 3);
    for (let i = 0; i < indices.length; i++) indices[i] = all[triangles[(i / 3) | 0] * 3 + (i % 3)];
    return { bvh: createBvh({ positions, indices }, { heap: this.#heap }), triangles };
  }
}
