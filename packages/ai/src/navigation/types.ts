import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import type { World } from '@zfx/world';

/** In the order of their stored numbers. */
export const LINK_KINDS = [
  'drop',
  'jump',
  'swim',
  'ladder',
  'door',
  'lift',
  'teleporter',
  'pad',
  'button',
] as const;
export type NavLinkKind = (typeof LINK_KINDS)[number];

/** Values of `NavMesh.areas`. */
export const Area = { ground: 0, water: 1, mover: 2 } as const;

/** A one-way move between two places on the mesh that is more than a walk. */
export interface NavLink {
  readonly kind: NavLinkKind;
  readonly from: ReadonlyVec3;
  /** The take-off, the middle of a lift, or a point in the thing to touch. */
  readonly via: ReadonlyVec3;
  readonly to: ReadonlyVec3;
  /** How long it took when it was proved. */
  readonly seconds: number;
  /** Its door, lift, teleporter, pad or button in `world.entities`, or -1. */
  readonly entity: number;
  /** Whether something else must set its entity off first. */
  readonly locked: boolean;
  /** For a button, the index of the locked link that it opens, and with which it ends. Else -1. */
  readonly opens: number;
}

/**
 * Where the middle of one body's soles can be, as convex polygons, and the links between them.
 * Plain data that survives `structuredClone`. Polygon `i` owns entries `first[i]` up to
 * `first[i + 1]`.
 */
export interface NavMesh {
  /** Of the level, the body and the options that it was built for. */
  readonly fingerprint: number;
  /** The body's, in metres. */
  readonly width: number;
  /** The body's, in metres per second. */
  readonly speed: number;
  /** Three numbers each. */
  readonly vertices: Float32Array;
  readonly firstCorner: Uint32Array;
  /** Vertices, counter-clockwise from above. */
  readonly corners: Uint32Array;
  /** The polygon across the edge that begins at each corner, or -1. */
  readonly neighbours: Int32Array;
  /** For each polygon: 0 is ground, 1 is the bed of deep water, and 2 is the top of a mover. */
  readonly areas: Uint8Array;
  readonly firstTriangle: Uint32Array;
  /** Three vertices each. They follow the floor's height within a polygon, and can be drawn. */
  readonly triangles: Uint32Array;
  readonly links: readonly NavLink[];
}

/** A corner of a path. Its position is that of the feet. */
export interface Waypoint {
  readonly position: ReadonlyVec3;
  /** What leads from here to the next waypoint, if not a walk. */
  readonly link: NavLink | undefined;
}

export interface NavPath {
  /** From the start on. Empty if the start is nowhere near the mesh. */
  readonly waypoints: readonly Waypoint[];
  /** If false, it ends as near to the goal as can be reached. */
  readonly complete: boolean;
  /** Metres. A teleporter's leap does not count. */
  readonly length: number;
  /** At a run, and with each link as it was proved. */
  readonly seconds: number;
}

export interface PathOptions {
  /** Lets a path take a locked door that stands open now. */
  readonly world?: Pick<World, 'entities' | 'offsetOf' | 'exists'> | undefined;
  /** Seconds to add for a link: 0 or more, and Infinity to bar it. */
  readonly linkCost?: ((link: NavLink) => number) | undefined;
}

/** Questions about a mesh. Positions are those of the feet. One serves any number of characters. */
export interface Navigation {
  readonly mesh: NavMesh;
  findPath(from: ReadonlyVec3, to: ReadonlyVec3, options?: PathOptions): NavPath;
  /**
   * About how many seconds it takes to each of some goals, or Infinity, from a single search.
   * @returns `out`
   */
  travelTimes<Times extends { [goal: number]: number }>(
    out: Times,
    from: ReadonlyVec3,
    goals: readonly ReadonlyVec3[],
    options?: PathOptions,
  ): Times;
  /**
   * The nearest place to stand, which favours the floor below the point.
   * @param reach Metres to look sideways. Default: four times the body's width.
   * @returns False if there is none, and `out` is left alone.
   */
  nearestPoint(out: Vec3, point: ReadonlyVec3, reach?: number): boolean;
  /**
   * A place that can be reached from `from`, chosen evenly by area. The same seed gives the same.
   * @param seconds About how far off it may be. Default: any distance.
   * @returns False if `from` is nowhere near the mesh.
   */
  randomPoint(out: Vec3, from: ReadonlyVec3, seed: number, seconds?: number): boolean;
  /**
   * Whether a straight walk meets no wall, ledge, lava, teleporter or pad: whether a step is safe.
   * The height of `to` is ignored.
   * @param out Receives where the walk ends, on the floor.
   */
  canWalk(from: ReadonlyVec3, to: ReadonlyVec3, out?: Vec3): boolean;
}
