import type { BindGroup, Buffer, Pass, RenderTarget } from '@zfx/render-device';
import type { Texture, TextureBinding } from '@zfx/render-device';
import type { UniformBlock } from '@zfx/render-device/shader';
import { identityOf } from '../identity.js';
import type { Camera } from '../views/camera.js';
import type { EffectRun } from './effect.js';
import { screenProgram, type PostContext, type ScreenProgram } from './post-context.js';
import { buildStageShader, isEffect, stepName, type StagePlan } from './stage-shader.js';

interface Running {
  readonly run: EffectRun;
  readonly offsets: readonly number[];
  readonly textureNames: readonly string[];
}

/** One full-screen draw of a chain. */
export class Stage {
  readonly #context: PostContext;
  readonly #program: ScreenProgram;
  readonly #offsets: UniformBlock['offsets'];
  readonly #values: Float32Array;
  readonly #buffer: Buffer;
  readonly #effects: Running[];
  readonly #textures: Record<string, TextureBinding>;
  #group: BindGroup | undefined;

  constructor(context: PostContext, plan: StagePlan, source: Texture) {
    const { device, sampler } = context;
    const key = [plan.dither, plan.blends, ...plan.steps.map(identityOf)].join();
    this.#context = context;
    this.#program = context.programs.acquire(key, () => {
      const { shader, group } = buildStageShader(plan);
      const blend = plan.blends ? 'premultiplied' : undefined;
      const pipeline = device.createPipeline({ label: shader.label, shader, depth: false, blend });
      return screenProgram(pipeline, group);
    });
    const { offsets, byteLength } = this.#program.group.types.frame as UniformBlock;
    this.#offsets = offsets;
    this.#values = new Float32Array(byteLength / 4);
    this.#buffer = device.createBuffer({ usage: 'uniform', byteLength, retain: false });
    this.#textures = { source: { texture: source, sampler } };
    this.#effects = plan.steps.flatMap((step, i) =>
      isEffect(step)
        ? {
            run: step.start(context, source),
            offsets: Object.keys(step.fields).map((name) => offsets[stepName(i, name)]),
            textureNames: step.textureNames.map((name) => stepName(i, name)),
          }
        : [],
    );
  }

  /** Before the scene's pass, since a write between passes costs WebGPU a command buffer. */
  send(camera: Camera, viewport: ArrayLike<number>): void {
    const values = this.#values;
    const offsets = this.#offsets;
    values.set(viewport, offsets.viewport);
    values[offsets.pixelRatio] = camera.viewpoint.pixelRatio;
    values[offsets.time] = camera.scene.time;
    for (const effect of this.#effects) effect.run.write(values, effect.offsets);
    this.#buffer.write(values);
  }

  /** Outside any pass: runs its effects' own passes. */
  prepare(): void {
    for (const { run } of this.#effects) run.draw?.();
    this.#bind();
  }

  draw(pass: Pass): void {
    pass.setPipeline(this.#program.pipeline);
    pass.setBindGroup(0, this.#group!);
    pass.draw(3);
  }

  compile(target: RenderTarget): Promise<unknown> {
    this.#bind();
    return Promise.all([
      this.#program.pipeline.prepare(target),
      ...this.#effects.map(async ({ run }) => run.compile?.()),
    ]);
  }

  dispose(): void {
    this.#group?.dispose();
    this.#buffer.dispose();
    for (const { run } of this.#effects) run.dispose();
    this.#context.programs.release(this.#program);
  }

  #bind(): void {
    const textures = this.#textures;
    let same = this.#group !== undefined;
    for (const { run, textureNames } of this.#effects) {
      for (let i = 0; i < textureNames.length; i++) {
        const binding = run.texture(i);
        same &&= binding === textures[textureNames[i]];
        textures[textureNames[i]] = binding;
      }
    }
    if (same) return;
    this.#group?.dispose();
    this.#group = this.#context.device.createBindGroup(this.#program.group, {
      frame: { buffer: this.#buffer },
      ...textures,
    });
  }
}
