import type { RenderTarget } from '@zfx/render-device';
import type { ToneMapping } from '../gpu/pass-kind.js';
import type { Camera } from '../views/camera.js';
import type { PostEffect } from './effect.js';

/** Each can be changed at any time, by assigning to it. */
export interface PostSettings {
  /** Those of the `light` stage run in order, then the camera's tone mapping, then the others. */
  effects: readonly PostEffect[];
  /** Default 4, where the device can multisample high range. */
  sampleCount: 1 | 4;
  /** Hides banding in an 8-bit target. Default `true`. */
  dither: boolean;
}

/** Takes a camera's picture in high range, and brings it to the target. */
export interface PostProcess extends PostSettings {
  /** @internal What materials apply in place of the camera's, to keep light within its picture's range. */
  readonly toneMapping: ToneMapping;
  /** @internal Outside any pass. @returns Where to draw the scene: the size of the camera's viewport. */
  begin(camera: Camera): RenderTarget;
  /** @internal Draws into the camera's viewport of `target`, with its tone mapping. */
  end(camera: Camera, target: RenderTarget): void;
  /** @internal */
  compile(camera: Camera, target: RenderTarget): Promise<unknown>;
  /** Takes it off the cameras that have drawn with it, and frees their pictures. */
  dispose(): void;
}
