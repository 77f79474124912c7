import type { SceneNode } from '../scene/node.js';
import { Light, type LightOptions } from './light.js';

/** Parallel rays along the node's -Z, as from the sun. Eight shine at a time. */
export class DirectionalLight extends Light {
  /** Only a type. Without it any light would pass for this one, and get a sun's shadow settings. */
  declare private readonly directional: true;

  /** @internal */
  constructor(parent: SceneNode, options: LightOptions) {
    super(parent, options);
    this.scene.directionalLights.push(this);
  }

  /** @internal */
  protected override release(): void {
    const lights = this.scene.directionalLights;
    lights.splice(lights.indexOf(this), 1);
  }
}

/** Given a `position` and no turn, it shines from there toward the origin. */
export function createDirectionalLight(
  parent: SceneNode,
  options: LightOptions = {},
): DirectionalLight {
  const lookAt = options.position && !options.rotation ? [0, 0, 0] : undefined;
  return new DirectionalLight(parent, { lookAt, ...options });
}
