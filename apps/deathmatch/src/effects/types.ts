import type { ModelName } from '@zfx/deathmatch-content/models';
import type { MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import type { CompiledLevelView } from '@zfx/level-view';
import type { Camera, Scene } from '@zfx/renderer';
import type { ModelAsset } from '@zfx/renderer/model';

/** Made once for a renderer, and shared by all levels. */
export type EffectModels = Readonly<Record<ModelName, ModelAsset>>;

export type EffectQuality = 'low' | 'medium' | 'high';

export interface EffectsOptions {
  readonly scene: Scene;
  /** The effects place and turn it, and set its `near`. Its `fov` and `post` are the caller's. */
  readonly camera: Camera;
  readonly models: EffectModels;
  /** Hides what is behind walls, and gives the baked light. A map that is not compiled has none. */
  readonly levelView?: CompiledLevelView | undefined;
}

/**
 * All that moves in one level's picture. Make it before `renderer.prepare`, which then compiles its
 * shaders too. It needs no view until the first `update`.
 */
export interface Effects {
  /** Thins out particles and lights. Default `high`. */
  quality: EffectQuality;
  /** Scales the camera's dips and shakes and the weapon's sway, from 0 to 1. Default 1. */
  motion: number;
  /** Call it each frame, after `client.update` and before `scene.update`. */
  update(view: MatchView, seconds: number): void;
  /** Give it each of the client's events. */
  onEvent(event: Readonly<MatchEvent>, view: MatchView): void;
  dispose(): void;
}
