import type { Pass } from '@zfx/render-device';
import * as mat4 from '@zfx/zfx3d/mat4';
import type { Geometry } from '../geometry/geometry.js';
import { Cache } from '../gpu/cache.js';
import { UniformSlots } from '../post/uniform-slots.js';
import type { Extension } from '../scene/extension.js';
import { ALL_LAYERS, CASTS_SHADOW, RECORD_SIZE } from '../scene/layout.js';
import type { Mesh } from '../scene/mesh.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import { Hull } from './hull.js';
import { LightView } from './light-view.js';
import type { ShadowVolumes } from './shadow-volumes.js';
import { volumeGroup, VolumePipelines, type VolumeStep } from './volume-pipelines.js';
import { Volume } from './volume.js';

/** Frames between looks for volumes that have not been drawn since the last look. */
const SWEEP_FRAMES = 300;

const hasFarPlane = ({ projection, far }: Camera): boolean =>
  projection !== 'perspective' || far < Infinity;

const failStep = (camera: Camera): VolumeStep => (hasFarPlane(camera) ? 'clamped' : 'depth-fail');

/**
 * A front cap lies in its caster's lit faces, and must count as behind them. So the whole volume
 * moves back by a quarter of a pixel's width. A slope bias would move each face by another amount, and
 * leave specks where they then cross a surface at different places.
 */
function pushOf({ projection, viewpoint }: Camera): number {
  const matrix = viewpoint.projection;
  return -matrix[projection === 'perspective' ? 14 : 10] / (2 * matrix[5] * viewpoint.viewport[3]);
}

/** Lines, text and particles take their shape in a shader, so only the GPU knows it. */
const hasTriangles = (geometry: Geometry): boolean =>
  geometry.topology === 'triangles' && !geometry.createGpuCopy;

/** Counts all of a scene's volumes in the stencil, then darkens once. */
export class VolumePass implements Extension {
  readonly #scene: Scene;
  readonly #sources: ShadowVolumes[] = [];
  readonly #hulls = new Cache<Geometry, Hull>();
  readonly #pipelines: VolumePipelines;
  readonly #slots: UniformSlots;
  readonly #view = new LightView();
  readonly #toLocal = new Float64Array(16);
  readonly #localLight = new Float64Array(4);
  /** The first `count` are for the camera being drawn. */
  readonly #listed: Volume[] = [];
  #count = 0;
  #frame = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#pipelines = new VolumePipelines(scene.renderer.device);
    this.#slots = new UniformSlots(scene.renderer.device, volumeGroup);
  }

  add(source: ShadowVolumes): void {
    for (const other of this.#sources) if (other.light === source.light) other.dispose();
    this.#sources.push(source);
  }

  prepare(camera: Camera): void {
    const slots = this.#slots;
    let strength = 0;
    this.#count = 0;
    slots.reset();
    for (const source of this.#sources) {
      if (source.disposed || !(source.strength > 0) || camera.projection === '2d') continue;
      if (!source.light.shinesFor(camera.sees)) continue;
      const before = this.#count;
      this.#collect(source, camera);
      if (this.#count > before) strength = Math.max(strength, source.strength);
    }
    if (this.#count === 0) return;
    if (!camera.drawTarget.depthFormat?.endsWith('stencil8')) {
      camera.report('no-stencil', 'shows no shadow volumes: its target has no stencil buffer');
      this.#count = 0;
    }
    slots.values[volumeGroup.types.volume.offsets.kept] = Math.max(1 - strength, 0);
    slots.upload();
  }

  compile(camera: Camera): Promise<unknown> {
    const steps = ['clear', 'depth-pass', failStep(camera), 'darken'] as const;
    return Promise.all(steps.map((step) => this.#pipelines.get(step).prepare(camera.drawTarget)));
  }

  afterOpaque(pass: Pass, camera: Camera): void {
    if (this.#count === 0) return;
    pass.setStencilReference(0);
    this.#cover(pass, 'clear');
    this.#drawVolumes(pass, 'depth-pass', false);
    this.#drawVolumes(pass, failStep(camera), true);
    this.#cover(pass, 'darken');
  }

  afterFrame(): void {
    const sources = this.#sources;
    const due = ++this.#frame % SWEEP_FRAMES === 0;
    for (let i = sources.length - 1; i >= 0; i--) {
      if (sources[i].disposed) this.#sweep(sources.splice(i, 1)[0], Infinity);
      else if (due) this.#sweep(sources[i], this.#frame - SWEEP_FRAMES);
    }
    this.#hulls.sweep(0);
  }

  dispose(): void {
    for (const source of this.#sources) this.#sweep(source, Infinity);
    this.#hulls.sweep(0);
    this.#pipelines.dispose();
    this.#slots.dispose();
  }

  #collect(source: ShadowVolumes, camera: Camera): void {
    const view = this.#view;
    const slots = this.#slots;
    const { store } = this.#scene;
    const { offsets } = volumeGroup.types.volume;
    view.aim(source.light, camera.viewpoint);
    if (camera.projection !== 'perspective') {
      const seen = store.cull(camera.viewpoint.frustum, camera.sees, 0);
      view.narrowTo(store.boxes.array, store.visible.array, seen);
    }
    const found = store.cull(view.planes, (source.sees ?? camera.sees) & ALL_LAYERS, CASTS_SHADOW);
    for (let i = 0; i < found; i++) {
      const slot = store.visible.array[i];
      const mesh = store.nodes[slot] as Mesh;
      if (!hasTriangles(mesh.geometry) || !view.reaches(store.boxes.array, slot)) continue;
      if (source.filter?.(mesh) === false || !this.#findLocalLight(mesh)) continue;
      const volume = this.#volumeOf(source, mesh);
      const { silhouette } = volume;
      volume.update(this.#localLight, (store.keys.array[slot] & 1) === 1);
      volume.drawnIn = this.#frame;
      volume.depthFail =
        source.method === 'auto' ? view.mayShadowEye() : source.method !== 'depth-pass';
      // In perspective, parallel rays meet in a point, which needs no cap.
      const pointed = view.place[3] === 0 && camera.projection === 'perspective';
      // Depth pass keeps the front cap, for the holes that culling or a cut-out leaves in a caster.
      volume.indexCount = volume.depthFail && !pointed ? silhouette.end : silhouette.frontCapEnd;
      if (volume.indexCount === 0 || volume.gpu.indexCount === 0) continue;

      const at = (volume.valuesAt = slots.add());
      const { values } = slots;
      const records = store.records.array;
      for (let j = 0; j < 12; j++) values[at + offsets.rows + j] = records[slot * RECORD_SIZE + j];
      values.set(view.place, at + offsets.light);
      values[at + offsets.near] = camera.projection === 'perspective' ? camera.near : 0.5;
      values[at + offsets.push] = pushOf(camera);
      values[at + offsets.stretch] = view.stretch();
      this.#listed[this.#count++] = volume;
    }
  }

  /** @returns Whether the mesh's transform can be undone. */
  #findLocalLight(mesh: Mesh): boolean {
    const toLocal = this.#toLocal;
    const localLight = this.#localLight;
    const { place } = this.#view;
    if (!mat4.invert(toLocal, mesh.getWorldMatrix(toLocal))) return false;
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let i = 0; i < 4; i++) sum += toLocal[i * 4 + row] * place[i];
      localLight[row] = sum;
    }
    return true;
  }

  #volumeOf(source: ShadowVolumes, mesh: Mesh): Volume {
    const known = source.volumes.get(mesh);
    const geometry = mesh.posedGeometry;
    return known?.hull.source === geometry ? known : this.#createVolume(source, mesh, geometry);
  }

  #createVolume(source: ShadowVolumes, mesh: Mesh, geometry: Geometry): Volume {
    const hull = this.#hulls.acquire(geometry, () => new Hull(geometry));
    const volume = new Volume(this.#scene.renderer.resources, hull);
    this.#drop(source, mesh);
    source.volumes.set(mesh, volume);
    return volume;
  }

  #drop({ volumes }: ShadowVolumes, mesh: Mesh): void {
    const volume = volumes.get(mesh);
    if (!volume) return;
    volume.dispose();
    this.#hulls.release(volume.hull);
    volumes.delete(mesh);
  }

  /** Drops the volumes that were last drawn before a frame. */
  #sweep(source: ShadowVolumes, frame: number): void {
    source.volumes.forEach((volume, mesh) => {
      if (volume.drawnIn < frame) this.#drop(source, mesh);
    });
    this.#listed.length = 0;
  }

  #cover(pass: Pass, step: VolumeStep): void {
    pass.setPipeline(this.#pipelines.get(step));
    this.#slots.bind(pass, 1, 0);
    pass.draw(3);
  }

  #drawVolumes(pass: Pass, step: VolumeStep, depthFail: boolean): void {
    for (let i = 0; i < this.#count; i++) {
      const volume = this.#listed[i];
      if (volume.depthFail !== depthFail) continue;
      pass.setPipeline(this.#pipelines.get(step));
      this.#slots.bind(pass, 1, volume.valuesAt);
      pass.setVertexBuffer(0, volume.gpu.vertexBuffer);
      pass.setIndexBuffer(volume.gpu.indexBuffer, 'uint32');
      pass.drawIndexed(volume.indexCount, 1, volume.gpu.firstIndex);
    }
  }
}
