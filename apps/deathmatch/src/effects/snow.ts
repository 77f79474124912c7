import type { Arena } from '@zfx/deathmatch-rules';
import { entityNumbers, MAP_UNITS_PER_METRE } from '@zfx/level';
import { createParticles, type Particles, type SceneNode } from '@zfx/renderer';
import type { WorldEntity } from '@zfx/world';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { ORDER } from './layers.js';

const FLAKES_PER_CUBIC_METRE = 0.3;
/** In a whole level, however much open air it marks. */
const MAX_FLAKES = 9000;
const MAX_VOLUMES = 16;
const LIFE = 4;
/** Map units, for a point that states no size. */
const USUAL_SIZE = 512;

function boxOf(entity: WorldEntity): { middle: Vec3; size: [number, number, number] } {
  const { bounds, origin } = entity;
  if (bounds) {
    const [x, y, z] = vec3.subtract(vec3.create(), bounds.max, bounds.min);
    return { middle: vec3.lerp(vec3.create(), bounds.min, bounds.max, 0.5), size: [x, y, z] };
  }
  const [x = USUAL_SIZE, y = x, z = x] = entityNumbers(entity, 'size');
  const metres = (units: number): number => Math.abs(units) / MAP_UNITS_PER_METRE;
  return { middle: vec3.clone(origin), size: [metres(x), metres(z), metres(y)] };
}

/** Snow in each `misc_snow`. */
export class Snow {
  readonly #falls: { emitter: Particles; rate: number }[];

  constructor(parent: SceneNode, { world }: Arena) {
    const boxes = world.entities
      .filter(({ classname, excluded }) => classname === 'misc_snow' && !excluded)
      .map(boxOf)
      .map((box) => ({ ...box, volume: box.size[0] * box.size[1] * box.size[2] }))
      .filter(({ volume }) => volume > 0 && volume < Infinity)
      .slice(0, MAX_VOLUMES);
    const total = boxes.reduce((sum, { volume }) => sum + volume, 0);
    const density = Math.min(FLAKES_PER_CUBIC_METRE, MAX_FLAKES / total);
    this.#falls = boxes.map(({ middle, size, volume }, seed) => {
      const rate = (volume * density) / LIFE;
      const emitter = createParticles(parent, {
        name: 'snow',
        position: middle,
        order: ORDER.particles,
        shape: { type: 'box', size },
        seed,
        rate,
        life: LIFE,
        direction: [0.2, -1, 0.08],
        spread: 0.3,
        speed: [0.7, 1.4],
        size: [0.05, 0.11],
        color: [0.8, 0.92, 1.1],
        colorOverLife: ['#fff0', '#fff', '#fff', '#fff', '#fff', '#fff0'],
      });
      return { emitter: emitter.advance(LIFE), rate };
    });
  }

  /** The share of it that falls. */
  set share(share: number) {
    for (const { emitter, rate } of this.#falls) emitter.rate = rate * share;
  }
}
