import { ZfxError } from '@zfx/core';
import type { RenderTarget } from '@zfx/render-device';
import type { ToneMapping } from '../gpu/pass-kind.js';
import type { Extension } from '../scene/extension.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import { Chain } from './chain.js';
import type { PostEffect } from './effect.js';
import { PostContext } from './post-context.js';
import type { PostProcess, PostSettings } from './types.js';
import { storable } from './stage-shader.js';

/** How long shaders outlive their last use, so that an effect can be switched off and on. */
const IDLE_FRAMES = 3600;

/** The GPU side of all post-processing in a scene, which goes with the scene. */
class Chains implements Extension {
  readonly byCamera = new Map<Camera, Chain>();
  readonly #context: PostContext;

  constructor(scene: Scene) {
    this.#context = new PostContext(scene.renderer.resources);
  }

  fit(camera: Camera, settings: PostSettings): Chain {
    let chain = this.byCamera.get(camera);
    if (!chain?.fits(settings)) {
      this.drop(camera);
      this.byCamera.set(camera, (chain = new Chain(this.#context, camera, settings)));
    }
    return chain;
  }

  drop(camera: Camera): void {
    this.byCamera.get(camera)?.dispose();
    this.byCamera.delete(camera);
  }

  afterFrame(): void {
    this.byCamera.forEach(this.#dropUnwanted);
    this.#context.programs.sweep(IDLE_FRAMES);
  }

  dispose(): void {
    for (const camera of this.byCamera.keys()) this.drop(camera);
    this.#context.dispose();
  }

  readonly #dropUnwanted = (chain: Chain, camera: Camera): void => {
    if (!chain.wanted) this.drop(camera);
  };
}

/** Draws a camera's scene in high range, and brings it to the target through a list of effects. */
class PostChain implements PostProcess {
  effects: readonly PostEffect[];
  sampleCount: 1 | 4;
  dither: boolean;
  readonly toneMapping: ToneMapping = storable;
  readonly #users = new Set<Camera>();

  constructor({ effects = [], sampleCount = 4, dither = true }: Partial<PostSettings>) {
    const stranger = effects.findIndex((effect) => typeof effect?.start !== 'function');
    if (stranger >= 0) {
      throw new ZfxError(
        'renderer/bad-effect',
        `Effect ${stranger} is not the result of createBloom or createScreenPass. Tone mapping is set on the camera.`,
      );
    }
    this.effects = effects;
    this.sampleCount = sampleCount;
    this.dither = dither;
  }

  begin(camera: Camera): RenderTarget {
    if (!this.#users.has(camera)) {
      for (const user of this.#users) if (user.disposed) this.#users.delete(user);
      this.#users.add(camera);
    }
    const chain = this.#chainOf(camera);
    chain.send();
    return chain.sceneTarget;
  }

  end(camera: Camera, target: RenderTarget): void {
    this.#chainOf(camera).draw(target);
  }

  compile(camera: Camera, target: RenderTarget): Promise<unknown> {
    return this.#chainOf(camera).compile(target);
  }

  dispose(): void {
    for (const camera of this.#users) {
      if (camera.disposed || camera.post !== this) continue;
      camera.post = undefined;
      camera.scene.extension(Chains).drop(camera);
    }
    this.#users.clear();
  }

  #chainOf(camera: Camera): Chain {
    return camera.scene.extension(Chains).fit(camera, this);
  }
}

/** For a camera's `post`. Any number of cameras may share it. */
export function createPostProcess(options: Partial<PostSettings> = {}): PostProcess {
  return new PostChain(options);
}
