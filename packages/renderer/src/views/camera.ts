import type { RenderTarget, Surface } from '@zfx/render-device';
import * as mat4 from '@zfx/zfx3d/mat4';
import type { Color } from '../color.js';
import type { ToneMapping } from '../gpu/pass-kind.js';
import type { PostProcess } from '../post/types.js';
import { Span } from '../queue/draw-list.js';
import type { Mesh } from '../scene/mesh.js';
import { SceneNode, type NodeOptions } from '../scene/node.js';
import type { ShadeMode } from '../scene/style.js';
import { Viewpoint } from './viewpoint.js';

/** Each can be changed at any time, by assigning to it. */
export interface CameraSettings {
  /** `2d` counts CSS pixels from the viewport's top left, and sees `far` both ways along Z. */
  projection: 'perspective' | 'orthographic' | '2d';
  /** Vertical, in radians. Default 1. */
  fov: number;
  /** Metres that an orthographic camera sees from top to bottom. Default 10. */
  height: number;
  /** Default 0.1. */
  near: number;
  /** Default `Infinity`, which without perspective stands for 1,000. */
  far: number;
  /** x, y, width and height as shares of the target, from its top left. Default all of it. */
  viewport: readonly [number, number, number, number];
  /** Defaults to the device's own surface. */
  target: RenderTarget | undefined;
  /** What is cleared in the viewport first. `depth` draws over an earlier camera. Default `all`. */
  clear: 'all' | 'depth' | 'none';
  /** Replaces the scene's background colour. */
  background: Color | undefined;
  /** The layers that it sees. Default 1. */
  sees: number;
  /** Shows every mesh this way, in this camera only. */
  shadeMode: ShadeMode | undefined;
  /** Multiplies light before tone mapping. Default 1. */
  exposure: number;
  /** Without one, light above 1 is cut off. */
  toneMapping: ToneMapping | undefined;
  post: PostProcess | undefined;
  /**
   * Reorders or thins out the visible meshes, in place. They arrive in the usual order: opaque ones
   * by shader and texture, then blended ones far to near. Equal neighbours still share a draw.
   */
  sort: ((meshes: Mesh[]) => void) | undefined;
}

/** The settings are also properties of the camera, which may be assigned at any time. */
export interface CameraOptions extends Omit<NodeOptions, 'shadeMode'>, Partial<CameraSettings> {}

const FLAT_FAR = 1000;
const cameraToWorld = /* @__PURE__ */ new Float64Array(16);

/** Looks along its node's -Z. The aspect ratio follows its viewport. */
export class Camera extends SceneNode implements CameraSettings {
  projection: CameraSettings['projection'];
  fov: number;
  height: number;
  near: number;
  far: number;
  viewport: CameraSettings['viewport'];
  target: RenderTarget | undefined;
  clear: CameraSettings['clear'];
  background: Color | undefined;
  sees: number;
  shadeMode: ShadeMode | undefined;
  exposure: number;
  toneMapping: ToneMapping | undefined;
  post: PostProcess | undefined;
  sort: CameraSettings['sort'];
  /** @internal While it draws, its viewport is in `drawTarget`. */
  readonly viewpoint: Viewpoint = new Viewpoint();
  /** @internal Where the scene is being drawn: its target, or its post-processing's. */
  drawTarget!: RenderTarget;
  /** @internal The part of its viewport that it draws, if not all. */
  declare scissor?: Float64Array;
  /** @internal */
  readonly span: Span = new Span();

  /** @internal */
  constructor(parent: SceneNode, options: CameraOptions) {
    super(parent, { ...options, shadeMode: undefined });
    this.projection = options.projection ?? 'perspective';
    this.fov = options.fov ?? 1;
    this.height = options.height ?? 10;
    this.near = options.near ?? 0.1;
    this.far = options.far ?? Infinity;
    this.viewport = options.viewport ?? [0, 0, 1, 1];
    this.target = options.target;
    this.clear = options.clear ?? 'all';
    this.background = options.background;
    this.sees = options.sees ?? 1;
    this.shadeMode = options.shadeMode;
    this.exposure = options.exposure ?? 1;
    this.toneMapping = options.toneMapping;
    this.post = options.post;
    this.sort = options.sort;
  }

  /**
   * Its matrices, frustum and viewport as of now. The same object is returned each time.
   * @returns Nothing if it cannot see, which is reported with the cause.
   */
  getViewpoint(): Viewpoint | undefined {
    if (!this.usable()) return undefined;
    const { viewpoint } = this;
    const target = this.target ?? this.scene.renderer.device.surface;
    const { viewport } = viewpoint;
    for (let axis = 0; axis < 2; axis++) {
      // Edges are rounded, not sizes, so that neighbouring viewports leave no gap.
      const size = axis === 0 ? target.width : target.height;
      viewport[axis] = Math.round(Math.max(0, this.viewport[axis]) * size);
      viewport[axis + 2] =
        Math.round(Math.min(1, this.viewport[axis] + this.viewport[axis + 2]) * size) -
        viewport[axis];
    }
    const { pixelRatio = 1, empty } = target as Partial<Surface>;
    viewpoint.pixelRatio = pixelRatio;
    if (target.disposed) this.report('disposed', 'draws nothing: its target is disposed');
    else if (empty || !(viewport[2] > 0 && viewport[3] > 0)) {
      const what = empty ? 'canvas' : 'viewport';
      this.report('empty-view', `draws nothing: its ${what} has no width or no height`);
    } else if (
      this.#project(viewport[2], viewport[3]) &&
      viewpoint.place(this.getWorldMatrix(cameraToWorld))
    ) {
      return viewpoint;
    } else {
      this.report(
        'bad-camera',
        'draws nothing: it needs near below far, near above 0 with perspective, a field of view below pi, and a finite transform with no zero scale',
      );
    }
    return undefined;
  }

  #project(width: number, height: number): boolean {
    const { projection: out, pixelRatio } = this.viewpoint;
    const { near, fov } = this;
    if (this.projection === 'perspective') {
      if (!(near > 0 && near < this.far && fov > 0 && fov < Math.PI)) return false;
      mat4.perspective(out, fov, width / height, near, this.far);
      return true;
    }
    const far = this.far === Infinity ? FLAT_FAR : this.far;
    const top = this.height / 2;
    const right = (top * width) / height;
    if (!(near < far && far > 0 && top > 0 && top < Infinity)) return false;
    if (this.projection === '2d')
      mat4.ortho(out, 0, width / pixelRatio, height / pixelRatio, 0, -far, far);
    else mat4.ortho(out, -right, right, -top, top, near, far);
    return true;
  }
}

/**
 * A node that looks along its own -Z, by default with a perspective of 1 radian from top to bottom.
 * The aspect ratio follows its viewport. Pass it to `renderer.render`.
 */
export function createCamera(parent: SceneNode, options: CameraOptions = {}): Camera {
  return new Camera(parent, options);
}
