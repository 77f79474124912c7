import { ZfxError, type Logger } from '@zfx/core';
import type { Device, RenderTarget } from '@zfx/render-device';
import { createHeap, type Heap } from '@zfx/zfx3d';
import { tell } from './faults.js';
import { GpuResources } from './gpu/resources.js';
import type { Scene } from './scene/scene.js';
import type { Camera } from './views/camera.js';
import { drawCamera, prepareCamera } from './views/draw-camera.js';

export interface RendererOptions {
  /** Where transforms live. By default the renderer makes a heap of its own. */
  readonly heap?: Heap;
  /**
   * Hears, once each, of the faults that a frame works around, and of the device's. Without it or a
   * `log`, the console does.
   */
  readonly onError?: (error: ZfxError) => void;
  /** Hears of the renderer's own faults too. The device takes a `log` for its own. */
  readonly log?: Logger;
}

/** Of the last frame, with its shadows and post-processing. */
export interface RenderStats {
  /** All frames so far. */
  readonly frames: number;
  readonly draws: number;
  readonly vertices: number;
  readonly triangles: number;
  /** Meshes that the cameras saw. */
  readonly meshes: number;
  /** Lights that shone into their views. A black one, which can only cast shadows, is not counted. */
  readonly lights: number;
}

/** How long a GPU copy outlives its last user: five seconds at 60 frames a second. */
const IDLE_FRAMES = 300;
const BLANK = { color: [0, 0, 0, 1], depth: 1, stencil: 0 };

/** Draws scenes on a device. */
export class Renderer {
  readonly device: Device;
  readonly heap: Heap;
  /** @internal */
  readonly resources: GpuResources;
  /** @internal */
  readonly scenes: Set<Scene> = new Set();
  readonly #counts = { frames: 0, draws: 0, vertices: 0, triangles: 0, meshes: 0, lights: 0 };
  readonly #options: RendererOptions;
  readonly #reported = new WeakMap<object, string[]>();
  readonly #cleanUps: (() => void)[];
  /** The frame in which each target was last drawn to. */
  readonly #drawnIn = new WeakMap<RenderTarget, number>();

  /** @internal */
  constructor(device: Device, options: RendererOptions) {
    const { heap, onError } = (this.#options = options);
    this.device = device;
    this.heap = heap ?? createHeap();
    this.resources = new GpuResources(device, this.report.bind(this));
    this.#cleanUps = [device.on('restored', () => this.#sendAgain())];
    if (onError) this.#cleanUps.push(device.on('error', onError));
    if (!heap) this.#cleanUps.push(() => this.heap.dispose());
  }

  get stats(): RenderStats {
    return this.#counts;
  }

  /** Draws and presents one frame. Several cameras draw in order, each to its target and viewport. */
  render(cameras: Camera | readonly Camera[]): void {
    const { device } = this;
    const counts = this.#counts;
    counts.meshes = counts.lights = 0;
    device.beginFrame();
    try {
      if ('scene' in cameras) this.#draw(cameras);
      else for (const camera of cameras) this.#draw(camera);
    } finally {
      counts.frames++;
      counts.draws = device.stats.draws;
      counts.vertices = device.stats.vertices;
      counts.triangles = device.stats.triangles;
      device.endFrame();
    }
    for (const { extensions } of this.scenes)
      for (const extension of extensions) extension.afterFrame?.();
    this.resources.sweep(IDLE_FRAMES);
  }

  /**
   * Sends every geometry and texture of a camera's scene, and compiles every shader in the
   * background, so that no frame stalls on one. Call it once the scene has its kinds of light.
   * Rejects with the material's label and the compiler's words if a shader is broken.
   */
  async prepare(camera: Camera): Promise<void> {
    const { scene, post } = camera;
    const target = camera.target ?? this.device.surface;
    const kind = prepareCamera(camera, target);
    if (!kind) return;
    await Promise.all([
      scene.drawList.compile(kind, camera.drawTarget, camera.viewpoint.mirrored, camera),
      post?.compile(camera, target),
      ...scene.extensions.map(async (extension) => extension.compile?.(camera)),
    ]);
  }

  /** Disposes its scenes too. The device stays yours. */
  dispose(): void {
    for (const scene of this.scenes) scene.dispose();
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  /** @internal Tells the app of a fault, once for each subject and code. */
  report(subject: object, code: string, message: string, cause?: unknown): void {
    const codes = this.#reported.get(subject) ?? [];
    if (codes.includes(code)) return;
    this.#reported.set(subject, [...codes, code]);
    tell(
      this.#options,
      new ZfxError(
        `renderer/${code}`,
        cause instanceof Error ? `${message} ${cause.message}` : message,
        { cause },
      ),
    );
  }

  #draw(camera: Camera): void {
    for (const extension of camera.scene.extensions) extension.drawFirst?.(camera);
    const target = camera.target ?? this.device.surface;
    const kind = prepareCamera(camera, target);
    if (!kind) return;
    const { viewport } = camera.viewpoint;
    const covers =
      camera.clear === 'all' && viewport[2] === target.width && viewport[3] === target.height;
    // A canvas does not keep its picture from frame to frame, as a texture does.
    if (!covers && 'canvas' in target && this.#drawnIn.get(target) !== this.#counts.frames) {
      this.device.beginPass(target, BLANK).end();
    }
    this.#drawnIn.set(target, this.#counts.frames);
    drawCamera(camera, target, kind);
    this.#counts.meshes += camera.span.meshes;
    this.#counts.lights += camera.scene.bindings.lights;
  }

  #sendAgain(): void {
    this.resources.sendAgain();
    for (const scene of this.scenes) scene.store.staleRows.array.fill(1);
  }
}

/**
 * One renderer draws any number of scenes, to any of the device's canvases. Disposing of it
 * disposes of its scenes, and leaves the device and a `heap` that you gave.
 */
export function createRenderer(device: Device, options: RendererOptions = {}): Renderer {
  return new Renderer(device, options);
}
