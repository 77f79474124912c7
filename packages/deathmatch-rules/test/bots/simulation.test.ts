import { expect, test } from 'vitest';
import { createSimulation, loadBots } from '../../src/bots/index.js';
import { bots, box, hall, levelOf, thing } from './support.js';

function play(options, seconds) {
  const simulation = createSimulation({ level: hall, bots, count: 4, ...options });
  simulation.run(seconds);
  const { tickMsP50, tickMsP99, tickMsMax, ...report } = simulation.report();
  expect(0 < tickMsP50 && tickMsP50 <= tickMsP99 && tickMsP99 <= tickMsMax).toBe(true);
  simulation.dispose();
  return report;
}

const scripted = (think) => () => ({ think });

test('a match follows from its seed', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => play({ seed, count: 3 }, 9));
  expect(first).toMatchObject({ seconds: 9, stuckBots: 0, leftWorld: 0, incidents: [] });
  expect(first.hits).toBeGreaterThan(0);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('one who jumps and shuffles on the spot is stuck after ten seconds', () => {
  const fidget = scripted((command, { tick }) => {
    command.right = tick % 10 < 5 ? 0.3 : -0.3;
    command.jump = tick % 60 === 0;
  });
  expect(play({ bots: fidget, count: 1 }, 9).stuckBots).toBe(0);
  expect(play({ bots: fidget, count: 1 }, 11)).toMatchObject({
    stuckBots: 1,
    incidents: [{ kind: 'stuck', seconds: 10 }],
  });
});

test('a walk off the edge counts, and the bots themselves keep to it', async () => {
  const spawns = [-4, 4].map((x) => thing('info_player_deathmatch', [x, 1, 0]));
  const level = await levelOf([box([-6, -1, -6], [6, 0, 6])], spawns);
  const blind = scripted((command) => void (command.forward = 1));
  const fallen = play({ level, bots: blind, count: 1 }, 3);
  expect(fallen).toMatchObject({ leftWorld: 1, incidents: [{ kind: 'left-world' }] });
  const careful = play({ level, bots: await loadBots({ levels: [level] }), count: 2 }, 20);
  expect(careful).toMatchObject({ leftWorld: 0, stuckBots: 0 });
  expect(careful.freezesByShot).toBeGreaterThan(1);
});

test('a level with no floor warns, and one that was not readied is refused', async () => {
  const level = await levelOf(
    [box([20, 0, 0], [21, 1, 1])],
    [thing('info_player_deathmatch', [0, 1, 0])],
  );
  const warnings = [];
  const lost = await loadBots({ levels: [level], onWarning: ({ code }) => warnings.push(code) });
  expect(warnings).toEqual(['ai/no-floor']);
  expect(play({ level, bots: lost, count: 1 }, 3).leftWorld).toBe(1);
  expect(() => play({ level }, 1)).toThrow(/add it to the levels of loadBots/);
  expect(() => play({ count: 0 }, 1)).toThrow(/"count" is 0/);
});
