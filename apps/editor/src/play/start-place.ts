// Where a player is put down. All of this is in engine space.
import type { Place } from '@zfx/deathmatch/embed';
import { RULES } from '@zfx/deathmatch-rules';
import {
  cellAt,
  createLevelTracer,
  MAP_UNITS_PER_METRE,
  spawnPoints,
  toEngineSpace,
  type Level,
  type LevelTracer,
  type PlacedEntity,
} from '@zfx/level';
import { createTrace } from '@zfx/scene-management';
import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import type { Viewpoint } from './types.js';

/** Metres. Past any wall of a level. */
const REACH = 4096;
/** Metres by which a search goes on through a roof or a wall. */
const STEP = 0.25;
const MAX_STEPS = 400;
/** The largest faces that are tried as floors. */
const MAX_FLOORS = 200;
const SIDES: readonly ReadonlyVec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];
/** Metres to each side, for a camera that is nearer to a wall than a body can be. */
const NUDGES = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
].map((pair) => pair.map((each) => each * 0.55));

/** Metres: the least between two players as they appear, and how far a place for one is sought. */
const ELBOW_ROOM = 1.5;
const STROLLS = [2, 4, 8];
/** Metres from the feet up to a spawn point's origin. */
const ORIGIN_HEIGHT = 0.75;

interface Footing {
  readonly position: Vec3;
  /** Under a roof or among walls. */
  readonly isIndoors: boolean;
}

/**
 * The floor under the camera. A maker mostly looks at a room from outside, so the room goes before
 * its roof, and failing that a spawn point or any room before the open air.
 * @returns Nothing if there is no floor to stand on.
 */
export function findStart(
  level: Level,
  viewpoint: Viewpoint,
  from: 'camera' | 'spawn',
): Place | undefined {
  const [x, y, z] = toEngineSpace(viewpoint.forward);
  const yaw = x === 0 && z === 0 ? 0 : Math.atan2(-x, -z);
  const eye = toEngineSpace(viewpoint.position);
  const scout = new Scout(level);
  try {
    const spawns = spawnPoints(level).flatMap((spawn) => {
      const [sx, sy, sz] = spawn.position;
      const [footing] = scout.column([sx, sy + RULES.movement.eyeHeight, sz]);
      return footing ? { ...footing, yaw: spawn.yaw } : [];
    });
    if (from === 'spawn' && spawns.length > 0) return spawns[0];

    const below = NUDGES.map(([dx, dz]) => scout.column([eye[0] + dx, eye[1], eye[2] + dz]));
    const here = below
      .map(([first]) => first)
      .filter(Boolean)
      .find(isIndoors);
    // From far above, the pitch would leave the player looking at the floor.
    const isAtEye = here && eye[1] - here.position[1] < RULES.movement.height * 2;
    if (here)
      return { position: here.position, yaw, pitch: isAtEye ? Math.atan2(y, Math.hypot(x, z)) : 0 };
    const footing =
      below.flat().find(isIndoors) ??
      spawns.find(isIndoors) ??
      scout.floors().find(isIndoors) ??
      below.flat().at(0) ??
      spawns.at(0) ??
      scout.floors().at(0);
    return footing && { yaw, ...footing };
  } finally {
    scout.dispose();
  }
}

/**
 * Spawn points to add, so that a bot does not appear inside the player.
 * @returns None if the level has one elsewhere, and undefined if there is no room for one.
 */
export function spareSpawns(level: Level, { position }: Place): PlacedEntity[] | undefined {
  const distanceTo = ([x, y, z]: ReadonlyVec3): number =>
    Math.hypot(x - position[0], y - position[1], z - position[2]);
  if (spawnPoints(level).some((spawn) => distanceTo(spawn.position) > ELBOW_ROOM)) return [];
  const scout = new Scout(level);
  const farthest = scout
    .around(position)
    .sort((a, b) => distanceTo(b) - distanceTo(a))
    .at(0);
  scout.dispose();
  if (!farthest || distanceTo(farthest) <= ELBOW_ROOM) return undefined;
  const [x, y, z] = farthest;
  const origin = [x, -z, y + ORIGIN_HEIGHT].map((metres) => metres * MAP_UNITS_PER_METRE).join(' ');
  return [{ properties: Object.entries({ classname: 'info_player_deathmatch', origin }) }];
}

const isIndoors = (footing: Footing): boolean => footing.isIndoors;

class Scout {
  readonly #level: Level;
  readonly #tracer: LevelTracer;
  readonly #trace = createTrace();
  readonly #body: Vec3 = [
    RULES.movement.width / 2,
    RULES.movement.height / 2,
    RULES.movement.width / 2,
  ];
  #floors: Footing[] | undefined;

  constructor(level: Level) {
    this.#level = level;
    this.#tracer = createLevelTracer(level);
  }

  /** Each place to stand at or below an eye, from the top, down to the first that is indoors. */
  column([x, eye, z]: ReadonlyVec3): Footing[] {
    const { height, minGroundNormal } = RULES.movement;
    const trace = this.#trace;
    const found: Footing[] = [];
    let y = eye + height / 2;
    for (let step = 0; step < MAX_STEPS && !found.at(-1)?.isIndoors; step++, y -= STEP) {
      const isHit = this.#tracer.traceBox(trace, [x, y, z], [x, y - REACH, z], this.#body);
      if (trace.startSolid) continue;
      if (!isHit) break;
      y = trace.position[1];
      const feet = y - height / 2;
      // In a sealed level, what is in no cell is not drawn.
      const isInWorld = !this.#level.sealed || cellAt(this.#level, [x, y, z]) >= 0;
      if (trace.normal[1] < minGroundNormal || !isInWorld) continue;
      found.push({ position: [x, feet, z], isIndoors: this.#isIndoors([x, y, z]) });
    }
    return found;
  }

  /** Over the middle of the widest faces that look up, the widest first. */
  floors(): Footing[] {
    if (this.#floors) return this.#floors;
    const {
      vertices: { positions, normals },
      faces: { firstVertex },
    } = this.#level;
    const tops: { area: number; eye: Vec3 }[] = [];
    for (let face = 0; face + 1 < firstVertex.length; face++) {
      const [first, end] = [firstVertex[face] * 3, firstVertex[face + 1] * 3];
      if (!(normals[first + 1] >= RULES.movement.minGroundNormal)) continue;
      const [min, max] = [
        [Infinity, Infinity, Infinity],
        [-Infinity, -Infinity, -Infinity],
      ];
      for (let i = first; i < end; i++) {
        min[i % 3] = Math.min(min[i % 3], positions[i]);
        max[i % 3] = Math.max(max[i % 3], positions[i]);
      }
      const eye: Vec3 = [
        (min[0] + max[0]) / 2,
        max[1] + RULES.movement.eyeHeight,
        (min[2] + max[2]) / 2,
      ];
      tops.push({ area: (max[0] - min[0]) * (max[2] - min[2]), eye });
    }
    tops.sort((a, b) => b.area - a.area);
    return (this.#floors = tops.slice(0, MAX_FLOORS).flatMap(({ eye }) => this.column(eye)));
  }

  /** Places to stand that lie in a straight line from this one. */
  around([x, feet, z]: ReadonlyVec3): Vec3[] {
    const y = feet + this.#body[1] + STEP;
    return STROLLS.flatMap((length) =>
      SIDES.flatMap(([dx, , dz]) => {
        this.#tracer.traceBox(
          this.#trace,
          [x, y, z],
          [x + dx * length, y, z + dz * length],
          this.#body,
        );
        const [endX, , endZ] = this.#trace.position;
        return this.column([endX, feet + STEP, endZ])
          .slice(0, 1)
          .map(({ position }) => position);
      }),
    );
  }

  dispose(): void {
    this.#tracer.dispose();
  }

  #isIndoors(point: Vec3): boolean {
    const meets = (way: ReadonlyVec3): boolean =>
      !this.#tracer.lineOfSight(
        point,
        point.map((value, i) => value + way[i] * REACH),
      );
    return meets([0, 1, 0]) || SIDES.filter(meets).length >= SIDES.length - 1;
  }
}
