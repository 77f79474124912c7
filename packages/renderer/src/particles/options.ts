import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { WHITE, type Color } from '../color.js';
import { gridOf, type Frames } from '../drawing/frames.js';
import type { DrawnOptions } from '../drawing/quad-mesh.js';
import type { Texture } from '../materials/texture.js';

/** One value for all particles, or the least and the most, between which each draws its own. */
export type Varied = number | readonly [number, number];

/** Where particles start, about the node. A disc lies across its Y. */
export type EmitterShape =
  | { readonly type: 'sphere' | 'disc'; readonly radius: number }
  | { readonly type: 'box'; readonly size: ReadonlyVec3 };

/** So many particles at once. */
export interface Burst {
  readonly count: number;
  /** Seconds after the emitter was made. Default 0. */
  readonly time?: number;
  /** Repeats after so many seconds. */
  readonly every?: number;
}

export interface ParticlesOptions extends DrawnOptions {
  /** Particles a second. Default 0. */
  readonly rate?: number;
  readonly bursts?: readonly Burst[];
  /** Seconds after which `rate` and `bursts` end. By default they never do. */
  readonly duration?: number;
  /** Seconds. Default 1. */
  readonly life?: Varied;
  /** By default, a point. */
  readonly shape?: EmitterShape;
  /** In the node's space. Default +Y. */
  readonly direction?: ReadonlyVec3;
  /** The most radians by which a particle strays from `direction`: pi for all around. Default 0. */
  readonly spread?: number;
  /** Metres a second, at birth. Default 1. */
  readonly speed?: Varied;
  /** Metres a second squared, in the world. Wind is gravity too. Default none. */
  readonly gravity?: ReadonlyVec3;
  /** Speed falls by a factor of e in `1 / drag` seconds. Default 0. */
  readonly drag?: number;
  /** Metres across. Default 0.1. */
  readonly size?: Varied;
  /** Up to 8 factors of `size`, spread evenly from birth to death. */
  readonly sizeOverLife?: readonly number[];
  /** Up to 8 colours with alpha, spread evenly from birth to death. They multiply `color`. */
  readonly colorOverLife?: readonly Color[];
  /** Radians a second. With it, particles start at any angle. */
  readonly spin?: Varied;
  /** Draws each particle out along the way that it goes in so many seconds, as sparks are. */
  readonly stretch?: number;
  /** By default, a soft disc. */
  readonly map?: Texture;
  /** How `map` is cut up. A particle plays the frames once in its life. */
  readonly frames?: Frames;
  /** Default `additive`. */
  readonly blend?: 'additive' | 'alpha';
  /** `local` particles move with the node. `world` ones stay behind. Default `world`. */
  readonly space?: 'world' | 'local';
  /** The same whole number gives the same particles. Default 0. */
  readonly seed?: number;
  /** Beyond this, the oldest give way. Default 100,000. */
  readonly maxParticles?: number;
  /** Default `true`. */
  readonly fog?: boolean;
}

/** @internal */
export const MAX_STOPS = 8;
const SHORTEST_PERIOD = 1e-3;

type Range = readonly [number, number];

/** @internal The options, checked and filled in. */
export interface Effect extends Required<Pick<ParticlesOptions, Kept>> {
  readonly shape: EmitterShape | undefined;
  readonly life: Range;
  readonly speed: Range;
  readonly size: Range;
  readonly spin: Range | undefined;
  readonly grid: Range;
}

type Kept =
  | 'bursts'
  | 'duration'
  | 'direction'
  | 'spread'
  | 'gravity'
  | 'drag'
  | 'sizeOverLife'
  | 'colorOverLife'
  | 'stretch'
  | 'space'
  | 'seed'
  | 'maxParticles';

function fault(name: string, wanted: string, value: unknown): ZfxError {
  return new ZfxError(
    'renderer/bad-particles',
    `Particles need ${wanted} for "${name}", not ${String(value)}.`,
  );
}

/** @internal Throws unless `value` is finite and at least `least`. */
export function checked(name: string, value: number, least = -Infinity): number {
  if (Number.isFinite(value) && value >= least) return value;
  throw fault(name, least > -Infinity ? `a number from ${least} up` : 'a finite number', value);
}

function rangeOf(name: string, value: Varied, least?: number): Range {
  const [a, b] = typeof value === 'number' ? [value, value] : value;
  return [Math.min(checked(name, a, least), checked(name, b, least)), Math.max(a, b)];
}

function vectorOf(name: string, value: ReadonlyVec3): number[] {
  return [0, 1, 2].map((axis) => checked(name, value[axis]));
}

function stopsOf<Stop>(name: string, stops: readonly Stop[]): readonly Stop[] {
  if (Array.isArray(stops) && stops.length >= 1 && stops.length <= MAX_STOPS)
    return stops as Stop[];
  throw fault(name, `a list of 1 to ${MAX_STOPS} values`, stops);
}

function shapeOf(shape: EmitterShape): EmitterShape {
  if (shape.type === 'box') return { type: 'box', size: vectorOf('shape.size', shape.size) };
  if (shape.type !== 'sphere' && shape.type !== 'disc')
    throw fault('shape.type', 'sphere, disc or box', shape.type);
  return { type: shape.type, radius: checked('shape.radius', shape.radius, 0) };
}

/** @internal */
export function effectOf(options: ParticlesOptions): Effect {
  const { duration = Infinity, shape, spin } = options;
  return {
    bursts: (options.bursts ?? []).map(({ count, time = 0, every }) => ({
      count: checked('bursts.count', count, 0),
      time: checked('bursts.time', time, 0),
      every: every === undefined ? every : checked('bursts.every', every, SHORTEST_PERIOD),
    })),
    duration: duration === Infinity ? duration : checked('duration', duration, 0),
    life: rangeOf('life', options.life ?? 1, SHORTEST_PERIOD),
    shape: shape && shapeOf(shape),
    direction: vectorOf('direction', options.direction ?? [0, 1, 0]),
    spread: Math.min(checked('spread', options.spread ?? 0, 0), Math.PI),
    speed: rangeOf('speed', options.speed ?? 1),
    gravity: vectorOf('gravity', options.gravity ?? [0, 0, 0]),
    drag: checked('drag', options.drag ?? 0, 0),
    size: rangeOf('size', options.size ?? 0.1, 0),
    sizeOverLife: stopsOf('sizeOverLife', options.sizeOverLife ?? [1]).map((size) =>
      checked('sizeOverLife', size, 0),
    ),
    colorOverLife: stopsOf('colorOverLife', options.colorOverLife ?? [WHITE]),
    spin: spin === undefined ? spin : rangeOf('spin', spin),
    stretch: checked('stretch', options.stretch ?? 0, 0),
    grid: gridOf(options.frames),
    space: options.space ?? 'world',
    seed: checked('seed', options.seed ?? 0),
    maxParticles: Math.floor(checked('maxParticles', options.maxParticles ?? 100_000, 1)),
  };
}
