import { readFileSync } from 'node:fs';
import { cellAt, createLevelTracer, spawnPoints } from '@zfx/level';
import { readLevel } from '@zfx/level/read';
import { ARENA_TUNING, copyCharacterState, createCharacterCommand } from '@zfx/movement';
import { createCharacterState, stepCharacter } from '@zfx/movement';
import { createTrace } from '@zfx/scene-management';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { compileGeometry } from '../src/geometry/compile-geometry.js';

const TICKS = 1200;
const PLAYER = [0.5, 0.875, 0.5];
const trace = createTrace();

/** Whether a few steps in some direction get it anywhere. */
function canLeave(state, world) {
  const trial = createCharacterState();
  return [0, 1, 2, 3, 4, 5, 6, 7].some((eighth) => {
    const command = { ...createCharacterCommand({ yaw: (eighth * Math.PI) / 4 }), forward: 1 };
    copyCharacterState(trial, state);
    for (let i = 0; i < 15; i++) stepCharacter(trial, trial, command, world, ARENA_TUNING, 1 / 60);
    return Math.hypot(...trial.position.map((value, i) => value - state.position[i])) > 0.2;
  });
}

describe.skipIf(!hasData('the walks through sample levels'))('a walk at random', () => {
  it.each([
    ['librequake/lqdm7.bsp', 40],
    ['librequake/lqdm9.bsp', 5],
    ['openarena/oacmpdm5.bsp', 1],
    ['librequake/lqdm9.map', 5],
    ['quake/dm4.map', 20],
    ['openarena/oacmpdm5.map', 1],
  ])(
    'from each start of %s is never stuck or outside, and climbs stairs',
    async (path, stairs) => {
      const read = await readLevel(readFileSync(dataPath('maps', path)));
      const level = read.level ?? (await compileGeometry(read.document)).level;
      const world = createLevelTracer(level, { doors: false });
      let seed = 1;
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
      let climbed = 0;
      for (const start of spawnPoints(level)) {
        const state = createCharacterState(start);
        const command = { ...createCharacterCommand(start), forward: 1 };
        for (let tick = 1; tick <= TICKS; tick++) {
          if (tick % 40 === 0) command.yaw = random() * 2 * Math.PI;
          command.jump = random() < 0.01;
          const { grounded, groundNormal, position } = state;
          const floor = grounded && groundNormal[1] === 1 ? position[1] : Infinity;
          stepCharacter(state, state, command, world, ARENA_TUNING, 1 / 60);
          if (state.grounded && state.position[1] > floor + 0.2) climbed++;

          const middle = state.position.with(1, state.position[1] + PLAYER[1]);
          world.traceBox(trace, middle, middle, PLAYER);
          if (state.stuck || trace.startSolid) expect.fail(`In a solid at ${middle}`);
          if (cellAt(level, middle) < 0) expect.fail(`Outside at ${middle}`);
          if (tick % 60 === 0 && !canLeave(state, world)) expect.fail(`Held fast at ${middle}`);
        }
      }
      world.dispose();
      expect(climbed).toBeGreaterThanOrEqual(stairs);
    },
    60_000,
  );
});
