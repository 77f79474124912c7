import { createParticles } from '@zfx/renderer';
import type { Particles, ParticlesOptions, SceneNode } from '@zfx/renderer';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { ORDER } from './layers.js';
import { moveTo, standOn, UP } from './maths.js';

const ICY = [
  [4, 6, 7, 1],
  [0.6, 2.4, 4, 1],
  [0.1, 0.6, 2, 0],
];
const FIERY = [
  [6, 3.5, 1, 1],
  [5, 1.2, 0.1, 1],
  [2, 0.15, 0, 0],
];
const VIOLET = [
  [6, 4, 7, 1],
  [2.4, 0.7, 4, 1],
  [0.8, 0.1, 2, 0],
];

const SPARKS = {
  life: [0.25, 0.6],
  speed: [3, 10],
  spread: 1.25,
  gravity: [0, -14, 0],
  drag: 2.5,
  size: [0.03, 0.06],
  stretch: 0.03,
} as const;
const MOTES = {
  life: [0.5, 1.3],
  speed: [0.6, 3],
  spread: 0.35,
  gravity: [0, 1.5, 0],
  drag: 1.2,
  size: [0.04, 0.08],
  stretch: 0.04,
  shape: { type: 'disc', radius: 0.55 },
} as const;

const SPRAYS = {
  iceSparks: { ...SPARKS, colorOverLife: ICY },
  hotSparks: { ...SPARKS, colorOverLife: FIERY },
  iceMotes: { ...MOTES, colorOverLife: ICY },
  hotMotes: { ...MOTES, colorOverLife: FIERY },
  surgeMotes: { ...MOTES, colorOverLife: VIOLET },
  /** Left hanging behind a shot. */
  glitter: {
    life: [0.3, 0.9],
    speed: [0.1, 0.8],
    spread: Math.PI,
    gravity: [0, -1.2, 0],
    drag: 1.5,
    size: [0.03, 0.07],
    shape: { type: 'sphere', radius: 0.1 },
    colorOverLife: ICY,
  },
  cinders: {
    life: [0.8, 2],
    speed: [0.8, 2],
    spread: 0.5,
    gravity: [0.25, 0.5, 0.1],
    drag: 0.8,
    size: [0.025, 0.05],
    stretch: 0.03,
    shape: { type: 'disc', radius: 0.25 },
    colorOverLife: FIERY,
  },
  mist: {
    life: [0.5, 1],
    speed: [0.6, 3.2],
    spread: 1.5,
    gravity: [0, -0.5, 0],
    drag: 3.5,
    size: [0.5, 0.9],
    sizeOverLife: [0.5, 1.2, 1.6],
    colorOverLife: [
      [0.4, 0.75, 1, 0.3],
      [0.25, 0.5, 0.9, 0.12],
      [0.2, 0.4, 0.8, 0],
    ],
  },
  steam: {
    life: [0.6, 1.1],
    speed: [0.8, 1.6],
    spread: 0.3,
    gravity: [0, 0.6, 0],
    drag: 1.5,
    size: [0.22, 0.34],
    sizeOverLife: [0.5, 1.5, 2.4],
    blend: 'alpha',
    colorOverLife: [
      [1, 0.7, 0.45, 0.4],
      [0.6, 0.65, 0.75, 0.2],
      [0.5, 0.55, 0.7, 0],
    ],
  },
} as const satisfies Record<string, ParticlesOptions>;

export type SprayName = keyof typeof SPRAYS;
/** Of one kind at once. */
const MAX_PARTICLES = 1500;

/** One emitter of each kind, which is carried to wherever a burst is wanted. */
export class Sprays {
  /** The share of each burst that is made. */
  share = 1;
  readonly #emitters = {} as Record<SprayName, Particles>;
  readonly #random: () => number;

  constructor(parent: SceneNode, random: () => number) {
    this.#random = random;
    (Object.keys(SPRAYS) as SprayName[]).forEach((name, seed) => {
      const shared = { name, seed, maxParticles: MAX_PARTICLES, order: ORDER.particles };
      this.#emitters[name] = createParticles(parent, { ...SPRAYS[name], ...shared });
    });
  }

  /** @param count Its fraction is a chance, so a rate times a frame's seconds makes a steady stream. */
  burst(name: SprayName, at: ReadonlyVec3, count: number, way: ReadonlyVec3 = UP): void {
    const whole = Math.floor(count * this.share + this.#random());
    if (whole === 0) return;
    const emitter = moveTo(this.#emitters[name], at);
    standOn(emitter, way);
    emitter.burst(whole);
  }
}
