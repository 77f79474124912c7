import type { ClearValues, ColorFormat, Pass, RenderTarget } from '@zfx/render-device';
import type { ToneMapping } from '../gpu/pass-kind.js';
import type { Extension } from '../scene/extension.js';
import type { Camera } from '../views/camera.js';
import type { PostEffect } from './effect.js';
import type { Picture, PostContext } from './post-context.js';
import type { PostSettings } from './types.js';
import { isEffect, type StagePlan } from './stage-shader.js';
import { Stage } from './stage.js';

/** An extension that draws over the finished picture. */
export interface Overlay extends Extension {
  afterPost?(pass: Pass, camera: Camera): void;
}

/** A picture that is about to be replaced need not be loaded, which tiled GPUs pay for. */
export const DISCARD: ClearValues = { color: [0, 0, 0, 0], depth: 1, stencil: 0 };
const NO_DEPTH: ClearValues = { depth: 1, stencil: 0 };

const targetOf = (camera: Camera): RenderTarget =>
  camera.target ?? camera.scene.renderer.device.surface;

const ditherOf = (camera: Camera, settings: PostSettings): ColorFormat | undefined =>
  settings.dither ? targetOf(camera).colorFormats[0] : undefined;

/** Joins each step to the one before it, unless it must read the picture around its pixel. */
function planStages(effects: readonly PostEffect[], toneMapping?: ToneMapping): StagePlan[] {
  const plans: StagePlan[] = [{ steps: [] }];
  for (const step of [
    ...effects.filter(({ stage }) => stage === 'light'),
    ...(toneMapping ? [toneMapping] : []),
    ...effects.filter(({ stage }) => stage !== 'light'),
  ]) {
    const { steps } = plans[plans.length - 1];
    if (steps.length > 0 && isEffect(step) && step.readsAround) plans.push({ steps: [step] });
    else steps.push(step);
  }
  return plans;
}

/** One camera's pictures and draws, for one size and one set of effects. */
export class Chain {
  readonly #camera: Camera;
  readonly #settings: PostSettings;
  readonly #effects: readonly PostEffect[];
  readonly #toneMapping: ToneMapping | undefined;
  readonly #sampleCount: number;
  readonly #dither: ColorFormat | undefined;
  readonly #blends: boolean;
  readonly #whole: readonly number[];
  /** What each stage reads. The scene is drawn into the first. */
  readonly #pictures: Picture[];
  readonly #stages: Stage[];

  constructor(context: PostContext, camera: Camera, settings: PostSettings) {
    const [, , width, height] = camera.viewpoint.viewport;
    this.#camera = camera;
    this.#settings = settings;
    this.#effects = settings.effects.filter(({ enabled }) => enabled);
    this.#toneMapping = camera.toneMapping;
    this.#sampleCount = settings.sampleCount;
    this.#dither = ditherOf(camera, settings);
    this.#blends = camera.clear !== 'all';
    this.#whole = [0, 0, width, height];

    const plans = planStages(this.#effects, this.#toneMapping);
    Object.assign(plans[plans.length - 1], { dither: this.#dither, blends: this.#blends });
    const multisampled =
      this.#sampleCount > 1 && context.device.features.multisampleFormats.includes(context.format);
    const first = { depth: 'depth24plus-stencil8', sampleCount: multisampled ? 4 : 1 } as const;
    const pictures = (this.#pictures = [] as Picture[]);
    // After the scene's, two pictures take turns.
    for (let i = 0; i < plans.length; i++) {
      const more = i === 0 ? first : undefined;
      pictures[i] = i > 2 ? pictures[i - 2] : context.createPicture('post', width, height, more);
    }
    this.#stages = plans.map((plan, i) => new Stage(context, plan, pictures[i].texture));
  }

  get sceneTarget(): RenderTarget {
    return this.#pictures[0].target;
  }

  /** Whether its camera could still draw with it. */
  get wanted(): boolean {
    return !this.#camera.disposed && this.#camera.post === (this.#settings as object);
  }

  /** Whether nothing that it was made for has changed. */
  fits(settings: PostSettings): boolean {
    const camera = this.#camera;
    const whole = this.#whole;
    const { viewport } = camera.viewpoint;
    let count = 0;
    for (const effect of settings.effects) {
      if (effect.enabled && effect !== this.#effects[count++]) return false;
    }
    return (
      settings === this.#settings &&
      count === this.#effects.length &&
      viewport[2] === whole[2] &&
      viewport[3] === whole[3] &&
      camera.toneMapping === this.#toneMapping &&
      settings.sampleCount === this.#sampleCount &&
      ditherOf(camera, settings) === this.#dither &&
      (camera.clear !== 'all') === this.#blends
    );
  }

  send(): void {
    const camera = this.#camera;
    const stages = this.#stages;
    for (let i = 0; i < stages.length; i++)
      stages[i].send(camera, i < stages.length - 1 ? this.#whole : camera.viewpoint.viewport);
  }

  draw(target: RenderTarget): void {
    const camera = this.#camera;
    const stages = this.#stages;
    const whole = this.#whole;
    const { device } = camera.scene.renderer;
    const { viewport } = camera.viewpoint;
    const last = stages.length - 1;
    for (let i = 0; i < last; i++) {
      stages[i].prepare();
      const pass = device.beginPass(this.#pictures[i + 1].target, DISCARD);
      stages[i].draw(pass);
      pass.end();
    }

    stages[last].prepare();
    const replaces = !this.#blends && whole[2] === target.width && whole[3] === target.height;
    const pass = device.beginPass(target, replaces ? DISCARD : undefined);
    try {
      pass.setViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
      pass.setScissor(viewport[0], viewport[1], viewport[2], viewport[3]);
      if (!replaces && camera.clear !== 'none') pass.clear(NO_DEPTH);
      stages[last].draw(pass);
      for (const overlay of camera.scene.extensions as Overlay[]) overlay.afterPost?.(pass, camera);
    } finally {
      pass.end();
    }
  }

  compile(target: RenderTarget): Promise<unknown> {
    return Promise.all(
      this.#stages.map((stage, i) => stage.compile(this.#pictures[i + 1]?.target ?? target)),
    );
  }

  dispose(): void {
    for (const stage of this.#stages) stage.dispose();
    for (const picture of this.#pictures) picture.dispose();
  }
}
