import { readFileSync } from 'node:fs';
import { readLevel } from '@zfx/level/read';
import { ARENA_TUNING } from '@zfx/movement';
import { createTrace } from '@zfx/scene-management';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { vec3 } from '@zfx/zfx3d';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWorld } from '../src/index.js';
import { Game } from './play.js';

const GRENADE = {
  ...ARENA_TUNING,
  width: 0.1,
  height: 0.1,
  crouchHeight: 0.1,
  eyeHeight: 0.05,
  crouchEyeHeight: 0.05,
  stepHeight: 0,
};
const SHARES = [0.5, 0.25, 0.75, 0, 1, 0.12, 0.88];

/** Places for the feet at which a player is free and meets a box. */
function* roomIn(world, { min, max }, { width, height }) {
  const half = [width / 2, height / 2, width / 2];
  const trace = createTrace();
  const across = (i, share) => min[i] + (max[i] - min[i]) * share + 0.9 * width * (share - 0.5);
  const heights = [
    min[1] + 0.01,
    min[1] + 0.07,
    max[1] - 0.05,
    (min[1] + max[1]) / 2,
    min[1] - 1,
    min[1] - 1.7,
  ];
  for (const y of heights) {
    for (const [x, z] of SHARES.flatMap((x) => SHARES.map((z) => [across(0, x), across(2, z)]))) {
      const centre = [x, y + half[1], z];
      world.tracer.traceBox(trace, centre, centre, half);
      if (!trace.startSolid) yield [x, y, z];
    }
  }
}

const COUNTS = {
  'librequake/lqdm1.map': { door: 2 },
  'librequake/lqdm7.map': { teleporter: 6 },
  'librequake/lqdm9.map': { door: 2, button: 3, lift: 2, teleporter: 1, pad: 3 },
  'librequake/lqdm9.bsp': { door: 2, button: 3, lift: 2, teleporter: 1, pad: 3 },
  'librequake/e2m2.map': { door: 18, button: 6, lift: 2, teleporter: 20 },
  'librequake/e2m4.map': { door: 105, button: 19, lift: 2, train: 36, teleporter: 17 },
  'quake/dm4.map': { teleporter: 5 },
  'openarena/oacmpdm5.map': { teleporter: 6, pad: 8 },
  'openarena/oacmpdm5.bsp': { teleporter: 6, pad: 8 },
};

describe.skipIf(!hasData("the real maps' entities")).each(Object.keys(COUNTS))('%s', (file) => {
  let world, start;
  beforeAll(async () => {
    const { document, level } = await readLevel(readFileSync(dataPath('maps', file)), { file });
    // The single-player maps have many slow movers, so they run at a low rate.
    const options = file.includes('dm') ? { mode: 'deathmatch' } : { tickRate: 10 };
    world = createWorld(document ?? level, options);
    start = world.save();
  });
  afterAll(() => world.dispose());

  const anew = () => (world.restore(start), new Game(world));
  const isAt = (index, stop) => vec3.distance(world.offsetOf([], index), stop) < 1e-6;

  /** Tries each entity of a role, and expects no complaint. */
  function each(role, title, check) {
    if (!COUNTS[file][role]) return;
    test(title, () => {
      const all = world.entities.filter(({ route }) => route?.role === role);
      const faults = all.flatMap((it) => {
        const fault = check(it, it.route);
        return fault ? [`${it.index} at ${it.bounds.min.map((v) => v * 32)}: ${fault}`] : [];
      });
      expect(faults).toEqual([]);
      expect(all.length).toBe(COUNTS[file][role]);
    });
  }

  /** Starts a game with a player at each free place in a field, until one passes. */
  function from(field, passes, tuning = ARENA_TUNING, ready = anew) {
    ready();
    for (const feet of roomIn(world, field, tuning)) {
      const game = ready();
      if (passes(game, game.join(feet, { keys: 3, tuning }))) return true;
      ready();
    }
    return false;
  }

  function setOff({ index, bounds, route }) {
    const arrives = (game) => game.until(() => isAt(index, route.stops.at(-1)), 60);
    if (route.start === 'touch' || route.start === 'key') {
      const margin = { min: bounds.min.map((v) => v - 0.06), max: bounds.max.map((v) => v + 0.06) };
      const field = route.role === 'door' && route.field ? route.field : margin;
      const works = from(field, (game) => {
        const hasStarted = game
          .run(0.1)
          .of('start')
          .some((event) => event.entity === index);
        game.actors.length = 0;
        return hasStarted && arrives(game);
      });
      return works ? undefined : 'does not answer a touch';
    }
    const game = anew();
    if (route.start === 'shot') world.damage(index, 100);
    else world.activate(index);
    return arrives(game) ? undefined : `does not answer a ${route.start}`;
  }

  each('door', 'each door opens', setOff);
  each('button', 'each button goes in', setOff);

  each('lift', 'F20 each lift carries a rider to the top', ({ index }, { field, stops, start }) => {
    const game = anew();
    if (start === 'trigger') world.activate(index);
    game.until(() => isAt(index, stops[0]), 30);
    const down = world.save();
    const lowered = () => (world.restore(down), new Game(world));
    const rides = (game, { state }) => {
      if (!game.until(() => state.groundBody === index, 0.2)) return false;
      const gaps = [];
      const hasArrived = game.until(() => {
        gaps.push(state.position[1] - world.offsetOf([], index)[1]);
        return isAt(index, stops[1]);
      }, 3);
      return (
        hasArrived &&
        gaps.length > world.tickRate / 2 &&
        Math.max(...gaps) - Math.min(...gaps) < 1e-3
      );
    };
    return from(field, rides, ARENA_TUNING, lowered) ? undefined : 'does not';
  });

  each('train', 'each train reaches its second corner', ({ index }, { stops }) => {
    const game = anew();
    world.activate(index);
    return game.until(() => isAt(index, stops[1]), 60) ? undefined : 'does not';
  });

  each('teleporter', 'each teleporter delivers', ({ index }, { field, destination }) => {
    const works = from(field, (game, actor) => {
      world.activate(index);
      world.touch(actor);
      const hasArrived = vec3.distance(actor.state.position, destination) < 1e-6;
      return hasArrived && !game.run(0.2).actors[0].state.stuck;
    });
    return works ? undefined : 'does not';
  });

  each('pad', 'each pad throws high, or to its mark', (_, { field, destination }) => {
    // Those of lqdm9 are chutes for grenades, too narrow for a player.
    const tuning = file.includes('lqdm9') ? GRENADE : ARENA_TUNING;
    const works = from(
      field,
      (game, { state }) => {
        const ground = state.position[1];
        return game.until(() => {
          if (!destination) return state.position[1] > ground + 4;
          return vec3.distance(vec3.add([], state.position, [0, 0.875, 0]), destination) < 2;
        }, 3);
      },
      tuning,
    );
    return works ? undefined : 'does not';
  });

  test('has no broken entity but those that its maker left', () => {
    expect(world.dialect).toBe(file.startsWith('openarena') ? 'quake3' : 'quake');
    const expected = ['world/missing-target', 'world/unknown-classes'];
    expect(world.warnings.filter(({ code }) => !expected.includes(code))).toEqual([]);
  });
});
