import { quantizeCharacterState } from '@zfx/movement';
import { expect, test } from 'vitest';
import { box, entity, play } from './play.js';

const SLAB = box([-64, -64, 120], [64, 64, 136]);
const corner = (name, origin, target, more) =>
  entity('path_corner', { targetname: name, origin, ...(target && { target }), ...more });
const shuttle = (far, keys) => [
  entity('func_train', { target: 'a', ...keys }, SLAB),
  corner('a', '-64 -64 0', 'b'),
  corner('b', far, 'a'),
];
const ON_SLAB = [0, 0.501, 0];

test.for([
  [60, false],
  [20, false],
  [60, true],
])(
  'F20 at %i ticks a second, rounded for the wire: %s, feet keep to a lift',
  ([tickRate, rounds]) => {
    const game = play(shuttle('-64 -64 200'), { tickRate });
    const { state } = game.join(ON_SLAB);
    const heights = [];
    game.run(0.1).run(9, () => {
      if (rounds) quantizeCharacterState(state);
      heights.push(state.position[1]);
      const top = (136 + game.offset(1)[2]) / 32;
      expect(Math.abs(state.position[1] - top - 0.001)).toBeLessThan(0.002);
      expect([state.groundBody, state.landingSpeed]).toEqual([1, 0]);
      expect(Math.abs(state.eyeOffset)).toBeLessThan(0.002);
    });
    expect(Math.max(...heights) - Math.min(...heights)).toBeCloseTo(6.25, 2);
  },
);

test('P14 a lift rises for a rider, stays while ridden, and goes down after', () => {
  const game = play([entity('func_plat', { height: 120 }, SLAB)]);
  expect(game.run(1).offset(1)).toEqual([0, 0, -120]);
  const { state } = game.join(ON_SLAB);
  game.run(8);
  expect(state.position[1]).toBeCloseTo(4.25, 2);
  game.actors.length = 0;
  expect(game.run(2.2).offset(1)).toEqual([0, 0, -120]);
});

test('a named Quake lift waits at the top until it is let down', () => {
  const game = play([entity('func_plat', { height: 120, targetname: 'a' }, SLAB)]);
  expect(game.run(9).offset(1)[2]).toBe(0);
  game.world.activate(1);
  expect(game.run(1).offset(1)[2]).toBe(-120);
});

test('a lift that would crush one rider turns back with both', () => {
  const brushes = [box([16, -64, 128], [128, 64, 160])];
  const game = play([entity('func_plat', { height: 120 }, SLAB)], { brushes });
  const [free] = [game.join(ON_SLAB.with(0, -1)), game.join(ON_SLAB.with(0, 1))];
  game.run(0.1).run(0.6, () => {
    expect(free.state.position[1] * 32 - game.offset(1)[2]).toBeCloseTo(136, 0);
    expect(game.actors.some(({ state }) => state.stuck)).toBe(false);
  });
  expect(game.of('harm')).toMatchObject([{ actor: 1, text: 'crush' }]);
});

test('P14 a train carries a rider sideways, who keeps its speed in a jump', () => {
  const game = play(shuttle('736 -64 0'));
  const { state, command } = game.join(ON_SLAB);
  game.run(1);
  const lag = state.position[0] - game.offset(1)[0] / 32;
  command.jump = true;
  game.run(2);
  expect(state.groundBody).toBe(1);
  expect(Math.abs(state.position[0] - game.offset(1)[0] / 32 - lag)).toBeLessThan(0.7);
});

test('a wall wipes a rider off a train, and does not block it', () => {
  const game = play(shuttle('736 -64 0'), { brushes: [box([128, -64, 32], [144, 64, 128])] });
  const { state } = game.join(ON_SLAB);
  game.run(4);
  expect([game.offset(1)[0], game.of('harm'), state.groundBody]).toEqual([400, [], 0]);
});

test('one who stands on two platforms that rise together is lifted once', () => {
  const keys = { angle: -1, lip: -100, targetname: 'a', wait: -1 };
  const game = play([
    entity('func_door', keys, box([-64, -64, 0], [0, 64, 16])),
    entity('func_door', keys, box([0, -64, 0], [64, 64, 16])),
  ]);
  const { state } = game.join(ON_SLAB);
  game.run(0.1).world.activate(1);
  game.run(2, () => {
    expect(state.position[1] * 32 - game.offset(1)[2]).toBeCloseTo(16, 0);
    expect(Math.abs(state.eyeOffset)).toBeLessThan(0.002);
  });
});

test('a train waits at corners, halts at one with wait -1, and ends with its path', () => {
  const game = play([
    entity('func_train', { target: 'a', targetname: 'go' }, SLAB),
    corner('a', '-64 -64 120', 'b'),
    corner('b', '36 -64 120', 'c', { wait: 1 }),
    corner('c', '36 36 120', 'd', { wait: -1, speed: 200 }),
    corner('d', '36 36 320'),
  ]);
  expect(game.run(1).offset(1)).toEqual([0, 0, 0]);
  game.world.activate(1);
  expect(game.run(2).offset(1)).toEqual([100, 0, 0]);
  expect(game.run(5).offset(1)).toEqual([100, 100, 0]);
  game.world.activate(1);
  expect(game.run(1).offset(1)).toEqual([100, 100, 200]);
  game.world.activate(1);
  expect(game.run(5).offset(1)).toEqual([100, 100, 200]);
  expect(game.events.map(({ type }) => type).join()).toBe('start,stop,start,stop,start,stop');
});

test('a Quake 3 train follows the corners with its origin brush', () => {
  const pivot = box([-8, -8, 120], [8, 8, 136], 'common/origin');
  const entities = [entity('func_train', { target: 'a' }, SLAB, pivot), corner('a', '0 0 200')];
  expect(play(entities, { dialect: 'quake3' }).offset(1)).toEqual([0, 0, 72]);
});

test('a bobbing mover follows a sine, and kills whoever blocks it', () => {
  const game = play([entity('func_bobbing', { height: 100 }, SLAB)]);
  game.join();
  game.run(4, () => {
    const expected = 100 * Math.sin((game.world.state.tick / 240) * 2 * Math.PI);
    expect(game.offset(1)[2]).toBeCloseTo(expected, 2);
  });
  expect(game.of('harm')[0]).toMatchObject({ amount: 10_000, text: 'crush' });
});

test('a train that is blocked as it sets out stays put, harms, and does not keep starting', () => {
  const game = play(shuttle('-64 -64 200'), { brushes: [box([-64, -64, 72.1], [64, 64, 99])] });
  game.join(ON_SLAB);
  game.run(1);
  expect([game.offset(1)[2], game.of('harm').length, game.of('start')]).toEqual([-120, 10, []]);
});
