import type { Buffer, Texture } from '@zfx/render-device';
import type { Extension } from '../scene/extension.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import {
  LIGHT_SIZE,
  LIGHTS_PER_ROW,
  MASK_LINES,
  MAX_LOCAL_LIGHTS,
  WIDEST_LINE,
} from './cluster-layout.js';
import { clusteredLighting } from './cluster-shader.js';
import { Clusters } from './clusters.js';
import type { LocalLight } from './local.js';

/** A scene's point and spot lights, binned for each camera and sent to its lit shaders. */
export class ClusteredLights implements Extension {
  readonly lighting: Extension['lighting'];
  readonly #scene: Scene;
  readonly #lights: LocalLight[] = [];
  /** Only its start is current: it keeps its length, so that it is never allocated again. */
  readonly #inView: LocalLight[] = [];
  readonly #clusters = new Clusters();
  readonly #records = new Float32Array(MAX_LOCAL_LIGHTS * LIGHT_SIZE);
  readonly #recordTexture: Texture;
  readonly #maskTexture: Texture;
  readonly #slicing: Buffer;
  readonly #recordRegion = { height: 0 };
  readonly #maskRegion = { width: 0 };
  /** Whether the GPU's masks are empty. */
  #dark = true;

  constructor(scene: Scene) {
    const { device } = scene.renderer;
    this.#scene = scene;
    this.#recordTexture = device.createTexture({
      label: 'local lights',
      width: (LIGHTS_PER_ROW * LIGHT_SIZE) / 4,
      height: MAX_LOCAL_LIGHTS / LIGHTS_PER_ROW,
      format: 'rgba32float',
      retain: false,
    });
    this.#maskTexture = device.createTexture({
      label: 'cluster masks',
      width: WIDEST_LINE,
      height: MASK_LINES,
      format: 'r32uint',
      retain: false,
    });
    this.#slicing = device.createBuffer({
      label: 'cluster slicing',
      usage: 'uniform',
      byteLength: this.#clusters.slicing.byteLength,
      retain: false,
    });
    this.lighting = {
      feature: clusteredLighting,
      resources: {
        clusters: { buffer: this.#slicing },
        clusterMasks: { texture: this.#maskTexture },
        localLights: { texture: this.#recordTexture },
      },
    };
  }

  add(light: LocalLight): void {
    light.listIndex = this.#lights.push(light) - 1;
  }

  remove(light: LocalLight): void {
    const last = this.#lights.pop()!;
    if (last === light) return;
    this.#lights[(last.listIndex = light.listIndex)] = last;
  }

  prepare(camera: Camera): void {
    const lights = this.#lights;
    const inView = this.#inView;
    const clusters = this.#clusters;
    const records = this.#records;
    let count = 0;
    for (let i = 0; i < lights.length; i++)
      if (!lights[i].isBlack && lights[i].shinesInto(camera)) inView[count++] = lights[i];
    if (count === 0 && this.#dark) return;
    this.#dark = count === 0;

    const binned = clusters.bin(inView, count, camera.viewpoint);
    this.#scene.bindings.lights += binned;
    if (binned < count) this.#reportCrowd(count);
    for (let i = 0; i < binned; i++) inView[clusters.order[i]].writeRecord(records, i * LIGHT_SIZE);
    this.#recordRegion.height = Math.ceil(binned / LIGHTS_PER_ROW);
    this.#maskRegion.width = clusters.lineWidth;
    this.#recordTexture.write(records, this.#recordRegion);
    this.#maskTexture.write(clusters.masks, this.#maskRegion);
    this.#slicing.write(clusters.slicing);
  }

  dispose(): void {
    this.#recordTexture.dispose();
    this.#maskTexture.dispose();
    this.#slicing.dispose();
  }

  #reportCrowd(count: number): void {
    this.#scene.renderer.report(
      this,
      'too-many-lights',
      `${count} point and spot lights are in view, and only the nearest ${MAX_LOCAL_LIGHTS} shine. Shorten their ranges, or hide some.`,
    );
  }
}
