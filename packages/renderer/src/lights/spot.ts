import type { SceneNode } from '../scene/node.js';
import { LIGHT_ATTENUATION, LIGHT_CONE } from './cluster-layout.js';
import { LocalLight, type PointLightOptions } from './local.js';

export interface SpotLightOptions extends PointLightOptions {
  /** Radians from its axis within which it is at full strength. Default 0. */
  readonly innerAngle?: number;
  /** Radians from its axis at which it has faded to nothing. At most pi / 2, default pi / 4. */
  readonly outerAngle?: number;
  /** The power of the fade between the two. Default 2, as in glTF. */
  readonly falloff?: number;
}

/** The least step in cosine between the cones, which keeps a hard edge from dividing by zero. */
const HARDEST_EDGE = 1e-5;
/** Pi / 2, with room for the rounding of files that store it. */
const WIDEST_ANGLE = 1.571;

/** Shines in a cone along its node's -Z. */
export class SpotLight extends LocalLight {
  innerAngle: number;
  outerAngle: number;
  falloff: number;
  /** @internal The unit vector against its rays, as of the last `shinesInto`. */
  readonly backward: number[] = [0, 0, 1];
  #outerCosine = 0;

  /** @internal */
  constructor(parent: SceneNode, options: SpotLightOptions) {
    super(parent, options);
    this.innerAngle = options.innerAngle ?? 0;
    this.outerAngle = options.outerAngle ?? Math.PI / 4;
    this.falloff = options.falloff ?? 2;
  }

  /** @internal */
  override writeRecord(out: Float32Array, at: number): void {
    super.writeRecord(out, at);
    const innerCosine = Math.cos(Math.min(this.innerAngle, this.outerAngle));
    const steepness = 1 / Math.max(innerCosine - this.#outerCosine, HARDEST_EDGE);
    for (let i = 0; i < 3; i++) out[at + LIGHT_CONE + i] = this.backward[i] * steepness;
    out[at + LIGHT_CONE + 3] = -this.#outerCosine * steepness;
    out[at + LIGHT_ATTENUATION + 3] = this.falloff;
  }

  /** @internal */
  protected override measure(): boolean {
    const { reach, backward, outerAngle } = this;
    if (!(Math.min(this.innerAngle, outerAngle, this.falloff) >= 0 && outerAngle <= WIDEST_ANGLE)) {
      this.report(
        'bad-light',
        'does not shine: its angles are radians from its axis, from 0 to pi / 2, and its falloff must not be negative',
      );
      return false;
    }
    if (!super.measure()) return false;
    this.writeBackward(backward, 0);
    const cosine = (this.#outerCosine = Math.max(Math.cos(outerAngle), 0));
    reach.capX -= backward[0] * reach.range * cosine;
    reach.capY -= backward[1] * reach.range * cosine;
    reach.capZ -= backward[2] * reach.range * cosine;
    reach.capRadius *= Math.sqrt(1 - cosine * cosine);
    return cosine < 1;
  }
}

/**
 * Shines in a cone along its own -Z, by default for 10 metres. A scene's first point or spot light
 * changes its lit shaders, so make one before `renderer.prepare`.
 */
export function createSpotLight(parent: SceneNode, options: SpotLightOptions = {}): SpotLight {
  return new SpotLight(parent, options);
}
