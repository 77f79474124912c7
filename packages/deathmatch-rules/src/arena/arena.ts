import { ZfxError } from '@zfx/core';
import type { Level, LevelBounds, LevelDocument } from '@zfx/level';
import { createWorld } from '@zfx/world';
import { aabb } from '@zfx/zfx3d';
import { TICK_RATE } from '../rules.js';
import { checksumOf } from './checksum.js';
import { gameKinds, type PlacedItem } from './kinds.js';
import { dropItems, findOverlook, findSpawns } from './places.js';
import type { Arena, ArenaOptions } from './types.js';

/** Numbers in the world's state. Replication takes 8,192, and the match needs a few. */
const MAX_WORDS = 8000;

/** Readies a level for play. Throws `deathmatch/no-spawn-points` or `deathmatch/too-many-entities`. */
export function createArena(level: Level | LevelDocument, options: ArenaOptions = {}): Arena {
  const { name = level.file ?? 'level', mode = 'deathmatch', seed = 0 } = options;
  const pickups: PlacedItem[] = [];
  const world = createWorld(level, { tickRate: TICK_RATE, mode, seed, kinds: gameKinds(pickups) });
  const refuse = (code: string, message: string): never => {
    world.dispose();
    throw new ZfxError(`deathmatch/${code}`, message, { file: level.file ?? options.name });
  };
  const spawns = findSpawns(level, world);
  if (spawns.length === 0) {
    refuse(
      'no-spawn-points',
      'this level has no spawn points; add an info_player_deathmatch to it',
    );
  }
  if (world.state.words.length > MAX_WORDS) {
    const size = `${world.state.words.length} numbers of state, and ${MAX_WORDS} can be sent`;
    refuse('too-many-entities', `this level's items and movers need ${size}; remove some`);
  }
  dropItems(pickups, world);

  const bounds: LevelBounds = { min: [...spawns[0].position], max: [...spawns[0].position] };
  for (const { position } of spawns) aabb.addPoint(bounds, bounds, position);
  for (const entity of world.entities) if (entity.bounds) aabb.union(bounds, bounds, entity.bounds);
  return {
    name,
    level,
    checksum: checksumOf(level),
    world,
    bounds,
    spawns,
    pickups,
    overlook: findOverlook(world),
    warnings: world.warnings,
    waitFor({ entity }) {
      if (!world.exists(entity)) return Infinity;
      return world.isOn(entity) ? 0 : (world.read(entity, 'backAt') - world.state.tick) / TICK_RATE;
    },
    dispose: () => world.dispose(),
  };
}
