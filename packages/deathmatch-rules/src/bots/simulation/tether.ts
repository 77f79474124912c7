import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';

/** Counts the ticks for which someone stays near one spot. The spot moves when it is left. */
export class Tether {
  ticks = 0;
  longest = 0;
  readonly #spot = vec3.create();
  readonly #radius: number;

  constructor(radius: number) {
    this.#radius = radius;
  }

  update(position: ReadonlyVec3): void {
    if (this.ticks === 0 || vec3.distance(position, this.#spot) > this.#radius) {
      vec3.copy(this.#spot, position);
      this.ticks = 0;
    }
    this.longest = Math.max(this.longest, ++this.ticks);
  }
}
