import { compileLevel } from '@zfx/level-compiler';
import { readMap } from '@zfx/level/map';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildCourtyard } from '../src/courtyard/index.js';
import { buildLevel } from '../src/level/load.js';
import { Player } from '../src/level/player.js';
import { box, entity, floor, platform, start } from './maps.js';

const levelOf = (text) => buildLevel(readMap(text).document, new Map(), []);
const codes = (level) => level.warnings.map(({ code }) => code);

function enter(level) {
  const player = new Player(level);
  onTestFinished(() => player.dispose());
  return player;
}

/** @returns The position after each tick. */
function walk(player, seconds, forward = 1) {
  player.command.forward = forward;
  return Array.from({ length: seconds * 60 }, () => {
    player.step();
    return [...player.state.position];
  });
}

test('one who walks off the world is put back at the spawn point', () => {
  const path = walk(enter(levelOf(platform('Edge'))), 5);
  const back = path.findIndex(([, y], i) => i > 0 && path[i - 1][1] < -15 && y > -1);
  expect(path[back]).toEqual([0, 0, 0]);
});

test('one who flies may go below the world', () => {
  const player = enter(levelOf(platform('Edge')));
  player.toggleFlight();
  player.command.up = -1;
  expect(walk(player, 10, 0).at(-1)[1]).toBeLessThan(-40);
});

test('a door does not shut the walker in, as a wall does', () => {
  const reach = (classname) => {
    const barrier = entity(classname, '"angle" "-1"', box([-512, 64, 0], [512, 80, 128]));
    return -walk(enter(levelOf(platform('Cell') + barrier)), 3).at(-1)[2];
  };
  expect(reach('func_wall')).toBeCloseTo(1.5, 1);
  expect(reach('func_door')).toBeGreaterThan(5);
});

test('with no spawn point, or none with a floor, one starts in flight', () => {
  const world = entity('worldspawn', floor());
  expect(enter(levelOf(world + start('0 0 200'))).state.mode).toBe('walk');
  expect(enter(levelOf(world + start('900 0 24'))).state.mode).toBe('noclip');

  const bare = levelOf(world);
  expect(codes(bare)).toEqual(['viewer/no-spawn-point']);
  expect(enter(bare).state.mode).toBe('noclip');
  const lit = enter(levelOf(world + entity('light', '"origin" "64 0 96"')));
  expect(lit.eye([0, 0, 0], 1)).toEqual([2, 3, 0].map((value) => expect.closeTo(value)));
});

test('a map with no brushes can be entered, and says that it is empty', () => {
  for (const text of [entity('worldspawn'), entity('worldspawn') + start()]) {
    const level = levelOf(text);
    expect(codes(level)).toEqual(['viewer/nothing-to-draw']);
    expect(walk(enter(level), 1).flat().every(Number.isFinite)).toBe(true);
  }
});

test('the use key shoots or forces a mover that is out of reach', () => {
  for (const key of ['"health" "50"', '"targetname" "far"']) {
    const door = entity('func_door', key, box([-64, 400, 0], [64, 416, 128]));
    const player = enter(levelOf(platform('Hall') + door));
    expect(player.use()).toBe(true);
    walk(player, 2, 0);
    expect(player.world.offsetOf([], 2)).toEqual([3.75, 0, 0]);
    expect(player.use()).toBe(false);
  }
});

test('deadly harm puts one back at the spawn point, and less does not', () => {
  const reach = (harm) => {
    const trap = entity('trigger_hurt', `"dmg" "${harm}"`, box([-64, 128, 0], [64, 160, 64]));
    return -Math.min(...walk(enter(levelOf(platform('Trap') + trap)), 1).map(([, , z]) => z));
  };
  expect([reach(1000) < 4, reach(5) > 6]).toEqual([true, true]);
});

describe('the courtyard', () => {
  const courtyard = buildCourtyard();
  const from = (position) => {
    const player = enter(courtyard);
    player.state.position = position;
    player.command.yaw = 0;
    return player;
  };

  test('has no faults, and has just the textures that it names', () => {
    expect([courtyard.warnings, enter(courtyard).world.warnings]).toEqual([[], []]);
    const named = new Set(courtyard.content.mesh.surfaces.map(({ texture }) => texture));
    expect(new Set(courtyard.content.textures.keys())).toEqual(named);
  });

  test('is sealed, and compiles without a warning', async () => {
    const { document, textures } = courtyard.content;
    const { level, warnings } = await compileLevel(document, {
      textures,
      light: false,
      workers: 0,
    });
    expect([level.sealed, warnings]).toEqual([true, []]);
  });

  test('has a ramp up to the gallery', () => {
    expect(walk(from([10, 0.1, 10]), 4).at(-1)[1]).toBeCloseTo(5, 1);
  });

  test('has a door, and behind it a teleporter to the gallery', () => {
    const player = from([0, 0.1, 12]);
    player.command.yaw = Math.PI;
    const events = [];
    player.onEvent = (event) => events.push(event);
    const path = walk(player, 1.5);
    const { position, yaw } = events.find(({ type }) => type === 'teleport');
    expect([position[1] > 5, player.command.yaw]).toEqual([true, yaw]);
    expect(path.at(-1)[1]).toBeCloseTo(5, 1);
  });

  test('has a lift up to the gallery', () => {
    const player = from([2, 0.3, -6.5]);
    walk(player, 2, 0);
    expect(walk(player, 1).at(-1)).toEqual([2, expect.closeTo(5, 1), expect.closeTo(-13.5, 0)]);
  });

  test('has a pool that one can wade through', () => {
    const path = walk(from([2.5, 0.1, 10]), 1.5);
    expect(Math.min(...path.map(([, y]) => y))).toBeCloseTo(-0.75, 1);
    expect(path.at(-1)[1]).toBeCloseTo(0, 1);
  });
});
