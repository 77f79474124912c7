import { channelsOf, WHITE, type Color } from '../color.js';
import { RECORD_SIZE } from '../scene/layout.js';
import { SceneNode, type NodeOptions } from '../scene/node.js';

export interface LightOptions extends NodeOptions {
  readonly color?: Color;
  /**
   * At 1, the default, a white matte surface that faces the light shows the light's colour. For a
   * point or spot light that holds a metre away.
   */
  readonly intensity?: number;
}

/** What all lights share. `setStyle({ visible: false })` switches one off. */
export abstract class Light extends SceneNode {
  intensity: number;
  /** @internal Where shaders find its shadow in the view being drawn, or -1. */
  shadowIndex = -1;
  #linear: ArrayLike<number>;

  /** @internal */
  constructor(parent: SceneNode, options: LightOptions) {
    // A bad colour must throw before the node is in the scene.
    const linear = channelsOf(options.color ?? WHITE);
    super(parent, options);
    this.intensity = options.intensity ?? 1;
    this.#linear = linear;
  }

  /** Reads back in linear light. */
  get color(): ArrayLike<number> {
    return this.#linear;
  }

  set color(color: Color) {
    this.#linear = channelsOf(color);
  }

  /** @internal */
  get isBlack(): boolean {
    const linear = this.#linear;
    return linear[0] === 0 && linear[1] === 0 && linear[2] === 0;
  }

  /** @internal Whether a camera with these layers sees it shine. The scene must have settled. */
  shinesFor(layers: number): boolean {
    const record = this.slot * RECORD_SIZE;
    const records = this.store.records.array;
    const placed = Number.isFinite(
      records[record + 2] + records[record + 3] + records[record + 7] + records[record + 11],
    );
    const { intensity, resolved } = this;
    const linear = this.#linear;
    const finite = Number.isFinite((linear[0] + linear[1] + linear[2]) * intensity);
    if (!finite) this.report('bad-light', 'does not shine: its colour or intensity is not finite');
    return (
      placed && finite && resolved.visible && (resolved.layers & layers) !== 0 && intensity > 0
    );
  }

  /** @internal Writes colour times intensity. */
  writeRadiance(out: Float32Array, at: number): void {
    const { intensity } = this;
    const linear = this.#linear;
    const grey = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    for (let i = 0; i < 3; i++)
      out[at + i] = (this.scene.greyLights ? grey : linear[i]) * intensity;
  }

  /** @internal Writes the unit vector along +Z, which points back against the light's rays. */
  writeBackward(out: Float32Array | number[], at: number): void {
    const records = this.store.records.array;
    const record = this.slot * RECORD_SIZE;
    const x = records[record + 2];
    const y = records[record + 6];
    const z = records[record + 10];
    const size = Math.sqrt(x * x + y * y + z * z) || 1;
    out[at] = x / size;
    out[at + 1] = y / size;
    out[at + 2] = z / size;
  }
}
