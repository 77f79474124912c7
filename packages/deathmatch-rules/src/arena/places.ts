import {
  entityNumbers,
  entityValue,
  spawnPoints,
  type Level,
  type LevelDocument,
} from '@zfx/level';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import type { World } from '@zfx/world';
import { MAX_DROP, type PlacedItem } from './kinds.js';
import type { ArenaPlace } from './types.js';

const RADIANS = Math.PI / 180;
/** Metres from a spawn point's feet within which its entity's origin lies. */
const ORIGIN_REACH = 0.8;
/** Metres above its origin from which an item falls, as makers sink them into the floor. */
const LIFT = 0.25;
/** Half of the box that falls. A point would drop through a grating. */
const FOOT = [0.2, 0.05, 0.2];

/** The deathmatch starts that the mode keeps, or failing those any starts. */
export function findSpawns(level: Level | LevelDocument, world: World): ArenaPlace[] {
  const all = spawnPoints(level).flatMap(({ position, yaw, classname }) => {
    const entity = world.entities.find(
      (it) =>
        !it.excluded &&
        it.classname === classname &&
        vec3.distance(it.origin, position) < ORIGIN_REACH,
    );
    if (!entity) return [];
    const stated = entityValue(entity, 'team')?.trim();
    const isFirst = stated === '1' || classname.startsWith('team_ctf_red');
    const team = isFirst ? 1 : stated === '2' || classname.startsWith('team_ctf_blue') ? 2 : 0;
    return [{ classname, place: { position, yaw, pitch: 0, team } as const }];
  });
  const proper = all.filter(({ classname }) => classname === 'info_player_deathmatch');
  return (proper.length > 0 ? proper : all).map(({ place }) => place);
}

export function findOverlook({ entities }: World): ArenaPlace | undefined {
  const entity = entities.find(
    (it) => !it.excluded && /^info_(?:player_)?intermission$/.test(it.classname),
  );
  if (!entity) return undefined;
  const position = entity.origin;
  const target = entity.targets.at(0);
  if (target) {
    const [x, y, z] = vec3.subtract(vec3.create(), target.origin, position);
    return { position, yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)), team: 0 };
  }
  const angles = [entityNumbers(entity, 'mangle'), entityNumbers(entity, 'angles')];
  const [down, turn = 0] = angles.find(({ length }) => length > 1) ?? [
    0,
    ...entityNumbers(entity, 'angle'),
  ];
  return { position, yaw: (turn - 90) * RADIANS, pitch: -down * RADIANS, team: 0 };
}

/** Lets each item fall to the floor under it. One with no floor near hangs where it is. */
export function dropItems(items: readonly PlacedItem[], { tracer }: World): void {
  const trace = createTrace();
  for (const { position, hangs } of items) {
    const [x, y, z] = position;
    if (hangs || !tracer.traceBox(trace, [x, y + LIFT, z], [x, y - MAX_DROP, z], FOOT)) continue;
    if (!trace.startSolid) position[1] = trace.position[1] - FOOT[1];
  }
}
