import { createSenses, steering, type Senses } from '@zfx/ai';
import type { Mind } from '@zfx/ai/plans';
import { createBvh } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';

export const HALF_WIDTH = 14;
export const HALF_DEPTH = 9;
export const EYE_HEIGHT = 1.5;
export const SIGHT_RANGE = 8;
/** Round things that hide and block: x, z and radius. */
export const HEDGES = [
  [0, 0, 2.2],
  [-6.5, -3, 1.3],
  [6.5, -3, 1.3],
  [-6.5, 3, 1.3],
  [6.5, 3, 1.3],
];
const POSTS = [
  [-11, 0, -6.5],
  [0, 0, -5.5],
  [11, 0, -6.5],
  [11, 0, 6.5],
  [0, 0, 5.5],
  [-11, 0, 6.5],
];
const WEST_GATE = [-13, 0, 0];
const EAST_GATE = [13, 0, 0];
const SNEAKING_ROUTE = [[-5, 0, 0], [-2, 0, -4.6], [4, 0, -0.5], EAST_GATE, [3, 0, 3.6], WEST_GATE];
const BODY_RADIUS = 0.45;
export const INTRUDER = 1;
const STONE = 2;

export interface Body {
  readonly position: number[];
  readonly velocity: number[];
  /** What it is told to change its velocity by, in this tick. */
  readonly wish: number[];
  maxSpeed: number;
  yaw: number;
}

export interface Guard extends Body {
  readonly courtyard: Courtyard;
  readonly senses: Senses;
  readonly goal: number[];
  readonly lastSign: number[];
  readonly glow: number[];
  post: number;
  speech: string;
  spokeAt: number;
}

function createBody(position: ReadonlyVec3, yaw = 0): Body {
  return { position: [...position], velocity: [0, 0, 0], wish: [0, 0, 0], maxSpeed: 2, yaw };
}

/** The game that the plans play. It knows nothing of the screen. */
export class Courtyard {
  readonly walls = createBvh({ positions: wallTriangles() });
  readonly intruder = createBody(WEST_GATE);
  readonly guards: (Guard & { readonly mind: Mind })[] = [];
  /** All who hear the guards' messages. */
  readonly minds: Mind[] = [];
  readonly stone = { position: [0, 0, 0], thrownAt: -Infinity };
  time = 0;
  #leg = 0;
  readonly #scratch = [0, 0, 0];
  readonly #hedge = { position: [0, 0, 0], velocity: [0, 0, 0] };

  addGuard(post: number, mindOf: (guard: Guard) => Mind): void {
    const senses = createSenses({ world: this.walls, sightRange: SIGHT_RANGE, touchRange: 1.2 });
    const own = { goal: [0, 0, 0], lastSign: [0, 0, 0], glow: [0, 0, 0], speech: '', spokeAt: 0 };
    const guard = { ...createBody(POSTS[post]), ...own, courtyard: this, senses, post: post + 1 };
    const mind = mindOf(guard);
    this.guards.push(Object.assign(guard, { mind }));
    this.minds.push(mind);
  }

  postOf({ post }: Guard): ReadonlyVec3 {
    return POSTS[post % POSTS.length];
  }

  /** The intruder comes back by the gate that is less well guarded. */
  throwOut(): void {
    const safety = (gate: number[]): number =>
      Math.min(...this.guards.map(({ position }) => vec3.distance(position, gate)));
    const gate = safety(WEST_GATE) > safety(EAST_GATE) ? WEST_GATE : EAST_GATE;
    vec3.copy(this.intruder.position, gate);
    this.#leg = SNEAKING_ROUTE.indexOf(gate);
    for (const { senses } of this.guards) senses.forget(INTRUDER);
  }

  throwStone(x: number, z: number): void {
    const { position } = this.stone;
    vec3.set(position, x, 0, z);
    this.#keepClear(position);
    this.stone.thrownAt = this.time;
    const loud = vec3.set(this.#scratch, position[0], EYE_HEIGHT, position[2]);
    for (const { senses, lastSign, mind } of this.guards) {
      if (!senses.hear(STONE, loud, 14)) continue;
      vec3.copy(lastSign, position);
      mind.send('noise');
    }
  }

  step(seconds: number): void {
    const { intruder } = this;
    this.time += seconds;
    if (vec3.distance(intruder.position, SNEAKING_ROUTE[this.#leg]) < 0.8)
      this.#leg = (this.#leg + 1) % SNEAKING_ROUTE.length;
    const isSeen = this.guards.some(({ senses }) => senses.recall(INTRUDER)?.isVisible);
    intruder.maxSpeed = isSeen ? 3.2 : 1.7;
    steering.seek(intruder.wish, intruder, SNEAKING_ROUTE[this.#leg]);
    this.#move(intruder, seconds);

    for (const guard of this.guards) {
      const { senses, position, mind } = guard;
      vec3.set(senses.eye, position[0], EYE_HEIGHT, position[2]);
      vec3.set(senses.forward, -Math.sin(guard.yaw), 0, -Math.cos(guard.yaw));
      senses.step(seconds);
      const head = vec3.set(this.#scratch, intruder.position[0], EYE_HEIGHT, intruder.position[2]);
      // What one guard sees, the others are told.
      if (senses.look(INTRUDER, head, intruder.velocity))
        for (const { lastSign } of this.guards) vec3.copy(lastSign, intruder.position);
      if (vec3.distance(position, intruder.position) < 2 * BODY_RADIUS) mind.send('collision');
      // It stands still unless an activity says otherwise.
      vec3.scale(guard.wish, guard.velocity, -1);
      vec3.zero(guard.glow);
      mind.step(seconds);
      for (const other of this.guards)
        if (other !== guard)
          vec3.add(guard.wish, guard.wish, steering.avoid(head, guard, other, 1));
      this.#move(guard, seconds);
    }
  }

  #move(body: Body, seconds: number): void {
    const { position, velocity, wish } = body;
    for (const [x, z, radius] of HEDGES) {
      vec3.set(this.#hedge.position, x, 0, z);
      const aside = steering.avoid(this.#scratch, body, this.#hedge, radius + 0.6, 0.8);
      vec3.scaleAndAdd(wish, wish, aside, 1.5);
    }
    vec3.scaleAndAdd(velocity, velocity, wish, 5 * seconds);
    this.#keepClear(vec3.scaleAndAdd(position, position, velocity, seconds) as number[]);
    if (vec3.length(velocity) < 0.4) return;
    const turn = Math.atan2(-velocity[0], -velocity[2]) - body.yaw;
    body.yaw += Math.atan2(Math.sin(turn), Math.cos(turn)) * 8 * seconds;
  }

  #keepClear(position: number[]): void {
    for (const [x, z, radius] of HEDGES) {
      const distance = Math.hypot(position[0] - x, position[2] - z);
      const scale = Math.max(1, (radius + BODY_RADIUS) / Math.max(distance, 0.01));
      vec3.set(position, x + (position[0] - x) * scale, 0, z + (position[2] - z) * scale);
    }
    const within = (at: number, half: number): number =>
      Math.max(BODY_RADIUS - half, Math.min(half - BODY_RADIUS, at));
    vec3.set(position, within(position[0], HALF_WIDTH), 0, within(position[2], HALF_DEPTH));
  }
}

/** The hedges' and the outer wall's sides, as nine numbers for each triangle. */
function wallTriangles(): number[] {
  const rings = HEDGES.map(([x, z, radius]) =>
    Array.from({ length: 16 }, (_, i) => {
      const angle = (i * Math.PI) / 8;
      return [x + Math.cos(angle) * radius, z + Math.sin(angle) * radius];
    }),
  );
  rings.push([-1, 1, 1, -1].map((x, i) => [x * HALF_WIDTH, (i < 2 ? -1 : 1) * HALF_DEPTH]));
  return rings.flatMap((ring) =>
    ring.flatMap(([x0, z0], i) => {
      const [x1, z1] = ring[(i + 1) % ring.length];
      return [x0, 0, z0, x1, 0, z1, x1, 2, z1, x0, 0, z0, x1, 2, z1, x0, 2, z0];
    }),
  );
}
