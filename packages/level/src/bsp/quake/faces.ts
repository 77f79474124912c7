import type { MapPoint } from '../../document.js';
import type { Plane } from '../../geometry/plane.js';
import type { Polygon } from '../../geometry/polygon.js';
import { isLiquid } from '../../materials.js';
import type { TextureUse } from '../../textures/uses.js';
import type { ModelRole } from '../entities.js';
import { moveBy, type Face } from '../face-list.js';
import { readPlane } from '../planes.js';
import { flipped } from '../solid.js';
import type { FileTree } from '../tree.js';
import { contentsOf, LIQUIDS } from './contents.js';
import { MODEL, type QuakeLumps } from './layout.js';
import { project, type QuakeLight } from './light.js';
import { UNNAMED, type Embedded } from './textures.js';
import { triangulate } from './triangulate.js';

/** Map units off a face at which to ask what is there. */
export const BESIDE = 1 / 8;
/** In a projection's flags: the compiler gives its faces no light. */
const UNLIT = 1;

/** Gathers the faces that are drawn, model by model. */
export class QuakeFaces {
  readonly faces: Face[] = [];
  /** One to a material. */
  readonly uses: TextureUse[] = [];
  /** For each of the file's faces, its index in `faces` if the world draws it, or else -1. */
  readonly ofWorld: Int32Array;
  readonly #lumps: QuakeLumps;
  readonly #tree: FileTree;
  readonly #textures: readonly Embedded[];
  readonly #light: QuakeLight | undefined;
  readonly #materials = new Map<string, number>();

  constructor(
    lumps: QuakeLumps,
    tree: FileTree,
    textures: readonly Embedded[],
    light: QuakeLight | undefined,
  ) {
    this.#lumps = lumps;
    this.#tree = tree;
    this.#textures = textures;
    this.#light = light;
    this.ofWorld = new Int32Array(lumps.faces.count).fill(-1);
  }

  /** @param root Of the model's tree. */
  addModel(model: number, root: number, { origin, kind }: ModelRole): void {
    const [first, end] = this.#lumps.models.range(model, MODEL.faces, this.#lumps.faces);
    if (kind === 'trigger') return;
    for (let index = first; index < end; index++) {
      const face = this.#read(index, root);
      if (!face) continue;
      moveBy(face.positions, origin);
      if (model === 0) this.ofWorld[index] = this.faces.length;
      this.faces.push(face);
    }
  }

  #read(face: number, root: number): Face | undefined {
    const { faces, planes, projections, index } = this.#lumps;
    const projection = faces.index(face, 4 + 3 * index, projections, index);
    const { name, kind, width, height } = this.#textureOf(projection);
    const positions = this.#corners(face);
    if (!kind || positions.length < 9) return undefined;
    const isFlipped = faces.uint(face, index, index) !== 0;
    const stored = readPlane(planes, faces.index(face, 0, planes, index));
    const plane = isFlipped ? flipped(stored) : stored;
    if (isLiquid(kind) && this.#isUnderside(positions, plane, isFlipped, root)) return undefined;

    if (!this.#materials.has(name)) this.#materials.set(name, this.uses.push({ name, kind }) - 1);
    const texels = project(projections, projection, 0, positions);
    const normal = [plane.x, plane.y, plane.z];
    const isUnlit = (projections.int(projection, 36) & UNLIT) !== 0 || kind === 'sky';
    return {
      material: this.#materials.get(name) ?? 0,
      positions,
      normals: positions.map((_, i) => normal[i % 3]),
      uvs: texels.map((value, i) => value / (i % 2 === 0 ? width : height)),
      indices: triangulate(positions),
      ...(isUnlit ? {} : this.#light?.ofFace(face, positions, texels, isLiquid(kind))),
    };
  }

  #textureOf(projection: number): Embedded {
    const { file, projections } = this.#lumps;
    const index = projections.uint(projection, 32);
    const count = this.#textures.length;
    if (index < count || count === 0) return this.#textures[index] ?? UNNAMED;
    const cause = `it has ${count} textures, and refers to number ${index}`;
    throw file.damaged('bad-index', projections.at(projection, 32), cause);
  }

  /** The file's run clockwise. */
  #corners(face: number): Polygon {
    const { file, faces, faceEdges, edges, vertices, index } = this.#lumps;
    const [first, end] = faces.range(face, 2 * index, faceEdges, 4, index);
    file.spend(32 * (end - first) + (end - first) ** 2, faces.at(face));
    const corners: Polygon = [];
    for (let i = end - 1; i >= first; i--) {
      const signed = faceEdges.int(i);
      const edge = edges.check(Math.abs(signed), 1, faceEdges.at(i));
      corners.push(...vertices.point(edges.index(edge, signed < 0 ? index : 0, vertices, index)));
    }
    return corners;
  }

  /** The file has a liquid's surface once from each side, and a `Level` once for both. */
  #isUnderside(corners: Polygon, plane: Plane, isFlipped: boolean, root: number): boolean {
    const contentsAt = (height: number): number => {
      const point: MapPoint = [plane.x * height, plane.y * height, plane.z * height];
      corners.forEach((value, i) => (point[i % 3] += (value * 3) / corners.length));
      return contentsOf(this.#lumps.leaves.int(~this.#tree.locate(root, point)));
    };
    const front = contentsAt(BESIDE);
    const back = contentsAt(-BESIDE);
    if (!(front & LIQUIDS) || front === back) return false;
    return back === 0 || ((back & LIQUIDS) !== 0 && isFlipped);
  }
}
