import { entityValue } from '@zfx/level';
import type { ViewAngles } from '@zfx/movement';
import { createTrace } from '@zfx/scene-management';
import { createWorld, type Actor, type World } from '@zfx/world';
import type { Vec3 } from '@zfx/zfx3d';
import { isSource, type Edition } from './load.js';

export interface Sight {
  readonly eye: Vec3;
  readonly way: Vec3;
}

/** A level with monsters was built for one player, and any other for a deathmatch. */
export function openWorld(edition: Edition): World {
  const level = isSource(edition) ? edition.document : edition;
  const classes = level.entities.map((entity) => entityValue(entity, 'classname') ?? '');
  const isSingle =
    classes.some((name) => name.startsWith('monster_')) ||
    !classes.includes('info_player_deathmatch');
  return createWorld(level, { mode: isSingle ? 'single' : 'deathmatch' });
}

export function sightOf(eye: Vec3, { yaw, pitch }: Readonly<ViewAngles>): Sight {
  const level = Math.cos(pitch);
  return { eye, way: [-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level] };
}

/** With no weapons, items or monsters here, much would otherwise stay shut. */
export function use(world: World, actor: Actor, { eye, way }: Sight): boolean {
  if (world.use(actor)) return true;
  world.tracer.raycast(createTrace(), eye, way);
  const entity = world.entities[world.tracer.hitBody];
  if (world.damage(entity.index, Infinity, actor)) return true;
  if (!entity.route?.stops) return false;
  world.activate(entity.index, actor);
  return true;
}
