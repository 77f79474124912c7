import type { RayTracer } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { BotView, Sighting } from '../match/bot-types.js';
import { aimOf, distanceTo, heightOf } from '../play/aim.js';
import { RULES, ticksOf } from '../rules.js';
import { GAZE_DELAY, type Gaze } from './gaze.js';
import { clamp, TICK, type Dice } from './maths.js';

/** Ticks of a rival's past that are kept. A power of two. */
const TRACK = 64;
/** Following what is in view is quicker than noticing it: it lags by this share of the reaction time. */
const TRACKING = 0.6;
/** Seconds in which the hand's error drifts to a new one. */
const DRIFT = 0.25;
/** The error at a new rival is so many times larger, and settles in so many seconds. */
const FIRST_ERROR = 2;
const SETTLING = 0.5;
/** Metres at the rival within which the view counts as on it. A beam is too dear to spray. */
const BOLT_SLACK = 1.6;
const BEAM_SLACK = 0.35;
/** Shares of a body's height: its chest, and its head. */
const CHEST = 0.55;
const HEAD = 0.9;

/**
 * Aims as a person does: at where a rival seemed to be going a moment ago, with an unsteady hand.
 * So one who changes direction is missed, and one who runs straight is hit.
 */
export class Gunnery {
  readonly #tracer: Pick<RayTracer, 'lineOfSight'>;
  readonly #dice: Dice;
  /** Level position and velocity, four numbers for each tick. */
  readonly #track = new Float64Array(4 * TRACK);
  readonly #point = vec3.create();
  readonly #way = vec3.create();
  #id = -1;
  #firstTick = 0;
  #lastTick = -Infinity;
  #yawError = 0;
  #pitchError = 0;

  constructor(tracer: Pick<RayTracer, 'lineOfSight'>, dice: Dice) {
    this.#tracer = tracer;
    this.#dice = dice;
  }

  /**
   * @param wobble The standard deviation of the error, in radians.
   * @param lead The share of a bolt's flight that it allows for.
   */
  aim(
    gaze: Gaze,
    eye: ReadonlyVec3,
    { tick, self }: BotView,
    rival: Sighting,
    reaction: number,
    wobble: number,
    lead: number,
  ): void {
    this.#record(rival, tick);
    const age = tick - this.#firstTick;
    const delay = Math.min(age, clamp(ticksOf(TRACKING * reaction), 0, TRACK - 1));
    const track = this.#track;
    const at = 4 * ((tick - delay) & (TRACK - 1));
    const point = vec3.copy(this.#point, rival.position);
    point[1] += CHEST * heightOf(rival);
    if (!this.#tracer.lineOfSight(eye, point)) point[1] += (HEAD - CHEST) * heightOf(rival);
    const flight = self.weapon === 'bolt' ? vec3.distance(eye, point) / RULES.bolt.speed : 0;
    const ahead = delay * TICK + GAZE_DELAY + flight * clamp(lead, 0, 2);
    // Its own run drags the view as much as the rival's does.
    point[0] = track[at] + track[at + 2] * ahead - self.velocity[0] * GAZE_DELAY;
    point[2] = track[at + 1] + track[at + 3] * ahead - self.velocity[2] * GAZE_DELAY;

    this.#yawError = this.#drift(this.#yawError);
    this.#pitchError = this.#drift(this.#pitchError);
    const size = clamp(wobble, 0, 1) * (1 + (FIRST_ERROR - 1) * Math.exp((-age * TICK) / SETTLING));
    gaze.lookAt(eye, point, this.#yawError * size, (this.#pitchError * size) / 2);
  }

  /** Whether the view is where it was meant to be, with no wall, team-mate or ice in the way. */
  hasShot(gaze: Gaze, eye: ReadonlyVec3, view: BotView): boolean {
    const { tick, self, seen, team } = view;
    if (this.#lastTick !== tick || tick < self.readyAt) return false;
    const distance = vec3.distance(eye, this.#point);
    if (gaze.lag * distance > (self.weapon === 'beam' ? BEAM_SLACK : BOLT_SLACK)) return false;
    const way = aimOf(this.#way, gaze.yaw, gaze.pitch);
    for (let i = 0; i < seen.length; i++) {
      const other = seen[i];
      const isInTheWay = other.isFrozen || (team !== 0 && other.team === team);
      if (isInTheWay && distanceTo(other, eye, way, RULES.bolt.radius) < distance) return false;
    }
    // A bolt that meets a wall beside the rival still splashes it.
    const clear = Math.max(0, distance - RULES.bolt.splashRadius);
    return this.#tracer.lineOfSight(eye, vec3.scaleAndAdd(way, eye, way, clear));
  }

  #record({ id, position, velocity }: Sighting, tick: number): void {
    if (id !== this.#id || tick > this.#lastTick + 1) this.#firstTick = tick;
    this.#id = id;
    this.#lastTick = tick;
    const at = 4 * (tick & (TRACK - 1));
    this.#track[at] = position[0];
    this.#track[at + 1] = position[2];
    this.#track[at + 2] = velocity[0];
    this.#track[at + 3] = velocity[2];
  }

  /** A random walk that is drawn back to 0, and whose standard deviation is 1. */
  #drift(error: number): number {
    const pull = TICK / DRIFT;
    return error * (1 - pull) + this.#dice.between(-1, 1) * Math.sqrt(6 * pull);
  }
}
