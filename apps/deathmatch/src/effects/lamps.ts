import { createPointLight, type PointLight, type SceneNode } from '@zfx/renderer';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Tint } from './palette.js';
import { BUDGETS } from './quality.js';

/** Gentler than real light, so that a bolt does not burn out the wall that it skims. */
const ATTENUATION = [1, 0, 0.45] as const;

/** The moving lights. They are asked for anew in each frame, and the nearest are lit. */
export class Lamps {
  limit = BUDGETS.high.lights;
  readonly #eye: ReadonlyVec3;
  readonly #lights: PointLight[];
  readonly #distances = new Float64Array(BUDGETS.high.lights);
  #used = 0;

  constructor(parent: SceneNode, eye: ReadonlyVec3) {
    this.#eye = eye;
    this.#lights = Array.from(this.#distances, () =>
      createPointLight(parent, { intensity: 0, attenuation: ATTENUATION }),
    );
  }

  add(position: ReadonlyVec3, tint: Tint, intensity: number, range: number): void {
    const distances = this.#distances;
    const distance = vec3.squaredDistance(position, this.#eye);
    let slot = this.#used;
    if (slot < this.limit) this.#used++;
    else {
      slot = 0;
      for (let i = 1; i < this.#used; i++) if (distances[i] > distances[slot]) slot = i;
      if (distances[slot] <= distance) return;
    }
    distances[slot] = distance;
    const light = this.#lights[slot].setPosition(position[0], position[1], position[2]);
    light.color = tint;
    light.intensity = intensity;
    light.range = range;
  }

  finish(): void {
    for (let i = this.#used; i < this.#lights.length; i++) this.#lights[i].intensity = 0;
    this.#used = 0;
  }
}
