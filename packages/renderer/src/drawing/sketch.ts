import type { ReadonlyMat4, ReadonlyVec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';
import { WHITE, type Color } from '../color.js';
import type { Material } from '../materials/material.js';
import type { Mesh } from '../scene/mesh.js';
import type { SceneNode } from '../scene/node.js';
import type { Camera } from '../views/camera.js';
import * as shapes from './debug-shapes.js';
import { FrameNode, type FrameNodeOptions } from './frame-node.js';
import { createLineMaterial, LINE_FORMAT, writeLine } from './line-material.js';
import { alphaOf, Palette } from './palette.js';
import { createPointMaterial, POINT_FORMAT, writePoint } from './point-material.js';
import type { QuadFormat } from './quad-geometry.js';
import { QuadMesh } from './quad-mesh.js';
import { orderOf, type StrokeOptions } from './stroke.js';

export interface SketchOptions extends FrameNodeOptions, StrokeOptions {
  /** Of lines, in CSS pixels. Default 1. */
  readonly width?: number;
}

const from = /* @__PURE__ */ vec3.create();
const to = /* @__PURE__ */ vec3.create();

/** Lines, points and debug shapes, given call by call in the node's own space. */
export class Sketch extends FrameNode {
  /** Of the lines that follow, in CSS pixels. */
  width: number;
  readonly #palette = new Palette();
  /** Opaque lines, translucent lines, opaque points and translucent points. */
  readonly #layers: readonly QuadMesh[];

  /** @internal */
  constructor(parent: SceneNode, options: SketchOptions) {
    super(parent, { ...options, order: orderOf(options) });
    this.width = options.width ?? 1;
    const { depthTest, blend, fog } = options;
    const look = { depthTest, blend, fog };
    const layer = (format: QuadFormat, material: Material): QuadMesh =>
      new QuadMesh(this, { material, cullMargin: Infinity, visible: false }, format, true).setData(
        1,
      );
    this.#layers = [
      layer(LINE_FORMAT, createLineMaterial(look, false)),
      layer(LINE_FORMAT, createLineMaterial(look, true)),
      layer(POINT_FORMAT, createPointMaterial(look, false)),
      layer(POINT_FORMAT, createPointMaterial(look, true)),
    ];
  }

  /** Its colour may change on the way, to `toColor`. */
  line(from: ReadonlyVec3, to: ReadonlyVec3, color: Color = WHITE, toColor: Color = color): this {
    if (!this.#accepts(from[0] + from[1] + from[2] + to[0] + to[1] + to[2])) return this;
    const first = this.#palette.read(color);
    const last = toColor === color ? first : this.#palette.read(toColor);
    const { quads } = this.#layers[alphaOf(first) < 1 || alphaOf(last) < 1 ? 1 : 0];
    writeLine(quads, from, to, first, last, this.width);
    return this;
  }

  /** Joins positions, given as x, y, z, in pairs. */
  lines(positions: ArrayLike<number>, color?: Color): this {
    return this.#join(positions, 6, color);
  }

  /** Joins each position, given as x, y, z, to the next. */
  strip(positions: ArrayLike<number>, color?: Color): this {
    return this.#join(positions, 3, color);
  }

  /** A disc, `size` CSS pixels across. */
  point(position: ReadonlyVec3, color: Color = WHITE, size = 6): this {
    if (!this.#accepts(position[0] + position[1] + position[2])) return this;
    const channels = this.#palette.read(color);
    writePoint(this.#layers[alphaOf(channels) < 1 ? 3 : 2].quads, position, channels, size);
    return this;
  }

  /** The box between two corners, moved by `transform` if there is one. */
  box(min: ReadonlyVec3, max: ReadonlyVec3, color?: Color, transform?: ReadonlyMat4): this {
    shapes.box(this, min, max, color, transform);
    return this;
  }

  circle(center: ReadonlyVec3, normal: ReadonlyVec3, radius: number, color?: Color): this {
    shapes.circle(this, center, normal, radius, color);
    return this;
  }

  /** As three circles. */
  sphere(center: ReadonlyVec3, radius: number, color?: Color): this {
    for (const axis of shapes.AXES) shapes.circle(this, center, axis, radius, color);
    return this;
  }

  arrow(from: ReadonlyVec3, to: ReadonlyVec3, color?: Color): this {
    shapes.arrow(this, from, to, color);
    return this;
  }

  /** A node's or a matrix's X in red, Y in green and Z in blue. By default, the sketch's own. */
  axes(of?: SceneNode | ReadonlyMat4, length = 1): this {
    shapes.axes(this, of, length);
    return this;
  }

  /** A square of `cells` by `cells` on the XZ plane, about the origin. */
  grid(size = 10, cells = 10, color?: Color): this {
    shapes.grid(this, size, cells, color);
    return this;
  }

  /** What a camera sees, cut off `reach` metres from it. */
  frustum(camera: Camera, color?: Color, reach = 100): this {
    shapes.frustum(this, camera, color, reach);
    return this;
  }

  /** The box of a mesh's geometry in its present pose, turned with the mesh. */
  bounds(mesh: Mesh, color?: Color): this {
    shapes.bounds(this, mesh, color);
    return this;
  }

  /** A mesh's normals at its vertices, or at its faces if the vertices have none. */
  normals(mesh: Mesh, length = 0.1, color?: Color): this {
    shapes.normals(this, mesh, length, color);
    return this;
  }

  override clear(): this {
    for (const { quads } of this.#layers) quads.clear();
    return this;
  }

  /** @internal */
  override commit(): void {
    for (const layer of this.#layers) {
      const { quads } = layer;
      quads.commit();
      quads.setBounds(quads.box);
      // An empty layer is hidden, so that it does not part blended meshes that could share a draw.
      const visible = quads.count > 0;
      if (layer.style.visible !== visible) layer.setStyle({ visible });
    }
  }

  #join(positions: ArrayLike<number>, step: number, color: Color | undefined): this {
    for (let at = 0; at + 6 <= positions.length; at += step)
      this.line(vec3.fromArray(from, positions, at), vec3.fromArray(to, positions, at + 3), color);
    return this;
  }

  /** `sum` is that of some coordinates, and so is finite if they all are. */
  #accepts(sum: number): boolean {
    if (Number.isFinite(sum)) return this.usable();
    this.report('bad-geometry', 'left out a line or point with NaN or infinity in it');
    return false;
  }
}

/**
 * Draws debug lines and shapes in its own space. What it is given lasts for one `renderer.render`,
 * or with `keep` until `clear`.
 */
export function createSketch(parent: SceneNode, options: SketchOptions = {}): Sketch {
  return new Sketch(parent, options);
}
