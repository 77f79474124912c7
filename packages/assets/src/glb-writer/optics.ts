import type { Camera } from '@gltf-transform/core';
import { KHRLightsPunctual, type Light } from '@gltf-transform/extensions';
import { clamp } from '@zfx/core';
import type { ModelCamera, ModelLight } from '../model/model-data.js';
import { splitBrightness, type Output } from './output.js';

/** Stands in for a size, distance or angle that glTF needs to be above 0. */
const TINY = 1e-6;
/** An orthographic camera must have a far plane. */
const DISTANT = 1e6;

export function writeCamera(source: ModelCamera, { document }: Output): Camera {
  const { name, projection, size } = source;
  const isFlat = projection === 'orthographic';
  const near = Math.max(source.near, isFlat ? 0 : TINY);
  const far = source.far !== undefined && source.far > near ? source.far : undefined;
  const aspect = source.aspect !== undefined && source.aspect > 0 ? source.aspect : null;
  const camera = document.createCamera(name).setType(projection).setZNear(near);
  if (isFlat) {
    const half = Math.max(Math.abs(size) / 2, TINY);
    return camera
      .setYMag(half)
      .setXMag(half * (aspect ?? 1))
      .setZFar(far ?? near * 2 + DISTANT);
  }
  // The library writes the value as it is, so `undefined` leaves the far plane out.
  return camera
    .setYFov(clamp(size, TINY, Math.PI - TINY))
    .setAspectRatio(aspect)
    .setZFar(far as number);
}

export function writeLight(source: ModelLight, { document }: Output): Light {
  const { name, kind, intensity, range = 0, innerCone = 0, outerCone = Math.PI / 4 } = source;
  const [color, brightness] = splitBrightness(source.color);
  const outer = clamp(outerCone, TINY, Math.PI / 2);
  return document
    .createExtension(KHRLightsPunctual)
    .createLight(name)
    .setType(kind)
    .setColor(color)
    .setIntensity(Math.max(intensity, 0) * brightness)
    .setRange(range > 0 && kind !== 'directional' ? range : null)
    .setInnerConeAngle(clamp(innerCone, 0, outer - TINY))
    .setOuterConeAngle(outer);
}
