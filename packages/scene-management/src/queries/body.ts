import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import { badQuery } from '../limits.js';
import { createTrace, type BoxTracer, type CapsuleTracer, type Trace } from '../trace.js';

interface Motion {
  /** Of its centre. */
  readonly position: Vec3;
  /** Metres a second. */
  readonly velocity: Vec3;
  /**
   * The share of its speed into a surface that it leaves with: 1 is a perfect bounce, and 0 slides.
   * Without it, the body stops dead.
   */
  readonly bounce?: number | undefined;
}

/** An axis-aligned box for `moveBody`, whose `position` is its middle. */
export interface BoxBody extends Motion {
  readonly halfExtents: ReadonlyVec3;
}

/** A sphere, or with `halfAxis` a capsule. */
export interface RoundBody extends Motion {
  readonly radius: number;
  readonly halfAxis?: ReadonlyVec3 | undefined;
}

/** A body that is wedged gives up the rest of its step after this many. */
const MAX_IMPACTS = 8;
const NO_AXIS = [0, 0, 0];

const target = /* @__PURE__ */ new Float64Array(3);
const step = /* @__PURE__ */ createTrace();

/**
 * Moves a body by its velocity, and stops or bounces it at what it meets.
 * @param out Receives the first impact, if there is one.
 * @returns How many impacts there were.
 */
export function moveBody(out: Trace, world: BoxTracer, body: BoxBody, seconds: number): number;
export function moveBody(
  out: Trace,
  world: CapsuleTracer,
  body: RoundBody,
  seconds: number,
): number;
export function moveBody(
  out: Trace,
  world: BoxTracer | CapsuleTracer,
  body: BoxBody | RoundBody,
  seconds: number,
): number {
  const { position, velocity } = body;
  if (!(seconds >= 0)) throw badQuery(`"seconds" is ${seconds}. Give 0 or more.`);
  if (body.bounce !== undefined && !(body.bounce >= 0 && body.bounce < Infinity))
    throw badQuery(`"bounce" is ${body.bounce}. Give 0 or more.`);
  let impacts = 0;
  for (let share = 1; impacts < MAX_IMPACTS;) {
    for (let i = 0; i < 3; i++) target[i] = position[i] + velocity[i] * seconds * share;
    const trace = impacts === 0 ? out : step;
    const isHit = sweep(trace, world, body);
    for (let i = 0; i < 3; i++) position[i] = trace.position[i];
    if (!isHit) break;
    impacts++;
    if (body.bounce === undefined) {
      for (let i = 0; i < 3; i++) velocity[i] = 0;
      break;
    }
    let into = 0;
    for (let i = 0; i < 3; i++) into += velocity[i] * trace.normal[i];
    for (let i = 0; i < 3; i++) velocity[i] -= trace.normal[i] * into * (1 + body.bounce);
    share *= 1 - trace.fraction;
  }
  return impacts;
}

function sweep(out: Trace, world: BoxTracer | CapsuleTracer, body: BoxBody | RoundBody): boolean {
  if ('halfExtents' in body)
    return (world as BoxTracer).traceBox(out, body.position, target, body.halfExtents);
  const { position, radius, halfAxis = NO_AXIS } = body;
  return (world as CapsuleTracer).traceCapsule(out, position, target, radius, halfAxis);
}
