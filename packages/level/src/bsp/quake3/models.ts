import { MAX_COORDINATE } from '../../geometry/brush.js';
import type { Box } from '../../geometry/polygon.js';
import { Contents, type LevelModel } from '../../level.js';
import type { Tile } from '../atlas.js';
import { BrushList } from '../brush-list.js';
import type { ModelRole } from '../entities.js';
import { enginePoints, moveBy, type Face } from '../face-list.js';
import { LIGHT_RANGE, toLinear } from '../light-scale.js';
import { readPlane } from '../planes.js';
import { boxSolid, cornerCount, cutSolid, type Solid } from '../solid.js';
import { BRUSH, FACE, MODEL, SIDE, VERTEX, type Quake3Lumps } from './layout.js';
import { brighten } from './light.js';
import type { Shader } from './shaders.js';
import { pairAt, readPatch, readTriangles, type Shape } from './shapes.js';

// A face's type. Any other is a flare, which has no surface.
const FLAT = 1;
const PATCH = 2;
const MESH = 3;

const BLOCKS = Contents.solid | Contents.sky | Contents.clip;

/** Gathers the faces and the collision of each model. */
export class Quake3Models {
  readonly faces: Face[] = [];
  /** The shaders that are drawn, each with its material. */
  readonly materials: Map<Shader, number> = new Map<Shader, number>();
  /** For each of the file's faces, its index in `faces` if the world draws it, or else -1. */
  readonly ofWorld: Int32Array;
  readonly #lumps: Quake3Lumps;
  readonly #shaders: readonly Shader[];
  readonly #pages: ReadonlyMap<number, Tile>;
  readonly #everywhere = boxSolid(
    [-1, -1, -1, 1, 1, 1].map((sign) => sign * MAX_COORDINATE) as Box,
  );

  constructor(lumps: Quake3Lumps, shaders: readonly Shader[], pages: ReadonlyMap<number, Tile>) {
    this.#lumps = lumps;
    this.#shaders = shaders;
    this.#pages = pages;
    this.ofWorld = new Int32Array(lumps.faces.count).fill(-1);
  }

  read(model: number, role: ModelRole): Omit<LevelModel, 'bounds'> {
    const { models, faces, shaders } = this.#lumps;
    const firstFace = this.faces.length;
    const positions: number[] = [];
    const indices: number[] = [];
    const [first, end] = models.range(model, MODEL.faces, faces);
    for (let face = first; face < end && role.kind !== 'trigger'; face++) {
      const shader = this.#shaders[faces.index(face, FACE.shader, shaders)];
      const type = faces.int(face, FACE.type);
      // As in the game, meshes stop nothing: their makers put clip brushes around them.
      const blocks = type === PATCH && role.kind === 'body' && (shader.contents & BLOCKS) !== 0;
      if (type < FLAT || type > MESH || !(shader.kind || blocks)) continue;
      const shape = (type === PATCH ? readPatch : readTriangles)(this.#lumps, face);
      if (!shape) continue;
      moveBy(shape.positions, role.origin);
      if (blocks) {
        for (const index of shape.indices) indices.push(positions.length / 3 + index);
        for (const value of shape.positions) positions.push(value);
      }
      if (!shader.kind) continue;
      const material = this.materials.get(shader) ?? this.materials.size;
      this.materials.set(shader, material);
      if (model === 0) this.ofWorld[face] = this.faces.length;
      this.faces.push({ ...shape, material, ...this.#light(face, shape, shader) });
    }
    const collision = {
      brushes: this.#brushes(model, role).finish(),
      positions: enginePoints(positions),
      indices: new Uint32Array(indices),
    };
    return { firstFace, faceCount: this.faces.length - firstFace, collision };
  }

  #light(face: number, shape: Shape, shader: Shader): Pick<Face, 'tile' | 'texels' | 'colors'> {
    const { faces, vertices } = this.#lumps;
    const tile = this.#pages.get(faces.int(face, FACE.lightmap));
    if (tile) {
      const uvs = shape.spread(pairAt(this.#lumps, VERTEX.lightUv));
      return { tile, texels: uvs.map((value, i) => value * (i % 2 ? tile.height : tile.width)) };
    }
    const isMesh = faces.int(face, FACE.type) === MESH;
    if (shader.kind === 'sky' || !(shader.hasLightmap || isMesh)) return {};
    const color = (vertex: number): number[] => {
      const channel = (i: number): number => vertices.uint(vertex, VERTEX.color + i, 1);
      return brighten(channel(0), channel(1), channel(2));
    };
    const redGreen = shape.spread((vertex) => [color(vertex)[0], color(vertex)[1]]);
    const blue = shape.spread((vertex) => [color(vertex)[2], 0]);
    const colors = shape.positions.map((_, i) => {
      const at = Math.floor(i / 3) * 2;
      return LIGHT_RANGE * toLinear(i % 3 === 2 ? blue[at] : redGreen[at + (i % 3)]);
    });
    return { colors };
  }

  #brushes(model: number, { origin, kind }: ModelRole): BrushList {
    const { models, brushes, shaders } = this.#lumps;
    const list = new BrushList(origin);
    const [first, end] = models.range(model, MODEL.brushes, brushes);
    for (let brush = first; brush < end && kind !== 'passable'; brush++) {
      const { contents } = this.#shaders[brushes.index(brush, BRUSH.shader, shaders)];
      const isLadder = kind !== 'trigger' && this.#isLadder(brush);
      if (kind !== 'trigger' && !contents && !isLadder) continue;
      const solid = this.#solid(brush);
      if (kind === 'trigger') list.add(solid, Contents.trigger);
      else if (contents) list.add(solid, contents);
      // A ladder is mostly a clip or a wall as well, and a brush has one kind of contents.
      if (isLadder) list.add(solid, Contents.ladder);
    }
    return list;
  }

  /** The flag is a surface's, so it may be on one side alone. */
  #isLadder(brush: number): boolean {
    const { brushes, sides } = this.#lumps;
    const [first, end] = brushes.range(brush, BRUSH.sides, sides);
    for (let side = first; side < end; side++) {
      if (this.#shaders.at(sides.uint(side, SIDE.shader))?.isLadder) return true;
    }
    return false;
  }

  /** Empty, with a warning, if the brush is open. */
  #solid(brush: number): Solid {
    const { file, brushes, sides, planes } = this.#lumps;
    const [first, end] = brushes.range(brush, BRUSH.sides, sides);
    let solid = this.#everywhere;
    for (let side = first; side < end; side++) {
      solid = cutSolid(solid, readPlane(planes, sides.index(side, SIDE.plane, planes)));
      file.spend(cornerCount(solid), sides.at(side));
    }
    file.spend(cornerCount(solid) ** 2 / 16, brushes.at(brush));
    if (!solid.some(({ plane }) => this.#everywhere.some((far) => far.plane === plane)))
      return solid;
    file.warn('open-brush', `brush ${brush} is not closed; it is skipped`, brushes.at(brush));
    return [];
  }
}
