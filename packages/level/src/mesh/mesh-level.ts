import type { Warning } from '@zfx/core';
import type { FreePolygon, LevelDocument, LevelEntity, Patch } from '../document.js';
import { brushShape, type Side } from '../geometry/brush.js';
import { tessellatePatch, type Triangles } from '../geometry/patch.js';
import { boxAround, type Polygon } from '../geometry/polygon.js';
import { textureRows, type TextureSize } from '../geometry/projection.js';
import type { SurfaceKind } from '../materials.js';
import {
  brushFill,
  createMaterialLookup,
  levelBodies,
  numberedEntities,
  reportTo,
} from '../parts.js';
import { MAP_UNITS_PER_METRE, type EnginePoint } from '../space.js';
import { addFan, copyToEngineAxes } from './buffers.js';
import { splitIntoChunks, type Piece } from './chunks.js';
import { findNeighbours, visibleParts, type PlacedBrush } from './overlap.js';
import { entityPolygons } from './polygons.js';

/** The commonest size, and that of a stand-in. */
const DEFAULT_TEXTURE_SIZE: TextureSize = { width: 64, height: 64 };

export interface MeshLevelOptions {
  /** In texels, for a name as `LevelSurface.texture` spells it. Default 64 by 64. */
  readonly textureSize?: (name: string) => TextureSize | undefined;
  /** Gives each door, lift or other entity with a shape its own surfaces, so that it can move. */
  readonly splitEntities?: boolean;
}

/** Engine space. */
export interface LevelBounds {
  readonly min: EnginePoint;
  readonly max: EnginePoint;
}

/** Nearby triangles of one texture, in engine space, counter-clockwise from the front. */
export interface LevelSurface {
  /** In lower case, with `/` between folders: the key into `loadLevelTextures`' result. */
  readonly texture: string;
  readonly kind: SurfaceKind;
  /** With `splitEntities`, whose it is unless the world's: an index in the compiled level's. */
  readonly entity?: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** In whole images, to be repeated; v is 0 at the top row. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
  readonly bounds: LevelBounds;
}

export interface LevelMesh {
  /** Those of one texture follow each other. */
  readonly surfaces: LevelSurface[];
  /** Around all surfaces; the origin if there are none. */
  readonly bounds: LevelBounds;
  /** The brushes, patches and polygons that were skipped, and why. */
  readonly warnings: Warning[];
}

interface TextureGroup {
  readonly size: TextureSize;
  /** By entity, then by kind. */
  readonly pieces: Map<number, Map<SurfaceKind, Piece[]>>;
}

/** Builds what is drawn of a level, straight from its document, with no compile. */
export function meshLevel(document: LevelDocument, options: MeshLevelOptions = {}): LevelMesh {
  const warnings: Warning[] = [];
  const materialOf = createMaterialLookup();
  const groups = new Map<string, TextureGroup>();
  const groupOf = (texture: string): TextureGroup => {
    let group = groups.get(texture);
    if (!group) {
      const size = options.textureSize?.(texture);
      const isUsable = size && size.width > 0 && size.height > 0;
      group = { size: isUsable ? size : DEFAULT_TEXTURE_SIZE, pieces: new Map() };
      groups.set(texture, group);
    }
    return group;
  };
  const owners = new Map<LevelEntity, number>();
  if (options.splitEntities) {
    numberedEntities(document).forEach((parts, i) => owners.set(parts[0], i));
  }
  const add = (group: TextureGroup, from: LevelEntity, kind: SurfaceKind, piece: Piece): void => {
    const owner = owners.get(from) ?? 0;
    const pieces = group.pieces.get(owner) ?? new Map<SurfaceKind, Piece[]>();
    group.pieces.set(owner, pieces);
    const list = pieces.get(kind);
    if (list) list.push(piece);
    else pieces.set(kind, [piece]);
  };
  const addTriangles = (
    from: LevelEntity,
    surface: Patch | FreePolygon,
    mesh: Triangles | undefined,
  ): void => {
    const { texture, kind } = materialOf(surface);
    if (!mesh || !kind) return;
    add(groupOf(texture), from, kind, { ...mesh, box: boxAround(mesh.positions) });
  };

  const brushes: PlacedBrush[] = [];
  for (const body of levelBodies(document)) {
    for (const brush of body.entity.brushes) {
      const shape = brushShape(brush, reportTo(warnings, document, brush));
      if (!shape) continue;
      const fill = brushFill(brush, materialOf);
      brushes.push({ shape, body, fill, order: brushes.length, neighbours: [] });
    }
    for (const patch of body.entity.patches) {
      const mesh = tessellatePatch(patch, reportTo(warnings, document, patch));
      addTriangles(body.entity, patch, mesh);
    }
    const polygons = entityPolygons(body.entity, (at) => reportTo(warnings, document, at));
    for (const { polygon, mesh } of polygons) addTriangles(body.entity, polygon, mesh);
  }
  findNeighbours(brushes);
  for (const brush of brushes) {
    for (const side of brush.shape.sides) {
      const { texture, kind } = materialOf(side.face);
      if (!kind) continue;
      const group = groupOf(texture);
      for (const part of visibleParts(brush, side, materialOf)) {
        add(group, brush.body.entity, kind, facePiece(side, part, group.size));
      }
    }
  }

  const surfaces: LevelSurface[] = [];
  for (const [texture, group] of groups) {
    for (const [entity, kinds] of group.pieces) {
      for (const [kind, pieces] of kinds) {
        for (const chunk of splitIntoChunks(pieces)) {
          surfaces.push({ ...pack(texture, kind, chunk), ...(entity > 0 && { entity }) });
        }
      }
    }
  }
  const corners = surfaces.flatMap(({ bounds }) => [...bounds.min, ...bounds.max]);
  return { surfaces, bounds: boundsAround(corners.length > 0 ? corners : [0, 0, 0]), warnings };
}

function facePiece({ face, plane }: Side, positions: Polygon, size: TextureSize): Piece {
  const [u, v] = textureRows(face.projection, plane, size);
  const piece: Piece = { positions, normals: [], uvs: [], indices: [], box: boxAround(positions) };
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const y = positions[i + 1];
    const z = positions[i + 2];
    piece.normals.push(plane.x, plane.y, plane.z);
    piece.uvs.push(
      storable(x * u[0] + y * u[1] + z * u[2] + u[3]),
      storable(x * v[0] + y * v[1] + z * v[2] + v[3]),
    );
  }
  addFan(piece.indices, 0, positions.length / 3);
  return piece;
}

/** An absurd texture scale must not send infinities to the GPU. */
function storable(value: number): number {
  return Number.isFinite(Math.fround(value)) ? value : 0;
}

function pack(texture: string, kind: SurfaceKind, pieces: readonly Piece[]): LevelSurface {
  const vertexCount = pieces.reduce((sum, piece) => sum + piece.positions.length / 3, 0);
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  const uvs = new Float32Array(vertexCount * 2);
  const indices = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  let first = 0;
  let written = 0;
  for (const piece of pieces) {
    copyToEngineAxes(positions, first * 3, piece.positions, 1 / MAP_UNITS_PER_METRE);
    copyToEngineAxes(normals, first * 3, piece.normals, 1);
    uvs.set(piece.uvs, first * 2);
    for (const index of piece.indices) indices[written++] = first + index;
    first += piece.positions.length / 3;
  }
  return { texture, kind, positions, normals, uvs, indices, bounds: boundsAround(positions) };
}

function boundsAround(points: ArrayLike<number>): LevelBounds {
  const box = boxAround(points);
  return { min: [box[0], box[1], box[2]], max: [box[3], box[4], box[5]] };
}
