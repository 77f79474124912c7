import { signal } from '@preact/signals';
import { messageOf, ZfxError } from '@zfx/core';
import type { MatchView } from '@zfx/deathmatch-rules';
import { createDevice } from '@zfx/render-device';
import { createBloom, createPostProcess, createRenderer, type Renderer } from '@zfx/renderer';
import { loadEffectModels, type EffectModels } from '../effects/index.js';
import type { BackendName } from '../game-types.js';
import type { Settings } from '../settings/index.js';
import { Governor } from './governor.js';
import { Picture, type PlayedLevel } from './picture.js';
import { lookOf, verticalField, type Look } from './quality.js';

/** Best first. Only one that is tried is downloaded. */
const BACKENDS = [
  { name: 'webgpu', load: () => import('@zfx/render-webgpu') },
  { name: 'webgl2', load: () => import('@zfx/render-webgl2') },
] as const;
/** Rows of pixels. With fewer, a rival across a hall could not be made out. */
const MIN_HEIGHT = 180;
const MIN_SCALE = 0.05;

/** The canvas and its GPU, which outlive every match. It holds the newest picture. */
export class Stage {
  readonly canvas = document.createElement('canvas');
  readonly backend = signal<BackendName | undefined>(undefined);
  readonly isLost = signal(false);
  /** Rejects with a `ZfxError` if there is no GPU to be had. */
  readonly ready: Promise<void>;
  renderer: Renderer | undefined;
  governor = new Governor();
  /** The share of the full width that was last drawn. */
  scale = 1;
  /** Whether the canvas has lost its picture since it was drawn, or should look different. */
  isStale = true;
  readonly #settings: Settings;
  readonly #post = createPostProcess({ effects: [createBloom()] });
  readonly #cleanUps: (() => void)[] = [];
  #models!: EffectModels;
  #kept: Picture | undefined;
  #width = 0;
  #height = 0;

  constructor(container: HTMLElement, settings: Settings, backend: BackendName | undefined) {
    const { canvas } = this;
    this.#settings = settings;
    canvas.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;touch-action:none';
    container.prepend(canvas);
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(canvas);
    const spoil = (): void => void (this.isStale = true);
    this.#cleanUps.push(
      () => observer.disconnect(),
      settings.quality.subscribe(() => (this.governor = new Governor(this.isSoftware))),
      settings.quality.subscribe(spoil),
      settings.fov.subscribe(spoil),
      settings.resolution.subscribe(spoil),
    );
    this.ready = this.#start(backend ?? settings.backend.peek());
  }

  get isSoftware(): boolean {
    return this.renderer?.device.adapter.software ?? false;
  }

  /** For a caller who has just shown the canvas, and cannot wait to be told its size. */
  measure(): void {
    this.#width = this.canvas.clientWidth;
    this.#height = this.canvas.clientHeight;
    this.isStale = true;
  }

  /** Resolves when its shaders are compiled. Give it to `keep`, or dispose of it. */
  async prepare(level: PlayedLevel): Promise<Picture> {
    await this.ready;
    const picture = new Picture(this.renderer!, this.#models, level);
    try {
      this.#dress(picture, this.#look());
      await this.renderer!.prepare(picture.camera);
      return picture;
    } catch (error) {
      picture.dispose();
      throw error;
    }
  }

  /** The picture before lives until now, so that what the two share is never built twice. */
  keep(picture: Picture): void {
    this.#kept?.dispose();
    this.#kept = picture;
    this.isStale = true;
    this.governor.restart();
  }

  /** @param isStill Whether there is time for every pixel. */
  draw(picture: Picture, view: MatchView, seconds: number, isStill: boolean): void {
    if (this.#width === 0 || this.#height === 0) return;
    const look = this.#look();
    this.#fit(look, isStill);
    this.#dress(picture, look);
    picture.update(view, seconds);
    this.renderer!.render(picture.camera);
    this.isStale = false;
  }

  dispose(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
    this.#kept?.dispose();
    this.#kept = undefined;
    this.renderer?.dispose();
    this.renderer?.device.dispose();
    this.canvas.remove();
  }

  async #start(prefer: BackendName | 'auto'): Promise<void> {
    const device = await createDevice({
      canvas: this.canvas,
      backends: BACKENDS,
      prefer: prefer === 'auto' ? undefined : prefer,
      powerPreference: 'high-performance',
      sampleCount: 1,
      autoResize: false,
    }).catch((cause: unknown) => {
      const advice = 'switch on hardware acceleration in the browser, or try a recent one';
      const message = `the game needs WebGPU or WebGL2; ${advice}. ${messageOf(cause)}`;
      throw new ZfxError('deathmatch/no-gpu', message, { cause });
    });
    device.on('lost', () => (this.isLost.value = true));
    device.on('restored', () => {
      this.isLost.value = false;
      this.isStale = true;
    });
    this.renderer = createRenderer(device);
    this.governor = new Governor(this.isSoftware);
    this.#models = await loadEffectModels(this.renderer);
    this.backend.value = device.adapter.backend as BackendName;
  }

  #look(): Look {
    const drop = this.#settings.resolution.peek() > 0 ? 0 : this.governor.effort.drop;
    return lookOf(this.#settings.quality.peek(), drop);
  }

  #dress(picture: Picture, look: Look): void {
    const { camera } = picture;
    const settings = this.#settings;
    this.#post.sampleCount = look.sampleCount;
    camera.post = look.bloom ? this.#post : undefined;
    camera.fov = verticalField(settings.fov.peek(), this.#width / this.#height || 1);
    picture.effects.motion = settings.viewMotion.peek() ? 1 : 0;
    picture.setLook(look);
  }

  #fit(look: Look, isStill: boolean): void {
    const { canvas } = this;
    const { maxTextureSize } = this.renderer!.device.limits;
    const most = maxTextureSize / Math.max(this.#width, this.#height);
    const ratio = Math.min(devicePixelRatio, look.pixelRatio, most);
    const least = Math.min(1, MIN_HEIGHT / (this.#height * ratio));
    const fixed = this.#settings.resolution.peek();
    const automatic = isStill ? 1 : Math.max(least, this.governor.effort.scale);
    const scale = (this.scale = fixed > 0 ? Math.max(fixed, MIN_SCALE) : automatic);
    const width = Math.round(this.#width * ratio * scale) || 1;
    const height = Math.round(this.#height * ratio * scale) || 1;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }
}
