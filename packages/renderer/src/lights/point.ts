import type { SceneNode } from '../scene/node.js';
import { LocalLight, type PointLightOptions } from './local.js';

/** Shines every way from its node, as a bulb does. */
export class PointLight extends LocalLight {}

/**
 * Shines every way, by default for 10 metres, and through walls unless it has a shadow map. A
 * scene's first point or spot light changes its lit shaders, so make one before `renderer.prepare`.
 */
export function createPointLight(parent: SceneNode, options: PointLightOptions = {}): PointLight {
  return new PointLight(parent, options);
}
