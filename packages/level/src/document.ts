import type { Commented } from './comments.js';

/** A place or a direction in map space: 32 units to the metre, Z up. */
export type MapPoint = [x: number, y: number, z: number];

/**
 * A level as its maker wrote it: plain data that survives `structuredClone` and JSON.
 *
 * It stays in map space, because entity values that only a game understands hold map
 * coordinates too, and converting just the known ones would leave two spaces in one document.
 * Meshes, spawn points and lights come out in engine space: metres, Y up.
 */
export interface LevelDocument extends Commented {
  /** In file order. Groups and layers are `func_group` entities, as TrenchBroom saves them. */
  entities: LevelEntity[];
  /** Shapes, entities and portals name the one that they belong to. A level needs none. */
  sectors?: Sector[];
  portals?: Portal[];
  /** Images that are saved with the level, and go before any that lie beside it. */
  textures?: EmbeddedTexture[];
  /** The name that warnings give as their place. */
  file?: string;
  /** TrenchBroom's `// Game:` line, by which it picks a game when it opens the file. */
  game?: string;
  /** TrenchBroom's `// Format:` line. Reading never depends on it. */
  format?: string;
}

/** Each image is a PNG, JPEG, TGA or BMP file, in base64. */
export interface EmbeddedTexture extends Commented {
  /** As faces spell it, in any letter case. Of two with one name, the last counts. */
  name: string;
  color: string;
  normal?: string;
  gloss?: string;
  glow?: string;
  /** Whether its bright colours glow. */
  fullbright?: boolean;
  /** In the source file, from 1. */
  line?: number;
}

export interface LevelEntity extends Commented {
  /** In file order, with repeated keys. Look one up with `entityValue`. */
  properties: [key: string, value: string][];
  brushes: Brush[];
  patches: Patch[];
  polygons?: FreePolygon[];
  meshes?: PolygonMesh[];
  /** By name. It is also that of each of its shapes that names none. */
  sector?: string;
  /** In the source file, from 1. */
  line?: number;
}

/** A convex solid: the space behind all of its faces. */
export interface Brush extends Commented {
  faces: BrushFace[];
  /** By name. A room is the sector that most of its walls belong to. */
  sector?: string;
  /** In the source file, from 1. */
  line?: number;
}

export interface BrushFace extends Commented {
  /** Three points of the plane, clockwise as seen from outside. They need not be corners. */
  points: [MapPoint, MapPoint, MapPoint];
  /** As spelled in the source. */
  texture: string;
  projection: TextureProjection;
  /** The three numbers that end a Quake 2 or Quake 3 face. */
  flags?: SurfaceFlags;
  /** Further numbers, kept only to be saved again: Hexen 2's one, Daikatana's colour. */
  extra?: number[];
}

export interface SurfaceFlags {
  contents: number;
  surface: number;
  value: number;
}

/** How a face's points become texture coordinates. */
export type TextureProjection = StandardProjection | ValveProjection | MatrixProjection;

/** Along the world axis nearest to the face's normal. */
export interface StandardProjection {
  type: 'standard';
  /** Texels. */
  offset: [u: number, v: number];
  /** Degrees. */
  rotation: number;
  /** Map units per texel; 0 means 1. */
  scale: [u: number, v: number];
}

/** Along two free axes. */
export interface ValveProjection extends Omit<StandardProjection, 'type'> {
  type: 'valve';
  /** Already turned: `rotation` is only the editor's record of by how much. */
  axes: [u: MapPoint, v: MapPoint];
}

/** Quake 3 brush primitives: from the face's own plane to whole images, whatever their size. */
export interface MatrixProjection {
  type: 'matrix';
  rows: [u: [number, number, number], v: [number, number, number]];
}

/** A position in map space, then texture coordinates in whole images. */
export type PatchPoint = [x: number, y: number, z: number, u: number, v: number];

/** A curved surface: a grid of quadratic Bézier pieces that share their edge points. */
export interface Patch extends Commented {
  texture: string;
  /** An odd number of rows, each with the same odd number of points; at least 3 by 3. */
  rows: PatchPoint[][];
  flags: SurfaceFlags;
  /** From `patchDef3`: fixed segments per piece, across the rows and along them. */
  subdivisions?: [number, number];
  /** By name. */
  sector?: string;
  /** In the source file, from 1. */
  line?: number;
}

/** A face of no solid. It may be concave, and is seen from where its corners run counter-clockwise. */
export interface FreePolygon extends Commented {
  texture: string;
  corners: PatchPoint[];
  /** By name. In a level with no brushes, the world's polygons are their sectors' walls. */
  sector?: string;
  /** In the source file, from 1. */
  line?: number;
}

/** Polygons that belong together, such as a piece of furniture. It hides nothing from visibility. */
export interface PolygonMesh extends Commented {
  name: string;
  polygons: FreePolygon[];
  /** Degrees. Polygons that meet at a smaller angle are shaded as one curve. Default 0. */
  smoothing?: number;
  /** By name. */
  sector?: string;
  /** In the source file, from 1. */
  line?: number;
}

/** A room of any shape. */
export interface Sector extends Commented {
  /** No other sector has it. */
  name: string;
  /** Linear light that is added to all in it. */
  ambient?: [red: number, green: number, blue: number];
  /** In the source file, from 1. */
  line?: number;
}

/**
 * An opening placed by hand. Among brushes it divides the space that it spans. Between sectors of
 * polygons it pairs with the portal of another sector that it touches.
 */
export interface Portal extends Commented {
  /** No other portal has it. */
  id: number;
  /** Flat and convex; counter-clockwise as seen from its sector. */
  corners: MapPoint[];
  /** By name. */
  sector?: string;
  mirror?: boolean;
  /** Portals, by id, out of one of which it looks, in place of what is behind it. */
  targets?: number[];
  /** How it moves on among several targets. Default `cycle`. */
  order?: 'cycle' | 'shuffle';
  /** In the source file, from 1. */
  line?: number;
}
