import { Contents } from '@zfx/level';
import { expect, test } from 'vitest';
import { box, entity, play } from './play.js';

const HERE = box([-32, -32, 0], [32, 32, 64], 'trigger');
const say = (targetname, message = targetname) => entity('target_print', { targetname, message });
const standIn = (entities, options) => {
  const game = play(entities, options);
  game.join();
  return game;
};

test('a trigger fires once, or after each wait', () => {
  expect(standIn([entity('trigger_once', { message: 'a' }, HERE)]).run(2).said).toEqual(['a']);
  const game = standIn([entity('trigger_multiple', { message: 'a', wait: 0.5 }, HERE)]).run(2);
  expect(game.of('message').map(({ tick }) => tick)).toEqual([1, 31, 61, 91]);
});

test('one with an angle needs a player who faces that way, and none heeds a ghost', () => {
  const game = standIn([entity('trigger_once', { message: 'a', angle: 270 }, HERE)]);
  const [{ state, command }] = game.actors;
  expect(game.run(0.1).said).toEqual([]);
  [command.yaw, state.mode] = [Math.PI, 'noclip'];
  expect(game.run(0.1).said).toEqual([]);
  state.mode = 'walk';
  expect(game.run(0.1).said).toEqual(['a']);
});

test('signals pass relays, delays and counters with their cause, and remove things', () => {
  const game = standIn([
    entity('trigger_multiple', { target: 'Late', wait: 0.25 }, HERE),
    entity('trigger_relay', { targetname: 'late', target: 'count', delay: 1 }),
    entity('trigger_counter', {
      targetname: 'count',
      count: 3,
      killtarget: 'wall',
      target: 'lamp',
    }),
    entity('func_wall', { targetname: 'wall' }, box([64, -64, 0], [80, 64, 64])),
    entity('light_torch', { targetname: 'lamp', spawnflags: 1 }),
  ]);
  const look = () => [game.world.tracer.lineOfSight([0, 1, 0], [5, 1, 0]), game.world.isOn(5)];
  game.run(1.5);
  expect(look()).toEqual([false, false]);
  game.run(3);
  expect(look()).toEqual([true, true]);
  expect(game.events).toMatchObject([
    { tick: 61, text: '2 more to go', actor: 0 },
    { tick: 76, text: '1 more to go' },
    { tick: 91, text: 'All done' },
  ]);
});

test("Quake 3's timers, delays, picks and targets work", () => {
  const entities = [
    entity('trigger_always', { target: 'timer' }),
    entity('func_timer', { targetname: 'timer', target: 'delay', wait: 0.5 }),
    entity('target_delay', { targetname: 'delay', target: 'pick', wait: 2 }),
    entity('target_relay', { targetname: 'pick', target: 'any', spawnflags: 4 }),
    say('any', 'a'),
    entity('target_speaker', { targetname: 'any', noise: 'b' }),
  ];
  const texts = (seed) =>
    play(entities, { seed })
      .run(12)
      .events.map(({ text }) => text);
  expect([texts(1).length, new Set(texts(1))]).toEqual([20, new Set(['a', 'b'])]);
  expect(texts(1)).toEqual(texts(1));
  expect(texts(1)).not.toEqual(texts(2));
});

test('secrets and exits are reported once', () => {
  const game = standIn([
    entity('trigger_secret', {}, HERE),
    entity('trigger_changelevel', { map: 'e1m2' }, HERE),
  ]);
  expect(game.run(1).events).toMatchObject([
    { type: 'secret' },
    { type: 'changelevel', text: 'e1m2' },
  ]);
});

test('a trigger with health stops shots until it is shot away', () => {
  const { world } = play([entity('trigger_once', { health: 5 }, HERE)]);
  const isClear = () => world.tracer.lineOfSight([-5, 1, 0], [5, 1, 0]);
  expect([isClear(), world.damage(1, 5), isClear()]).toEqual([false, true, true]);
});

test.for([
  ['quake', 2],
  ['quake3', 20],
])('a %s trigger_hurt harms all in it %i times in two seconds', ([dialect, blows]) => {
  const game = standIn([entity('trigger_hurt', {}, HERE)], { dialect });
  game.join();
  const expected = Array.from({ length: 2 * blows }, (_, i) => ({ actor: i % 2, amount: 5 }));
  expect(game.run(2).of('harm')).toMatchObject(expected);
});

test.for([
  ['*lava1', 'lava', 30, 10],
  ['*slime', 'slime', 12, 2],
  ['*water', 'water', 0, 0],
])('%s is swum in, and harms by depth', ([texture, text, amount, blows]) => {
  const game = standIn([], { brushes: [box([-99, -99, 0], [99, 99, 256], texture)] }).run(2);
  expect(game.actors[0].state).toMatchObject({ liquid: Contents[text], liquidDepth: 3 });
  expect(game.events).toMatchObject(Array(blows).fill({ type: 'harm', text, amount, entity: 0 }));
});

test.for(['func_ladder', 'func_group'])('a ladder in a %s is climbed', (classname) => {
  const ladder = entity(classname, {}, box([-32, 24, 0], [32, 32, 512], 'common/ladder'));
  const game = standIn([ladder], { brushes: [box([-64, 32, 0], [64, 48, 512])] });
  Object.assign(game.actors[0].command, { forward: 1, pitch: 0.5 });
  expect(game.run(2).actors[0].state.position[1]).toBeGreaterThan(3);
});

test.for([
  ['quake', 'info_teleport_destination', 67, 300],
  ['quake3', 'misc_teleporter_dest', 41, 400],
])('a %s teleporter turns and launches, and reports a telefrag', ([dialect, name, feet, speed]) => {
  const exit = entity(name, { targetname: 'a', origin: '512 0 64', angle: 180 });
  const game = standIn([entity('trigger_teleport', { target: 'a' }, HERE), exit], { dialect });
  game.join([16.5, 1, 0]);
  game.join([17.5, 1, 0]);
  game.tick();
  expect(game.actors[0].state).toMatchObject({
    position: [16, feet / 32, 0],
    velocity: [-speed / 32, 0, 0],
  });
  expect(game.events).toMatchObject([
    { type: 'teleport', actor: 0, position: [16, feet / 32, 0], yaw: expect.closeTo(Math.PI / 2) },
    { type: 'telefrag', actor: 1, by: 0 },
  ]);
});

test('a named Quake teleporter works only just after it is set off', () => {
  const exit = entity('info_teleport_destination', { targetname: 'a', origin: '512 0 0' });
  const game = standIn([entity('trigger_teleport', { target: 'a', targetname: 'b' }, HERE), exit]);
  expect(game.run(1).events).toEqual([]);
  game.world.activate(1);
  expect(game.run(1).of('teleport').length).toBe(1);
});

test("Quake's push is ten times its speed, and sounds once", () => {
  const game = standIn([entity('trigger_push', { angle: -1, speed: 64 }, HERE)]);
  game.tick();
  expect(game.actors[0].state.velocity).toEqual([0, 20, 0]);
  expect(game.run(1).of('launch').length).toBe(1);
});

test.for([25, 9.81])('an aimed pad peaks at its target under gravity %d', (gravity) => {
  const pad = entity('trigger_push', { target: 'a' }, box([-32, -32, -1], [32, 32, 1]));
  const game = play([pad, entity('target_position', { targetname: 'a', origin: '320 160 256' })]);
  const actor = game.join();
  actor.tuning = { ...actor.tuning, gravity };
  game.run(0.1).until(() => actor.state.velocity[1] <= 0, 3);
  [10, 8, -5].forEach((at, i) => expect(Math.abs(actor.state.position[i] - at)).toBeLessThan(0.4));
});

test.for([
  [{}, { spawnflags: 512 }, false],
  [{ skill: 'hard' }, { spawnflags: 512 }, true],
  [{ mode: 'deathmatch' }, { spawnflags: 1792 }, true],
  [{ mode: 'team' }, { spawnflags: 2048 }, false],
  [{ mode: 'deathmatch' }, { notfree: 1 }, false],
  [{ mode: 'team', dialect: 'quake3' }, { notfree: 1, gametype: 'team ctf' }, true],
  [{ mode: 'deathmatch', dialect: 'quake3' }, { gametype: 'ctf' }, false],
])('with %j a wall with %j is there: %s', ([options, keys, isThere]) => {
  const { world } = play([entity('func_wall', keys, box([-8, -8, 0], [8, 8, 64]))], options);
  const isClear = world.tracer.lineOfSight([-5, 1, 0], [5, 1, 0]);
  expect([world.exists(1), !isClear]).toEqual([isThere, isThere]);
});
