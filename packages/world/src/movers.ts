import { shoveCharacter } from '@zfx/movement';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { measure } from './actors.js';
import type { Body } from './body.js';
import { CLEARANCE, type Scenery, type Tracer } from './tracer.js';
import type { Actor } from './types.js';

/** Metres. A smaller push is only rounding. */
const MIN_PUSH = 1e-6;

/** Puts the movers in their places, and takes the actors along. */
export class Movers {
  readonly #scenery: Scenery;
  readonly #tracer: Tracer;
  readonly #movers: readonly Body[];
  readonly #trace = createTrace();
  readonly #centre = vec3.create();
  readonly #half = vec3.create();
  readonly #start = vec3.create();
  readonly #from = vec3.create();
  readonly #to = vec3.create();
  readonly #push = vec3.create();
  /** Where the actors stood before this tick. */
  #places = new Float64Array(0);
  #wasShoved = new Uint8Array(0);

  constructor(scenery: Scenery, tracer: Tracer) {
    this.#scenery = scenery;
    this.#tracer = tracer;
    this.#movers = scenery.grid.all.filter(({ entity }) => entity.behaviour?.place !== undefined);
  }

  /** Goes straight to a tick, as after a rewind. */
  jumpTo(tick: number): void {
    const movers = this.#movers;
    for (let i = 0; i < movers.length; i++) {
      const { entity, now } = movers[i];
      entity.behaviour?.place?.(now.offset, tick);
      entity.behaviour?.place?.(now.previous, tick - 1);
    }
  }

  /** Notes in each body's `past` where the state in hand has it. */
  remember(tick: number, fraction: number): void {
    const bodies = this.#scenery.grid.all;
    for (let i = 0; i < bodies.length; i++) {
      const { entity, past } = bodies[i];
      past.existed = entity.exists;
      if (!entity.behaviour?.place) continue;
      entity.behaviour.place(this.#from, tick);
      entity.behaviour.place(this.#to, tick + 1);
      for (let axis = 0; axis < 3; axis++) {
        const move = this.#to[axis] - this.#from[axis];
        past.offset[axis] = this.#from[axis] + move * fraction;
        past.previous[axis] = past.offset[axis] - move;
      }
    }
  }

  /** All move at once. When one is blocked it is told so, and the move is tried again. */
  advance(tick: number, actors: readonly Actor[]): void {
    const movers = this.#movers;
    for (let i = 0; i < movers.length; i++) {
      vec3.copy(movers[i].now.previous, movers[i].now.offset);
      movers[i].isBlocked = false;
    }
    if (this.#wasShoved.length < actors.length) {
      this.#wasShoved = new Uint8Array(actors.length * 2);
      this.#places = new Float64Array(actors.length * 6);
    }
    const places = this.#places;
    if (!this.#place(tick)) return;
    for (let at = 0; at < actors.length; at++) {
      const { position } = actors[at].state;
      for (let i = 0; i < 3; i++) places[at * 3 + i] = position[i];
      this.#wasShoved[at] = 0;
      let body = this.#makeWay(actors, at);
      for (let blocker = at; body;) {
        body.isBlocked = true;
        this.#putBack(actors, blocker);
        body.entity.behaviour?.blocked?.(actors[blocker]);
        this.#place(tick);
        // Those that it, or its team, had already taken along must follow its new move.
        body = undefined;
        for (let again = 0; again <= at && !body; again++) {
          if (!this.#wasShoved[again]) continue;
          this.#putBack(actors, again);
          body = this.#makeWay(actors, (blocker = again));
        }
      }
    }
  }

  /** Returns an actor to where it stood before this tick. */
  #putBack(actors: readonly Actor[], at: number): void {
    const { position } = actors[at].state;
    for (let i = 0; i < 3; i++) position[i] = this.#places[at * 3 + i];
  }

  /** @returns Whether any has moved. */
  #place(tick: number): boolean {
    const movers = this.#movers;
    let isAnyMoving = false;
    for (let i = 0; i < movers.length; i++) {
      const { entity, now } = movers[i];
      entity.behaviour?.place?.(now.offset, tick);
      movers[i].isMoving = hasMoved(movers[i]);
      isAnyMoving ||= movers[i].isMoving;
    }
    return isAnyMoving;
  }

  /** @returns The mover that the actor blocks, unless it has been told. */
  #makeWay(actors: readonly Actor[], at: number): Body | undefined {
    const actor = actors[at];
    const { state } = actor;
    if (state.mode === 'noclip') return undefined;
    const { bodies, grid } = this.#scenery;
    measure(this.#start, this.#half, actor);
    const ground = state.groundBody > 0 ? bodies.at(state.groundBody) : undefined;
    if (ground?.isMoving) {
      vec3.subtract(this.#push, ground.now.offset, ground.now.previous);
      this.#wasShoved[at] = 1;
      this.#shove(actor, ground);
    }
    const near = grid.near(this.#start, this.#half);
    for (let i = 0; i < near.length; i++) {
      const body = near[i];
      if (!body.isMoving || !this.#findPush(actor, body)) continue;
      this.#wasShoved[at] = 1;
      if (!this.#shove(actor, body) && !body.isBlocked) return body;
    }
    return undefined;
  }

  /** Follows the actor's path through this tick as the mover saw it. Returns whether they met. */
  #findPush(actor: Actor, { now, bounds, tracer }: Body): boolean {
    const trace = this.#trace;
    measure(this.#centre, this.#half, actor);
    const from = vec3.subtract(this.#from, this.#start, now.previous);
    const to = vec3.subtract(this.#to, this.#centre, now.offset);
    for (let i = 0; i < 3; i++) {
      const reach = this.#half[i] + Math.abs(to[i] - from[i]) + CLEARANCE;
      if (to[i] + reach < bounds.min[i] || to[i] - reach > bounds.max[i]) return false;
    }
    if (!tracer.traceBox(trace, from, to, this.#half)) return false;
    let depth = 0;
    for (let i = 0; i < 3; i++) depth += (from[i] - to[i]) * (1 - trace.fraction) * trace.normal[i];
    for (let i = 0; i < 3; i++) this.#push[i] = trace.normal[i] * depth;
    return depth > MIN_PUSH;
  }

  #shove({ state, tuning }: Actor, by: Body): boolean {
    this.#tracer.ignored = by;
    try {
      return shoveCharacter(state, state, this.#push, this.#tracer, tuning);
    } finally {
      this.#tracer.ignored = undefined;
    }
  }
}

function hasMoved({ now: { offset, previous }, entity }: Body): boolean {
  const isStill =
    offset[0] === previous[0] && offset[1] === previous[1] && offset[2] === previous[2];
  return !isStill && entity.exists;
}
