import type { BindGroup, Buffer, Device, Texture } from '@zfx/render-device';
import { writeColor } from '../color.js';
import { RECORD_SIZE, ROW_SHIFT } from '../scene/layout.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import type { Viewpoint } from '../views/viewpoint.js';
import { LightingBindings } from './lighting-bindings.js';
import { LIST_WIDTH, MAX_DIRECTIONAL_LIGHTS, TEXELS_PER_RECORD, viewGroup } from './view-group.js';

const { view: VIEW, scene: SCENE } = viewGroup.types;

/** Fills group 0 for one camera: its viewpoints, the scene's values, the records and the draw list. */
export class SceneBindings {
  group!: BindGroup;
  readonly lighting: LightingBindings;
  /** What bends models, if the scene has any. Its owner sets it before `upload`. */
  poses: Texture | undefined;
  /** How many shine into the camera's view. Each kind adds its own. */
  lights = 0;
  #boundPoses: Texture | undefined;
  readonly #scene: Scene;
  readonly #device: Device;
  readonly #sceneBuffer: Buffer;
  readonly #sceneValues = new Float32Array(SCENE.byteLength / 4);
  readonly #sceneIntegers = new Int32Array(this.#sceneValues.buffer);
  /** Floats from one viewpoint to the next. */
  readonly #viewStride: number;
  #viewValues: Float32Array;
  #viewsUsed = 0;
  #viewBuffer: Buffer | undefined;
  #records: Texture | undefined;
  #list: Texture | undefined;
  readonly #rows = { y: 0, height: 0 };
  readonly #listed = { width: 0, height: 0 };

  constructor(scene: Scene) {
    const { device } = scene.renderer;
    const { uniformAlignment } = device.limits;
    this.#scene = scene;
    this.#device = device;
    this.lighting = new LightingBindings(scene);
    this.#sceneBuffer = this.#createUniforms(SCENE.byteLength);
    this.#viewStride = (Math.ceil(VIEW.byteLength / uniformAlignment) * uniformAlignment) / 4;
    this.#viewValues = new Float32Array(this.#viewStride);
  }

  /** Forgets the last camera's viewpoints. */
  reset(): void {
    this.#viewsUsed = this.lights = 0;
  }

  /** @returns The dynamic offset at which shaders find it. */
  addViewpoint(viewpoint: Viewpoint): number {
    const at = this.#viewsUsed;
    this.#viewsUsed += this.#viewStride;
    if (this.#viewsUsed > this.#viewValues.length) {
      const grown = new Float32Array(at * 2);
      grown.set(this.#viewValues);
      this.#viewValues = grown;
    }
    const { offsets } = VIEW;
    const out = this.#viewValues;
    out.set(viewpoint.viewProjection, at + offsets.viewProjection);
    out.set(viewpoint.inverseViewProjection, at + offsets.inverseViewProjection);
    out.set(viewpoint.view, at + offsets.view);
    out.set(viewpoint.projection, at + offsets.projection);
    out.set(viewpoint.position, at + offsets.position);
    out.set(viewpoint.forward, at + offsets.forward);
    out.set(viewpoint.viewport, at + offsets.viewport);
    out[at + offsets.orthographic] = viewpoint.projection[15];
    out[at + offsets.exposure] = viewpoint.exposure;
    out[at + offsets.pixelRatio] = viewpoint.pixelRatio;
    return at * 4;
  }

  /** `list` holds whole rows, of which `listed` slots are in use. */
  upload(camera: Camera, list: Uint32Array, listed: number): void {
    this.#fit(list.length / LIST_WIDTH);
    this.#viewBuffer!.write(this.#viewValues, 0, 0, this.#viewsUsed);
    this.#writeSceneValues(camera);
    this.#sceneBuffer.write(this.#sceneValues);
    this.#uploadRecords();
    this.#listed.width = Math.min(listed, LIST_WIDTH);
    this.#listed.height = Math.ceil(listed / LIST_WIDTH);
    if (listed > 0) this.#list!.write(list, this.#listed);
  }

  dispose(): void {
    for (const resource of [
      this.group,
      this.lighting,
      this.#sceneBuffer,
      this.#viewBuffer,
      this.#records,
      this.#list,
    ]) {
      resource?.dispose();
    }
  }

  #createUniforms(byteLength: number): Buffer {
    return this.#device.createBuffer({
      label: 'scene',
      usage: 'uniform',
      byteLength,
      retain: false,
    });
  }

  /** Replaces whatever has become too small. */
  #fit(listRows: number): void {
    const device = this.#device;
    const viewBuffer = this.#viewBuffer;
    const records = this.#records;
    const list = this.#list;
    const { capacity, staleRows } = this.#scene.store;
    if (viewBuffer?.byteLength !== this.#viewValues.byteLength) {
      viewBuffer?.dispose();
      this.#viewBuffer = this.#createUniforms(this.#viewValues.byteLength);
    }
    if (records?.height !== capacity >> ROW_SHIFT) {
      records?.dispose();
      this.#records = device.createTexture({
        label: 'node records',
        width: TEXELS_PER_RECORD << ROW_SHIFT,
        height: capacity >> ROW_SHIFT,
        format: 'rgba32float',
        retain: false,
      });
      staleRows.array.fill(1);
    }
    if (list?.height !== listRows) {
      list?.dispose();
      this.#list = device.createTexture({
        label: 'draw list',
        width: LIST_WIDTH,
        height: listRows,
        format: 'r32uint',
        retain: false,
      });
    }
    const same =
      viewBuffer === this.#viewBuffer && records === this.#records && list === this.#list;
    if (same && this.poses === this.#boundPoses) return;
    this.#boundPoses = this.poses;
    this.group?.dispose();
    this.group = device.createBindGroup(viewGroup, {
      view: { buffer: this.#viewBuffer! },
      scene: { buffer: this.#sceneBuffer },
      records: { texture: this.#records! },
      drawList: { texture: this.#list! },
      poses: { texture: this.poses ?? this.#records! },
    });
  }

  #uploadRecords(): void {
    const rows = this.#rows;
    const { staleRows, records } = this.#scene.store;
    const stale = staleRows.array;
    for (let row = stale.indexOf(1); row >= 0; row = stale.indexOf(1, row)) {
      rows.y = row;
      while (stale[row]) stale[row++] = 0;
      rows.height = row - rows.y;
      this.#records!.write(records.array, rows, (rows.y << ROW_SHIFT) * RECORD_SIZE);
    }
  }

  #writeSceneValues(camera: Camera): void {
    const { ambient, fog, time, directionalLights } = this.#scene;
    const { offsets } = SCENE;
    const out = this.#sceneValues.fill(0);
    out[offsets.time] = time;
    writeColor(out, offsets.ambientSky, ambient.sky, 3, ambient.intensity);
    writeColor(out, offsets.ambientGround, ambient.ground ?? ambient.sky, 3, ambient.intensity);
    if (fog && camera.projection !== '2d') {
      const { color, near = 0, far = Infinity, density = 0 } = fog;
      writeColor(out, offsets.fogColor, color);
      out[offsets.fogRange] = near;
      out[offsets.fogRange + 1] = 1 / Math.max(far - near, 1e-6);
      out[offsets.fogRange + 2] = density;
    }
    let suns = 0;
    for (const light of directionalLights) {
      if (!light.shinesFor(camera.sees)) continue;
      if (suns === MAX_DIRECTIONAL_LIGHTS) {
        light.report(
          'too-many-lights',
          `does not shine: ${MAX_DIRECTIONAL_LIGHTS} directional lights already do`,
        );
        continue;
      }
      if (!light.isBlack) this.lights++;
      light.writeBackward(out, offsets.sunDirections + suns * 4);
      out[offsets.sunDirections + suns * 4 + 3] = light.shadowIndex;
      light.writeRadiance(out, offsets.sunColors + suns++ * 4);
    }
    this.#sceneIntegers[offsets.sunCount] = suns;
  }
}
