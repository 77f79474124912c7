import type { SurfaceKind } from './materials.js';
import type { LevelBounds } from './mesh/mesh-level.js';
import type { EnginePoint } from './space.js';
import type { LevelTexture } from './textures/texture.js';

/**
 * A level that is ready to draw and to play: what the compiler makes, and what a `.bsp` file is
 * read into. It is plain data that survives `structuredClone`, in engine space: metres, Y up.
 *
 * Lists of lists are flat: item `i` owns entries `first[i]` up to `first[i + 1]`, so a `first…`
 * array is one longer than its items. A plane is four numbers, with `n·p + d = 0` and a unit `n`.
 */
export interface Level {
  /** The name that warnings give as their place. */
  file?: string;
  /** The world comes first. */
  entities: PlacedEntity[];
  /** The world, then the shape of each entity that has one, where it was built. */
  models: LevelModel[];
  /** By name, in lower case. It holds every frame of every material. */
  textures: Map<string, LevelTexture>;
  materials: LevelMaterial[];
  vertices: LevelVertices;
  /** Triangles, counter-clockwise from the front. Those of a face use only its own vertices. */
  indices: Uint32Array;
  faces: LevelFaces;
  tree: LevelTree;
  cells: LevelCells;
  portals: LevelPortals;
  sectors: LevelSector[];
  /** Missing if it was not lit. */
  light?: LevelLighting;
  /** Whether it is closed off from the void. */
  sealed: boolean;
  /** What higher layers keep with it, such as navigation, by a name of theirs. */
  chunks: Map<string, LevelChunk>;
}

/** An entity of a compiled level. */
export interface PlacedEntity {
  /** As the maker wrote them, so places are in map space. Look one up with `entityValue`. */
  properties: [key: string, value: string][];
  /** Its index in `models`, if it has a shape. */
  model?: number;
}

/** The shape of the world, which is model 0, or of one entity, where it was built. */
export interface LevelModel {
  /** Around its faces and its collision. */
  bounds: LevelBounds;
  firstFace: number;
  faceCount: number;
  collision: LevelCollision;
  /** Two to each of the world's placed meshes that casts shadows: its first face, and one past its last. */
  meshes?: Uint32Array;
}

export interface LevelMaterial {
  /** Names in `textures`. Several take turns, five to a second. */
  frames: string[];
  /** Shown instead while a brush entity is switched, as a pressed button is. */
  switchedFrames?: string[];
  kind: SurfaceKind;
}

export interface LevelVertices {
  positions: Float32Array;
  normals: Float32Array;
  /** In whole images, to be repeated; v is 0 at the top row. */
  uvs: Float32Array;
}

/** A face is flat or a curved patch, and has one material. A liquid's is seen from both sides. */
export interface LevelFaces {
  materials: Uint16Array;
  firstVertex: Uint32Array;
  firstIndex: Uint32Array;
  /** A patch's vertices are a grid with so many in a row. Zero for any other face. */
  gridWidths: Uint16Array;
}

/** A BSP tree that finds the cell of a point. Node 0 is the root; with no nodes all is in cell 0. */
export interface LevelTree {
  planes: Float32Array;
  /** Two to a node, front first: a node, or `~leaf`. */
  children: Int32Array;
  /** Each leaf's cell, or -1 for solid and for the void. */
  leafCells: Int32Array;
}

/** The open parts of the world, between which visibility is worked out. */
export interface LevelCells {
  /** Six to a cell, least corner first. */
  bounds: Float32Array;
  sectors: Uint16Array;
  firstFace: Uint32Array;
  /** The world's faces that can be seen in each. A face may be in several cells. */
  faces: Uint32Array;
  /**
   * For each cell, `ceil(cells / 32)` words: bit `j & 31` of word `j >> 5` says that cell `j` may be
   * seen from it, through open doors too. Missing if any may be seen from any.
   */
  visibility?: Uint32Array;
}

/** The convex openings between cells. A `.bsp` file has none, and relies on its visibility alone. */
export interface LevelPortals {
  /** Two to a portal: the cell in front of its plane, then the one behind, or -1 for none. */
  cells: Int32Array;
  planes: Float32Array;
  firstCorner: Uint32Array;
  /** Three numbers each, counter-clockwise from the front. */
  corners: Float32Array;
  /** The openings that mean something to the game. */
  gates: LevelGate[];
}

/** A hand-placed portal, or the opening that a door fills. The compiler may have cut it in pieces. */
export interface LevelGate {
  /** A hand-placed portal's. */
  id?: number;
  /** Its pieces, as indices of portals. */
  portals: number[];
  /** Its whole outline, counter-clockwise as seen from the sector that it belongs to. */
  corners: EnginePoint[];
  /** Entities, by index, that hide what is behind it while they are all shut. */
  doors: number[];
  mirror?: boolean;
  /** Gates, by index, out of one of which it looks, in place of what is behind it. */
  targets?: number[];
  /** How it moves on among several targets. */
  order?: 'cycle' | 'shuffle';
}

/** Cells that gates set apart from the others. */
export interface LevelSector {
  name: string;
  /** Linear light that is added to all in it. */
  ambient: [red: number, green: number, blue: number];
}

export interface LevelCollision {
  brushes: LevelBrushes;
  /** Patches, polygons and meshes, which block from both sides. */
  positions: Float32Array;
  indices: Uint32Array;
  /**
   * A Quake `.bsp` file keeps what stops players only as solids that are already grown by a box.
   * If there are any, boxes are traced against the nearest in size, and rays against `brushes`.
   */
  hulls?: { halfExtents: EnginePoint; brushes: LevelBrushes }[];
}

/** Convex solids. Beside their faces' planes they have those that a box meets at their edges. */
export interface LevelBrushes {
  /** A bit of `Contents` each. */
  contents: Uint8Array;
  /** Six to a brush, least corner first. */
  bounds: Float32Array;
  firstPlane: Uint32Array;
  /** Facing out. */
  planes: Float32Array;
}

export { Contents } from '@zfx/scene-management';

/** A level's baked light. */
export interface LevelLighting {
  /** One RGBA picture for all faces. Light is a texel, decoded as sRGB, times `range`. */
  lightmap: { width: number; height: number; data: Uint8Array };
  /** The linear light of a white texel. At 1, a surface looks as its texture does. */
  range: number;
  /** Two to a vertex, into the face's first layer. A face with no light of its own gets an even 1. */
  uvs: Float32Array;
  /** Four to a face: the style of each of its layers, which add up, or 255 for none. Style 0 is steady. */
  styles: Uint8Array;
  /** For each face, how far to the right each of its layers lies from the one before, in u. */
  layerSteps: Float32Array;
  /** Three to a vertex, linear: they multiply the lightmap, for faces that are lit by vertex. */
  colors?: Float32Array;
  /** By style: a letter for each tenth of a second, from `a`, dark, through `m`, normal, to `z`. */
  patterns: Map<number, string>;
  probes?: LevelProbes;
}

/** The light on moving things, at the points of a grid; x runs fastest, then y. */
export interface LevelProbes {
  origin: EnginePoint;
  spacing: EnginePoint;
  counts: [x: number, y: number, z: number];
  /**
   * Nineteen to a probe: RGB, encoded as the lightmap is, for surfaces that face +X, -X, +Y, -Y, +Z
   * and -Z; then 0 if the probe is in a wall and must be ignored, or else 1.
   */
  data: Uint8Array;
}

/**
 * Data that a higher layer keeps in a level, such as a mesh for bots. Its version is that layer's
 * own.
 */
export interface LevelChunk {
  version: number;
  bytes: Uint8Array;
}
