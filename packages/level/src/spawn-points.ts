import type { LevelDocument } from './document.js';
import {
  entityClass,
  entitiesOf,
  entityNumbers,
  entityOrigin,
  type HasProperties,
} from './entities.js';
import type { Level } from './level.js';
import { toEngineSpace, type EnginePoint } from './space.js';

/** Map units from a player's origin down to the feet, in all three Quakes. */
const ORIGIN_HEIGHT = 24;

/** Best first. */
const SPAWN_CLASSES = [
  /^info_player_start$/,
  /^info_player_deathmatch$/,
  /^info_player_(?!intermission)|^team_ctf_(?:red|blue)(?:player|spawn)$|^testplayerstart$/,
];

/** It can be given to `createCharacterState` as it is. */
export interface SpawnPoint {
  /** Of the feet, in engine space. Makers often leave it a little above the floor. */
  readonly position: EnginePoint;
  /** Radians about +Y, from -π to π; 0 looks along -Z. */
  readonly yaw: number;
  /** In lower case. */
  readonly classname: string;
}

/** Where players may start: single-player starts, then deathmatch, then co-op and team spots. */
export function spawnPoints(level: LevelDocument | Level): SpawnPoint[] {
  const entities = entitiesOf(level);
  const ranks = entities.map((entity) => {
    const name = entityClass(entity);
    return SPAWN_CLASSES.findIndex((pattern) => pattern.test(name));
  });
  return SPAWN_CLASSES.flatMap((_, rank) =>
    entities.filter((_, i) => ranks[i] === rank).map(spawnPoint),
  );
}

function spawnPoint(entity: HasProperties): SpawnPoint {
  const [x, y, z] = entityOrigin(entity);
  const angle = entityNumbers(entity, 'angle')[0] ?? entityNumbers(entity, 'angles')[1] ?? 0;
  // A map's angle counts from +X, a quarter turn before -Z.
  const degrees = angle - 90;
  return {
    position: toEngineSpace([x, y, z - ORIGIN_HEIGHT]),
    yaw: ((degrees - 360 * Math.round(degrees / 360)) * Math.PI) / 180,
    classname: entityClass(entity),
  };
}
