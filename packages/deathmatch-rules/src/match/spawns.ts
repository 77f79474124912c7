import { vec3 } from '@zfx/zfx3d';
import type { ArenaPlace } from '../arena/types.js';
import { eyeOf } from '../play/aim.js';
import { RULES } from '../rules.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

/** Metres from the nearest rival, beyond which one place is as safe as another. */
const FAR_ENOUGH = 24;
/** The rest are in metres of that distance. Chance keeps rivals from knowing where to wait. */
const CHANCE = 8;
const IN_SIGHT = 24;
const TAKEN = 1000;
const OTHER_TEAMS = 500;
/** Metres within which another body is in the way. */
const ELBOW_ROOM = 1.5;

/** The spawn point that is free, out of rivals' sight and far from them, as nearly as one is. */
export function chooseSpawn(match: MatchCore, player: Contestant): ArenaPlace {
  const { spawns, world } = match.arena;
  const eye = vec3.create();
  const theirs = vec3.create();
  let best = spawns[0];
  let bestSafety = -Infinity;
  const others = match.roster.actors.filter((it) => it !== player && it.status !== 'spectating');
  const rivals = others.filter((it) => it.status === 'active' && !it.isMateOf(player));
  for (const spawn of spawns) {
    const distanceOf = (it: Contestant): number => vec3.distance(it.state.position, spawn.position);
    let safety = Math.min(FAR_ENOUGH, ...rivals.map(distanceOf)) + match.random() * CHANCE;
    safety -= TAKEN * others.filter((it) => distanceOf(it) < ELBOW_ROOM).length;
    if (player.team !== 0 && spawn.team !== 0 && spawn.team !== player.team) safety -= OTHER_TEAMS;
    if (safety <= bestSafety) continue;
    vec3.copy(eye, spawn.position)[1] += RULES.movement.eyeHeight;
    if (rivals.some(({ state }) => world.tracer.lineOfSight(eye, eyeOf(theirs, state))))
      safety -= IN_SIGHT;
    if (safety > bestSafety) [best, bestSafety] = [spawn, safety];
  }
  return best;
}
