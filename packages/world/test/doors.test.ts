import { createTrace } from '@zfx/scene-management';
import { expect, test } from 'vitest';
import { box, entity, play } from './play.js';

/** Across the way north, 6 m from the origin. */
const LEAF = box([-64, 192, 0], [64, 208, 128]);
const door = (keys, brush = LEAF) => entity('func_door', { angle: -1, ...keys }, brush);
const UNDER = [0, 0.01, -6.25];

function walkUp(game, more) {
  const actor = game.join(undefined, more);
  actor.command.forward = 1;
  return actor;
}

test('P5 a door opens as one comes near, lets one through, and shuts after its wait', () => {
  const game = play([door()]);
  const { state } = walkUp(game);
  game.run(2.5);
  expect(game.offset(1)).toEqual([0, 0, 120]);
  expect(state.position[2]).toBeLessThan(-10);
  game.run(5);
  expect(game.offset(1)).toEqual([0, 0, 0]);
  const [start, stop, back, shut] = game.events;
  expect(game.events.map(({ type }) => type)).toEqual(['start', 'stop', 'start', 'stop']);
  expect([stop.tick - start.tick, back.tick - stop.tick, shut.tick - back.tick]).toEqual([
    72, 180, 72,
  ]);
  expect([start.position, start.actor, stop.position]).toEqual([
    [0, 2, -6.25],
    0,
    [0, 5.75, -6.25],
  ]);
});

test('it stays open for one who lingers, whose stay seldom changes the state', () => {
  const game = play([door({ wait: 1 })]);
  game.join(UNDER.with(2, -5));
  game.run(2);
  const states = new Set();
  game.run(5, () => states.add(game.world.state.words.join()));
  expect(game.of('start').length).toBe(1);
  expect(states.size).toBeLessThan(25);
});

test('P5 a sliding door has an axis and a signed distance, and opens by use', () => {
  const keys = { axis: 'x', distance: -96, wait: 1, speed: 192 };
  const game = play([entity('func_door_sliding', keys, LEAF)]);
  const actor = walkUp(game);
  expect(game.world.use(actor)).toBe(false);
  expect(game.run(2).offset(1)).toEqual([0, 0, 0]);
  expect(game.world.use(actor)).toBe(true);
  expect(game.run(1).offset(1)).toEqual([-96, 0, 0]);
  expect(game.run(1).offset(1)).toEqual([0, 0, 0]);
});

test('use does not reach through a wall', () => {
  const game = play([door({ opens: 'use' })], { brushes: [box([-256, 176, 0], [256, 184, 256])] });
  const actor = walkUp(game);
  expect(game.run(2).world.use(actor)).toBe(false);
});

const leaves = (left, right) => [
  door({ angle: 180, ...left }, box([-64, 192, 0], [0, 208, 128])),
  door({ angle: 0, ...right }, box([0, 192, 0], [64, 208, 128])),
];

test.for([
  ['leaves that touch', {}, {}, 'quake', 56],
  ['unlinked leaves', {}, { spawnflags: 4 }, 'quake', 0],
  ['Quake 3 leaves', {}, {}, 'quake3', 0],
  ['a Quake 3 team', { team: 't' }, { team: 't' }, 'quake3', 56],
])('of %s, the second moves with the first or not', ([, left, right, dialect, moved]) => {
  const game = play(leaves({ targetname: 'a', ...left }, right), { dialect });
  game.world.activate(1);
  game.run(1);
  expect([game.offset(1)[0], game.offset(2)[0]]).toEqual([-56, moved]);
});

test('two leaves of one name toggle once for each signal', () => {
  const keys = { targetname: 'a', spawnflags: 32 };
  const game = play([...leaves(keys, keys), entity('trigger_relay', { target: 'a' })]);
  game.world.activate(3);
  expect(game.run(10).offset(2)[0]).toBe(56);
  game.world.activate(3);
  expect(game.run(1).offset(2)[0]).toBe(0);
});

test('one that starts open shuts when it is set off', () => {
  const game = play([door({ targetname: 'a', spawnflags: 1, wait: -1 })]);
  expect(game.offset(1)).toEqual([0, 0, 120]);
  game.world.activate(1);
  expect(game.run(9).offset(1)).toEqual([0, 0, 0]);
});

test('a named door only gives its message, every two seconds', () => {
  const game = play([door({ targetname: 'a', message: 'Opens\\nelsewhere' })]);
  walkUp(game);
  expect(game.run(4).said).toEqual(['Opens\nelsewhere', 'Opens\nelsewhere']);
  expect(game.offset(1)).toEqual([0, 0, 0]);
});

test('a key door says what it lacks, and opens for good with it', () => {
  const game = play([door({ spawnflags: 8 })]);
  const actor = walkUp(game, { keys: 1 });
  expect(game.run(1).events).toMatchObject([{ type: 'locked', text: 'gold', actor: 0 }]);
  actor.keys = 2;
  game.run(0.5).actors.length = 0;
  expect(game.run(10).of('unlocked')).toMatchObject([{ text: 'gold' }]);
  expect(game.offset(1)).toEqual([0, 0, 120]);
});

test('a door with health is found by a ray and opens to enough damage', () => {
  const game = play([door({ health: 10 })]);
  const { world } = game;
  const trace = createTrace();
  expect(world.tracer.raycast(trace, [0, 1, 0], [0, 0, -2])).toBe(true);
  expect([world.tracer.hitBody, trace.distance]).toEqual([1, 6]);
  expect([world.damage(1, 6), world.damage(1, NaN), world.damage(0, 6)]).toEqual([
    true,
    false,
    false,
  ]);
  expect(game.run(1).offset(1)[2]).toBe(0);
  world.damage(1, 6);
  game.run(2);
  expect(world.tracer.lineOfSight([0, 1, 0], [0, 1, -9])).toBe(true);
  expect(world.tracer.traceSegment(trace, [0, 5, 0], [0, 5, -9])).toBe(true);
  expect(trace.position).toEqual([0, 5, -6]);
});

test.for([
  ['turns back', {}, 'quake', 120, 1],
  ['that crushes bears down', { spawnflags: 4, speed: 100 }, 'quake3', 57, 13],
])('a blocked door %s', ([, keys, dialect, height, blows]) => {
  const game = play([door({ targetname: 'a', wait: 1, dmg: 7, ...keys })], { dialect });
  game.world.activate(1);
  const { state } = game.run(1.5).join(UNDER);
  game.run(2.6);
  expect(Math.abs(game.offset(1)[2] - height)).toBeLessThan(1);
  expect(game.of('harm')).toMatchObject(Array(blows).fill({ amount: 7, text: 'crush', actor: 0 }));
  expect([state.stuck, state.position[2]]).toEqual([false, UNDER[2]]);
});

test('leaves that shut on someone push, and then both turn back', () => {
  const game = play(leaves({ targetname: 'a', wait: 1 }, { wait: 1 }));
  game.world.activate(1);
  const { state } = game.run(1).join(UNDER.with(0, 1));
  game.until(() => game.of('harm').length > 0, 3);
  expect(Math.abs(state.position[0])).toBeLessThan(0.1);
  game.run(0.6, () => expect(state.stuck).toBe(false));
  expect([game.offset(1)[0], game.offset(2)[0]]).toEqual([-56, 56]);
});

test('a secret door steps down, pauses and slides', () => {
  const game = play([entity('func_door_secret', { spawnflags: 5, t_width: 50 }, LEAF)]);
  game.world.damage(1, 1);
  expect(game.run(1).offset(1)).toEqual([0, 0, -50]);
  expect(game.run(1).offset(1)).toEqual([0, 0, -50]);
  expect(game.run(20).offset(1)).toEqual([128, 0, -50]);
});

test('P14 a button goes in, lights up, sets off its target and comes out', () => {
  const button = entity(
    'func_button',
    { angle: 90, target: 'a' },
    box([-16, 64, 32], [16, 72, 64]),
  );
  const game = play([door({ targetname: 'a' }), button]);
  const actor = walkUp(game);
  expect(game.until(() => game.world.isOn(2), 1)).toBe(true);
  expect(game.offset(2)).toEqual([0, 4, 0]);
  expect(game.of('start')).toMatchObject([{ entity: 2 }, { entity: 1, actor: 0 }]);
  actor.command.forward = -1;
  expect(game.run(1.5).offset(2)).toEqual([0, 0, 0]);
});

test('a pair of hinged doors, which only slide, part toward their hinges', () => {
  const leaf = (from, hinge) =>
    entity(
      'func_door_rotating',
      {},
      box([from, 64, 0], [from + 64, 72, 96]),
      box([hinge - 4, 64, 0], [hinge + 4, 72, 8], 'origin'),
    );
  const game = play([leaf(-64, -64), leaf(0, 64)]);
  game.join([0, 0.01, -1]);
  game.run(1);
  expect([game.offset(1)[0], game.offset(2)[0]]).toEqual([-56, 56]);
});
