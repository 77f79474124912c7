// A user's code, compiled against the published types. It never runs. Those types lack the internal
// members, so they can accept or refuse what the source does not.
import { encodePng } from '@zfx/assets/png';
import type { Image } from '@zfx/assets';
import { ZfxError, type Progress, type Warning } from '@zfx/core';
import type { Device } from '@zfx/render-device';
import * as zfx from '@zfx/renderer';
import type { LoadNavigationOptions } from '@zfx/ai/navigation';
import type { LoadOptions } from '@zfx/assets/loader';
import type { LoadBotsOptions } from '@zfx/deathmatch-rules/bots';
import type { CompileOptions, LightOptions } from '@zfx/level-compiler';
import type { ReadLevelOptions } from '@zfx/level/read';
import type { LoadLevelTexturesOptions } from '@zfx/level/textures';

export function eachLightHasItsOwnShadowSettings(scene: zfx.Scene): void {
  zfx.createShadowMap(zfx.createDirectionalLight(scene)).cascades = 2;
  zfx.createShadowMap(zfx.createPointLight(scene)).near = 0.2;
  zfx.createShadowMap(zfx.createSpotLight(scene)).near = 0.2;
  // @ts-expect-error Only the sun has cascades.
  zfx.createShadowMap(zfx.createPointLight(scene)).cascades = 2;
}

export function onlyAModeIsAShadeMode(node: zfx.SceneNode): void {
  node.setStyle({ shadeMode: zfx.wireMode() });
  // @ts-expect-error A name is no mode.
  node.setStyle({ shadeMode: 'wire' });
  // @ts-expect-error It was not called.
  node.setStyle({ shadeMode: zfx.wireMode });
}

export function effectsAreReachedThroughTheCamera(camera: zfx.Camera): void {
  if (camera.post) camera.post.effects = [zfx.createBloom()];
}

export function errorsHaveCodes(device: Device, codes: string[]): Warning {
  device.on('error', ({ code }) => codes.push(code));
  zfx.createRenderer(device, { onError: ({ code }) => codes.push(code) });
  void zfx.loadTexture('a.png', { onError: ({ code }) => codes.push(code) });
  return new ZfxError('game/lost', 'An error can be passed on as a warning.');
}

export const writtenBytesMakeABlob = (image: Image): Blob => new Blob([encodePng(image)]);

export function oneProgressBarServesAll(
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): LoadOptions &
  ReadLevelOptions &
  LoadLevelTexturesOptions &
  CompileOptions &
  LightOptions &
  LoadNavigationOptions &
  Partial<LoadBotsOptions> {
  return { signal, onProgress };
}
