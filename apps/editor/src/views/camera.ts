import type { MapPoint } from '@zfx/level';
import { MAX_COORDINATE, type Box } from '@zfx/level/geometry';
import { vec3 } from '@zfx/zfx3d';
import { along, boxCentre, normalize } from '../geometry/vectors.js';
import type { Point, Ray, ViewId } from './types.js';
import { between, cornerOf } from './vectors.js';

/** Radians from top to bottom. */
export const FIELD_OF_VIEW = 1.1;
/** Map units. */
export const NEAR = 3;
/** Map units from the origin to an orthographic eye: before all that a level may hold. */
export const ORTHOGRAPHIC_REACH = MAX_COORDINATE;

const TANGENT = Math.tan(FIELD_OF_VIEW / 2);
/** Just short of straight up, where a heading would mean nothing. */
const MAX_PITCH = Math.PI / 2 - 1e-3;
/** Map units to the pixel. */
const ZOOM_RANGE = [1 / 64, 2048] as const;
/** The share of a view that a framed box fills. */
const FRAMED_SHARE = 0.85;
/** Map units. A smaller thing is framed with its surroundings. */
const LEAST_FRAMED = 192;

const FLAT_AXES = {
  top: { axis: 2, right: [1, 0, 0], up: [0, 1, 0], forward: [0, 0, -1] },
  front: { axis: 1, right: [1, 0, 0], up: [0, 0, 1], forward: [0, 1, 0] },
  side: { axis: 0, right: [0, 1, 0], up: [0, 0, 1], forward: [-1, 0, 0] },
} as const;

/** Where a view looks from, and how its pixels meet the map. It knows nothing of the page. */
export class ViewCamera {
  readonly id: ViewId;
  readonly axis: 0 | 1 | 2 | undefined;
  width = 1;
  height = 1;
  eye: Point = [0, 0, 0];
  forward: Point = [0, 1, 0];
  right: Point = [1, 0, 0];
  up: Point = [0, 0, 1];
  /** Map units to the pixel, without perspective. */
  zoom = 2;

  constructor(id: ViewId) {
    this.id = id;
    if (id === 'perspective') {
      this.place([-300, -460, 340], [300, 460, -310]);
    } else {
      ({ axis: this.axis, right: this.right, up: this.up, forward: this.forward } = FLAT_AXES[id]);
      this.centreOn([0, 0, 0]);
    }
  }

  ray(x: number, y: number): Ray {
    const scale = this.#pixelSize(1);
    const across = along([0, 0, 0], this.right, (x - this.width / 2) * scale);
    const offset = along(across, this.up, (this.height / 2 - y) * scale);
    return this.axis === undefined
      ? { origin: this.eye, direction: normalize(along(offset, this.forward, 1)) }
      : { origin: along(this.eye, offset, 1), direction: this.forward };
  }

  /** How far a point is ahead of the eye. */
  depthOf(point: Point): number {
    return this.#measure(point, this.forward);
  }

  project(point: Point): [x: number, y: number] | undefined {
    const depth = this.depthOf(point);
    if (this.axis === undefined && !(depth > 0)) return undefined;
    const size = this.#pixelSize(depth);
    return [
      this.width / 2 + this.#measure(point, this.right) / size,
      this.height / 2 - this.#measure(point, this.up) / size,
    ];
  }

  unitsPerPixel(at: Point): number {
    return this.#pixelSize(Math.max(NEAR, this.depthOf(at)));
  }

  place(eye: Point, forward: Point): void {
    this.eye = [...eye];
    this.#aim(Math.atan2(forward[1], forward[0]), Math.asin(normalize(forward)[2]));
  }

  /** Radians to the left, and up. */
  turn(yaw: number, pitch: number): void {
    const [x, y, z] = this.forward;
    this.#aim(Math.atan2(y, x) + yaw, Math.asin(z) + pitch);
  }

  /** Turns about a point, which keeps its place on the screen. */
  orbit(pivot: Point, yaw: number, pitch: number): void {
    const axes = (): Point[] => [this.right, this.up, this.forward];
    const offsets = axes().map((axis) => this.#measure(pivot, axis));
    this.turn(yaw, pitch);
    this.eye = axes().reduce((eye, axis, i) => along(eye, axis, -offsets[i]), pivot);
  }

  move(direction: Point, distance: number): void {
    this.eye = along(this.eye, direction, distance);
  }

  /** Slides so that a point follows the pointer by so many pixels. */
  pan(held: Point, dx: number, dy: number): void {
    const size = this.unitsPerPixel(held);
    this.move(this.right, -dx * size);
    this.move(this.up, dy * size);
  }

  /** Keeps what is under a pixel in its place. Without perspective only. */
  zoomAt(x: number, y: number, factor: number): void {
    const before = this.ray(x, y).origin;
    this.#setZoom(this.zoom / factor);
    this.move(between(this.ray(x, y).origin, before), 1);
  }

  centreOn(point: Point): void {
    this.eye = along(point, this.forward, -ORTHOGRAPHIC_REACH - vec3.dot(point, this.forward));
  }

  /** Shows all of a box, without turning. */
  frame(box: Readonly<Box>): void {
    const centre = boxCentre(box);
    const halfWidth = (this.width / 2) * FRAMED_SHARE;
    const halfHeight = (this.height / 2) * FRAMED_SHARE;
    let distance = 0;
    let zoom = LEAST_FRAMED / 2 / Math.min(halfWidth, halfHeight);
    for (let corner = 0; corner < 8; corner++) {
      const offset = between(centre, cornerOf(box, corner));
      const size = Math.max(
        Math.abs(vec3.dot(offset, this.right)) / halfWidth,
        Math.abs(vec3.dot(offset, this.up)) / halfHeight,
      );
      zoom = Math.max(zoom, size);
      distance = Math.max(distance, size / this.#pixelSize(1) - vec3.dot(offset, this.forward));
    }
    if (this.axis === undefined) {
      this.eye = along(centre, this.forward, -Math.max(LEAST_FRAMED, distance));
    } else {
      this.#setZoom(zoom);
      this.centreOn(centre);
    }
  }

  #setZoom(zoom: number): void {
    this.zoom = Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], zoom));
  }

  #pixelSize(depth: number): number {
    return this.axis === undefined ? (2 * TANGENT * depth) / this.height : this.zoom;
  }

  #measure(point: Point, axis: Point): number {
    const { eye } = this;
    return (
      (point[0] - eye[0]) * axis[0] + (point[1] - eye[1]) * axis[1] + (point[2] - eye[2]) * axis[2]
    );
  }

  #aim(yaw: number, anyPitch: number): void {
    const pitch = Math.min(MAX_PITCH, Math.max(-MAX_PITCH, anyPitch));
    const level = Math.cos(pitch);
    this.forward = [Math.cos(yaw) * level, Math.sin(yaw) * level, Math.sin(pitch)];
    this.right = [Math.sin(yaw), -Math.cos(yaw), 0];
    this.up = vec3.cross([0, 0, 0], this.right, this.forward) as MapPoint;
  }
}
