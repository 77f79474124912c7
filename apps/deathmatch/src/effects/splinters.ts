import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { moveTo, saturate } from './maths.js';
import type { Stage } from './stage.js';
import { stampsOf, type Stamps } from './stamps.js';

const MAX_SPLINTERS = 128;
const LIFE = 1.6;
/** Seconds at the end in which one melts away. */
const MELT_TIME = 0.5;
const GRAVITY = 18;
/** The share of its speed that one keeps at a bounce. */
const BOUNCE = 0.4;

class Splinter {
  readonly position = vec3.create();
  readonly velocity = vec3.create();
  floor = 0.5;
  size = 0.5;
  turn = 0.5;
  left = -0.5;
}

/** Flying pieces of ice. They know only the height of the floor from which they came. */
export class Splinters {
  readonly #stage: Stage;
  readonly #stamps: Stamps;
  readonly #splinters = Array.from({ length: MAX_SPLINTERS }, () => new Splinter());
  #next = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#stamps = stampsOf(stage.node, stage.models.splinter);
  }

  /** Breaks up a block that stands at `foot`. */
  shatter(foot: ReadonlyVec3, count: number): void {
    const { random, sprays } = this.#stage;
    for (let i = 0; i < count * sprays.share; i++) {
      const splinter = this.#splinters[this.#next++ % MAX_SPLINTERS];
      const angle = random() * 2 * Math.PI;
      const speed = 1.5 + 4 * random();
      const x = Math.sin(angle);
      const z = Math.cos(angle);
      vec3.set(splinter.position, foot[0] + x / 2, foot[1] + 0.2 + 1.6 * random(), foot[2] + z / 2);
      vec3.set(splinter.velocity, x * speed, 1 + 5 * random(), z * speed);
      splinter.floor = foot[1] + 0.05;
      splinter.size = 0.6 + 1.3 * random();
      splinter.turn = angle;
      splinter.left = LIFE * (0.6 + 0.4 * random());
    }
  }

  update(): void {
    const { seconds } = this.#stage;
    for (let i = 0; i < MAX_SPLINTERS; i++) {
      const splinter = this.#splinters[i];
      if (splinter.left <= 0 || (splinter.left -= seconds) <= 0) continue;
      const { position, velocity } = splinter;
      velocity[1] -= GRAVITY * seconds;
      vec3.scaleAndAdd(position, position, velocity, seconds);
      if (position[1] < splinter.floor) {
        position[1] = splinter.floor;
        vec3.scale(velocity, velocity, BOUNCE)[1] *= -1;
      }
      splinter.turn += 2 * vec3.length(velocity) * seconds;
      moveTo(this.#stamps.next(), position)
        .setEuler(splinter.turn, i, 0)
        .setScale(splinter.size * saturate(splinter.left / MELT_TIME));
    }
    this.#stamps.finish();
  }
}
