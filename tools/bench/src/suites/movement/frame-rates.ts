import { createLoop } from '@zfx/core';
import { createLevelTracer } from '@zfx/level';
import { ARENA_TUNING, createCharacterState, stepCharacter } from '@zfx/movement';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { Result } from '../../result.js';
import { seededRandom } from '../rays/random.js';
import type { Arena } from './maps.js';
import { randomCommands, ROUND, standingPoint, TICK } from './play.js';

/** The furthest that paths part, at any tick, when the loop's frames come at different rates. */
export async function frameRateRow({ level }: Arena, rounds = 20): Promise<Result> {
  const world = createLevelTracer(level, { doors: false });
  const random = seededRandom(3);
  let furthest = 0;
  for (let round = 0; round < rounds; round++) {
    const position = standingPoint(level, world, ARENA_TUNING, random);
    const commands = randomCommands(random);
    const paths: Vec3[][] = [];
    for (const rate of [30, 60, 240]) {
      const state = createCharacterState({ position });
      const path: Vec3[] = [];
      const loop = createLoop({
        driver: 'manual',
        update(dt) {
          stepCharacter(state, state, commands[loop.ticks], world, ARENA_TUNING, dt);
          path.push(vec3.clone(state.position));
        },
      });
      await loop.start();
      for (let frame = 0; frame < Math.round(ROUND * TICK * rate); frame++) loop.advance(1 / rate);
      loop.dispose();
      if (path.length !== ROUND) throw new Error(`${rate} frames/s gave ${path.length} ticks.`);
      paths.push(path);
    }
    for (const path of paths) {
      furthest = Math.max(furthest, ...path.map((point, i) => vec3.distance(point, paths[0][i])));
    }
  }
  world.dispose();
  return {
    name: 'lqdm7, distance between the paths at 30, 60 and 240 frames a second',
    unit: 'm',
    ours: furthest,
    peer: 0,
    peerName: 'budget',
    ratio: furthest === 0 ? 1 : 0,
    target: 1,
  };
}
