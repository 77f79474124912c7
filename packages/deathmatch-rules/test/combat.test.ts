import { expect, test } from 'vitest';
import { at, box, entity, floor } from './level.js';
import { place, start } from './play.js';

test('five bolts freeze and score, and the frozen stay put and then return out of reach', () => {
  const {
    players: [ann, bob],
    shoot,
    run,
    of,
  } = start();
  ann.state.energy = 50;
  for (let i = 0; i < 4; i++) shoot(ann, bob);
  expect(bob.state.energy).toBe(20);
  shoot(ann, bob);
  expect([bob.status, bob.timesFrozen, ann.score, ann.hits, ann.state.energy]).toEqual([
    'frozen',
    1,
    1,
    5,
    65,
  ]);
  run(0.6); // The block slides a little.
  const where = [...bob.state.position];
  Object.assign(bob.command, { forward: 1, jump: true, fire: true });
  place(ann, [-19, 19]);
  run(1.4);
  expect(bob.state.position).toEqual(where);
  expect(bob.shots).toBe(0);
  Object.assign(bob.command, { forward: 0, jump: false, fire: false });
  run(0.6);
  expect([bob.status, bob.state.energy]).toEqual(['active', 100]);
  expect(of('spawn')[0].position.slice(0, 3)).not.toEqual([-20, expect.anything(), 20]);
});

test('a spawn point out of sight is taken before a farther one in sight', () => {
  const spawns = [at('info_player_deathmatch', [0, 28]), at('info_player_deathmatch', [14, 0])];
  const level = floor([], { spawns, brushes: [box([200, -128, 0], [216, 128, 256])] });
  for (let seed = 0; seed < 4; seed++) {
    const {
      players: [ann, bob],
      freeze,
      run,
    } = start({ level, seed });
    freeze(ann, bob);
    run(3);
    expect(bob.state.position[0]).toBe(14);
  }
});

test('a shield holds until its owner fires', () => {
  const {
    match,
    players: [ann, bob],
    shoot,
  } = start();
  bob.state.shieldUntil = match.tick + 600;
  shoot(ann, bob);
  expect(bob.state.energy).toBe(100);
  shoot(bob, ann);
  shoot(ann, bob);
  expect(bob.state.energy).toBe(80);
});

test('walls stop bolts, and a near miss on the floor does a little', () => {
  const {
    players: [ann, bob],
    shoot,
    of,
  } = start({ level: floor([], { brushes: [box([256, 100, 0], [400, 116, 128])] }) });
  shoot(ann, { state: { position: [1, 0, -8] } }, 0);
  expect(of('hit')).toMatchObject([{ cause: 'splash', amount: 7, other: ann.id }]);
  place(ann, [10, 0]);
  place(bob, [10, -4.2]);
  shoot(ann, bob);
  expect(of('hit')).toHaveLength(1);
});

test('the beam spends a cell and must charge; plates absorb; overdrive doubles', () => {
  const {
    match,
    players: [ann, bob],
    shoot,
    run,
  } = start();
  Object.assign(ann.state, { hasBeam: true, cells: 2 });
  ann.command.weapon = 'beam';
  bob.state.plates = 30;
  run(0.2);
  shoot(ann, bob);
  shoot(ann, bob);
  expect([bob.state.energy, bob.state.plates, ann.state.cells]).toEqual([60, 0, 1]);
  bob.state.energy = 100;
  ann.state.overdriveUntil = match.tick + 600;
  run(0.1);
  shoot(ann, bob);
  expect([bob.status, ann.state.weapon]).toEqual(['frozen', 'bolt']);
});

test('holding the trigger gives five bolts a second', () => {
  const {
    players: [ann],
    run,
  } = start();
  Object.assign(ann.command, { fire: true, pitch: 1 });
  run(2);
  expect(ann.shots).toBe(10);
});

test('a fall out of the world costs a point, unless a rival has just hit', () => {
  const {
    match,
    players: [ann, bob],
    run,
    shoot,
    of,
  } = start();
  place(ann, [40, 0]);
  run(4.5);
  expect([ann.score, ann.status, match.counters.leftWorld]).toEqual([-1, 'active', 1]);
  place(ann, [0, 0]);
  shoot(ann, bob);
  place(bob, [40, 0]);
  run(1.5);
  expect([ann.score, bob.score]).toEqual([0, 0]);
  expect(of('freeze')[1]).toMatchObject({ player: bob.id, other: ann.id, cause: 'void' });
});

test.each([
  ['lava', 3, [], [box([256, -64, 0], [384, 64, 96], '*lava1')]],
  ['slime', 10, [], [box([256, -64, 0], [384, 64, 96], '*slime')]],
  ['water', 23, [], [box([256, -64, 0], [384, 64, 96], '*water')]],
  ['hazard', 1, [entity('trigger_hurt', { dmg: 9999 }, box([256, -64, 0], [384, 64, 96]))], []],
  [
    'crush',
    6,
    [entity('func_door', { angle: -2, lip: -60, dmg: 100 }, box([256, -64, 64], [384, 64, 68]))],
    [],
  ],
])('%s freezes', (cause, seconds, entities, brushes) => {
  const {
    players: [ann],
    run,
    of,
  } = start({ level: floor(entities, { brushes }) });
  place(ann, [10, 0]);
  run(seconds);
  expect(of('freeze')[0]).toMatchObject({ player: ann.id, other: -1, cause });
});

test('a teleporter turns the view, and freezes whoever is in the way', () => {
  const level = floor([
    entity('trigger_teleport', { target: 'exit' }, box([256, -64, 0], [384, 64, 96])),
    entity('info_teleport_destination', { targetname: 'exit', origin: '0 256 0', angle: 180 }),
  ]);
  const {
    players: [ann, bob],
    run,
    of,
  } = start({ level });
  place(ann, [10, 0]);
  run(0.1);
  expect(ann.command.yaw).toBeCloseTo(Math.PI / 2, 3);
  expect(ann.state.yaw).toBeCloseTo(Math.PI / 2, 3);
  expect(of('freeze')).toMatchObject([{ player: bob.id, other: ann.id, cause: 'telefrag' }]);
});

test('players block each other', () => {
  const {
    players: [ann],
    run,
  } = start();
  Object.assign(ann.command, { forward: 1, yaw: 0 });
  run(2);
  expect(ann.state.position[2]).toBeCloseTo(-7, 1);
});
