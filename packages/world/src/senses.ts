import { Contents, type LevelBounds, type LevelTracer } from '@zfx/level';
import { createTrace } from '@zfx/scene-management';
import { vec3, type Heap } from '@zfx/zfx3d';
import { measure } from './actors.js';
import { tracerOf, type Body } from './body.js';
import { cutsInto, grown, UNIT } from './boxes.js';
import type { Core } from './core.js';
import type { Entity } from './entity.js';
import { Grid } from './grid.js';
import { harm } from './kinds/slider.js';
import type { Scenery, Tracer } from './tracer.js';
import type { Actor } from './types.js';

/** Metres within which an actor touches a thing, so that a trigger flush with a wall works. */
const TOUCH = UNIT;
/** Metres from the eye within which the use key works. */
const USE_REACH = 2.5;

/** Harm at each depth, and the seconds between blows. */
const LAVA = { amount: 10, period: 0.2 };
const SLIME = { amount: 4, period: 1 };

interface Field {
  readonly entity: Entity;
  readonly box: LevelBounds;
  /** Quake's triggers fill their whole box; Quake 3's, only their brushes. */
  readonly shape: LevelTracer | undefined;
}

/** Finds what an actor touches or reaches for. */
export class Senses {
  readonly #core: Core;
  readonly #scenery: Scenery;
  readonly #tracer: Tracer;
  readonly #fields: Grid<Field>;
  readonly #trace = createTrace();
  readonly #centre = vec3.create();
  readonly #half = vec3.create();
  readonly #feet = vec3.create();
  readonly #local = vec3.create();

  constructor(core: Core, scenery: Scenery, tracer: Tracer, heap: Heap) {
    this.#core = core;
    this.#scenery = scenery;
    this.#tracer = tracer;
    const fields = core.entities.flatMap((entity): Field[] => {
      const field = entity.behaviour?.field;
      const box = field === 'shape' ? entity.bounds : field;
      const exact = field === 'shape' && core.dialect === 'quake3' ? entity.shape : undefined;
      return box
        ? [{ entity, box: grown(box, [0, 0, 0]), shape: exact && tracerOf(exact, heap) }]
        : [];
    });
    this.#fields = new Grid(fields, ({ box }) => box);
  }

  touch(actor: Actor, others: readonly Actor[]): void {
    const { state } = actor;
    if (state.mode === 'noclip') return;
    const centre = this.#centre;
    const half = this.#half;
    measure(centre, half, actor);
    for (let i = 0; i < 3; i++) half[i] += TOUCH;
    const feet = vec3.copy(this.#feet, state.position);
    if (state.liquid & (Contents.lava | Contents.slime)) this.#burn(actor);

    const bodies = this.#scenery.grid.near(centre, half);
    for (let i = 0; i < bodies.length; i++) {
      const { entity } = bodies[i];
      if (entity.behaviour?.bump && entity.exists && this.#isAgainst(bodies[i]))
        entity.behaviour.bump(actor);
    }
    const fields = this.#fields.near(centre, half);
    for (let i = 0; i < fields.length; i++) {
      const { entity, box, shape } = fields[i];
      if (!cutsInto(centre, half, box) || !entity.exists || shape?.contentsAt(centre, half) === 0)
        continue;
      // One who was teleported has left the rest behind.
      if (
        state.position[0] !== feet[0] ||
        state.position[1] !== feet[1] ||
        state.position[2] !== feet[2]
      )
        return;
      entity.behaviour?.touch?.(actor, others);
    }
  }

  /** Tries what is in sight and within reach, nearest to the line of sight first. */
  use(actor: Actor): boolean {
    const { position, yaw, pitch } = actor.state;
    measure(this.#centre, this.#half, actor);
    const { eyeHeight, height } = actor.tuning;
    const eye = [position[0], position[1] + (2 * this.#half[1] * eyeHeight) / height, position[2]];
    const level = Math.cos(pitch);
    const look = [-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level];
    const choices = this.#scenery.grid.all.flatMap(({ entity, now: { offset } }) => {
      if (!entity.behaviour?.use || !entity.exists || !entity.bounds) return [];
      // Just outside it, as a ray to a surface that is flush with a wall would hit that wall.
      const { min, max } = grown(entity.bounds, [TOUCH, TOUCH, TOUCH]);
      const nearest = eye.map(
        (at, i) => Math.max(min[i], Math.min(max[i], at - offset[i])) + offset[i],
      );
      const way = vec3.subtract(vec3.create(), nearest, eye);
      if (vec3.length(way) > USE_REACH) return [];
      const isHidden = this.#tracer.traceSegment(this.#trace, eye, nearest);
      if (isHidden && this.#tracer.hitBody !== entity.index) return [];
      return [{ entity, aim: vec3.dot(vec3.normalize(way, way), look) }];
    });
    return choices
      .sort((a, b) => b.aim - a.aim)
      .some(({ entity }) => entity.behaviour?.use?.(actor));
  }

  #isAgainst({ now, bounds, tracer }: Body): boolean {
    const local = vec3.subtract(this.#local, this.#centre, now.offset);
    if (!cutsInto(local, this.#half, bounds)) return false;
    tracer.traceBox(this.#trace, local, local, this.#half);
    return this.#trace.startSolid;
  }

  #burn(actor: Actor): void {
    const { liquid, liquidDepth } = actor.state;
    const isLava = (liquid & Contents.lava) !== 0;
    const { amount, period } = isLava ? LAVA : SLIME;
    const world = this.#core.entities[0];
    if (world.tick % world.ticks(period) !== 0) return;
    harm(world, actor, amount * liquidDepth, isLava ? 'lava' : 'slime');
  }
}
