// Pure geometry in map space. Nothing is changed in place, and what is unchanged is shared.
// An operation that would give an invalid brush throws a `Refusal`, whose message is for the user.
import type { ZfxError } from '@zfx/core';
import type { Brush, BrushFace, FreePolygon, MapPoint, Patch, TextureSize } from '@zfx/level';
import type { Box, BrushShape, Plane } from '@zfx/level/geometry';

export type Point = Readonly<MapPoint>;
export type Axis = 0 | 1 | 2;
export declare class Refusal extends ZfxError {
  constructor(reason: string);
}

/** `brushShape`, cached by the brush's identity. Undefined if it is not a solid. */
export declare function shapeOf(brush: Brush): BrushShape | undefined;
/** Why a brush is invalid, or undefined. */
export declare function brushProblem(brush: Brush): string | undefined;
export declare function brushVertices(brush: Brush): readonly Point[];
export declare function brushEdges(brush: Brush): readonly (readonly [Point, Point])[];
export declare function brushVolume(brush: Brush): number;
/** Counter-clockwise from outside; empty if the face adds nothing. `face` indexes `brush.faces`. */
export declare function faceCorners(brush: Brush, face: number): MapPoint[];
export declare function facePlane(face: BrushFace): Plane;

/** Three rows of x, y, z, offset. */
export type Transform = readonly number[];
export declare function translation(by: Point): Transform;
/** Counter-clockwise as seen from the axis's positive end. Exact at multiples of 90 degrees. */
export declare function rotation(axis: Axis, degrees: number, centre: Point): Transform;
export declare function scaling(factors: Point, centre: Point): Transform;
export declare function mirroring(axis: Axis, centre: Point): Transform;
/** Takes one box onto another. */
export declare function boxToBox(from: Readonly<Box>, to: Readonly<Box>): Transform;
export declare function isMirror(transform: Transform): boolean;
export declare function transformPoint(transform: Transform, point: Point): MapPoint;
export declare function transformDirection(transform: Transform, direction: Point): MapPoint;
/** With the lock, a standard projection that cannot follow becomes a Valve one. */
export declare function transformBrush(brush: Brush, by: Transform, textureLock: boolean): Brush;
/** A mirror reverses the winding of these three, so that they keep facing the same side. */
export declare function transformPatch(patch: Patch, by: Transform): Patch;
export declare function transformPolygon(polygon: FreePolygon, by: Transform): FreePolygon;
export declare function transformOutline(corners: readonly Point[], by: Transform): MapPoint[];

/** Moves those of `vertices` that the brush has. An edge or a face is moved by its vertices. */
export declare function moveVertices(brush: Brush, vertices: readonly Point[], by: Point): Brush;
export declare function transformVertices(brush: Brush, at: readonly Point[], by: Transform): Brush;
export declare function deleteVertices(brush: Brush, vertices: readonly Point[]): Brush;
export declare function snapBrush(brush: Brush, grid: number): Brush;
/** Resizes: moves a face's plane along its normal. */
export declare function pushFace(brush: Brush, face: number, distance: number): Brush;
/** A new brush that stands on a face. */
export declare function extrudeFace(brush: Brush, face: number, distance: number): Brush;
/** By the plane of three points, clockwise from the front. A side with nothing is undefined. */
export declare function clipBrush(
  brush: Brush,
  points: readonly [Point, Point, Point],
): { front?: Brush; back?: Brush };
/** What is left. `[brush]` itself if no cutter overlaps it. */
export declare function subtractBrushes(brush: Brush, cutters: readonly Brush[]): Brush[];
export declare function intersectBrushes(brushes: readonly Brush[]): Brush;
/** The convex hull of them all. */
export declare function mergeBrushes(brushes: readonly Brush[]): Brush;
/** Walls inside the brush's outline, which do not overlap. */
export declare function hollowBrush(brush: Brush, thickness: number): Brush[];

export interface PrimitiveOptions {
  texture: string;
  /** Of a cylinder or an arch. */
  sides?: number;
  /** Of a stair's step; and of an arch's ring. */
  stepHeight?: number;
  thickness?: number;
  /** Which way a wedge or stairs rise, or an arch is walked through. Default: by the box. */
  direction?: '+x' | '-x' | '+y' | '-y';
}
export interface Primitive {
  readonly id: string;
  readonly title: string;
  /** The options that it heeds. */
  readonly uses: readonly (keyof PrimitiveOptions)[];
  readonly build: (box: Readonly<Box>, options: PrimitiveOptions) => Brush[];
}
/** box, wedge, cylinder, stairs, arch… */
export declare const PRIMITIVES: readonly Primitive[];
export declare function boxBrush(box: Readonly<Box>, texture: string): Brush;
export interface RoomOptions {
  thickness: number;
  textures: { floor: string; wall: string; ceiling: string };
}
/** Six brushes around the empty space `inside`. */
export declare function roomBrushes(inside: Readonly<Box>, options: RoomOptions): Brush[];

/** Any projection as an inspector shows it: texels, degrees, map units per texel. */
export interface FaceMapping {
  offset: [u: number, v: number];
  scale: [u: number, v: number];
  rotation: number;
}
/** Relative: offset and rotation are added, scale multiplies (-1 flips). */
export type MappingChange = Partial<FaceMapping>;
export declare function faceMapping(face: BrushFace, size: TextureSize): FaceMapping;
export declare function setFaceMapping(
  face: BrushFace,
  mapping: Partial<FaceMapping>,
  size: TextureSize,
): BrushFace;
export declare function adjustFaceMapping(
  face: BrushFace,
  change: MappingChange,
  size: TextureSize,
): BrushFace;
/** One texel to the unit, unturned: along the nearest world axis, or flat on the face. */
export declare function resetFaceMapping(face: BrushFace, align?: 'world' | 'face'): BrushFace;
/** Stretches the image `repeat` times across the face, keeping its rotation. */
export declare function fitFace(
  brush: Brush,
  face: number,
  size: TextureSize,
  repeat?: readonly [number, number],
): BrushFace;
/** Texture and mapping of `from` on `to`, wrapped around the edge where their planes meet. */
export declare function copyFaceStyle(from: BrushFace, to: BrushFace): BrushFace;
export declare function faceUv(face: BrushFace, point: Point, size: TextureSize): [number, number];

/** Projects along an axis, `repeat` times across `bounds`. Flat bounds give finite UVs. */
export interface PlanarMap {
  axis: Axis;
  bounds: Readonly<Box>;
  offset?: readonly [u: number, v: number];
  repeat?: readonly [u: number, v: number];
}
export declare function planarMapPolygon(polygon: FreePolygon, map: PlanarMap): FreePolygon;
export declare function planarMapPatch(patch: Patch, map: PlanarMap): Patch;
/** Refused for a face that is edge-on to the axis. */
export declare function planarMapFace(
  face: BrushFace,
  map: PlanarMap,
  size: TextureSize,
): BrushFace;
/** In whole images: uv * repeat, turned by degrees, + offset. */
export interface UvChange {
  offset?: readonly [u: number, v: number];
  repeat?: readonly [u: number, v: number];
  rotation?: number;
}
export declare function adjustPolygonUvs(polygon: FreePolygon, change: UvChange): FreePolygon;
export declare function adjustPatchUvs(patch: Patch, change: UvChange): Patch;
/** Mapped as a brush's face in its place would be. Refused if it has no area or crosses itself. */
export declare function createPolygon(
  corners: readonly Point[],
  texture: string,
  size: TextureSize,
): FreePolygon;
