import { compileLevel } from '@zfx/level-compiler';
import { expect, test } from 'vitest';
import { RULES } from '../src/index.js';
import { at, box, entity, floor, twoRooms } from './level.js';
import { aim, host, place } from './play.js';

const aimAt = ({ client: { view }, input }, other) =>
  aim(input, view.eye.position, view.player(other.client.id).position);

test('on a bad line, two freeze each other and see the same score and feed', () => {
  const { duel, run } = host({ conditions: { delay: 0.06, jitter: 0.02, loss: 0.05 } });
  const [ann, bob] = duel();
  for (const [shooter, victim] of [
    [ann, bob],
    [bob, ann],
  ]) {
    run(2, () => {
      aimAt(shooter, victim);
      shooter.input.fire = victim.player.status === 'active';
    });
    run(3);
    [ann, bob].forEach(({ player }, i) => place(player, [0, -10 * i]));
    run(0.5);
  }
  for (const person of [ann, bob]) {
    expect(person.client.standings.map(({ score, timesFrozen }) => [score, timesFrozen])).toEqual([
      [1, 1],
      [1, 1],
    ]);
    expect(person.of('freeze').map(({ other }) => other)).toEqual([ann.client.id, bob.client.id]);
    expect(person.of('hit')).toHaveLength(10);
    expect(person.client.view.bolts).toEqual([]);
  }
  expect(ann.client.network.roundTrip).toBeCloseTo(0.12, 1);
});

test("an onlooker sees a bolt end at its shooter's team-mate", () => {
  const { server, join, run } = host();
  const { id: match } = server.createMatch({ mode: 'team' });
  const people = ['Ann', 'Bob', 'Cy'].map((name) => join(name, { match }));
  run(3.8);
  const isPaired = (one) => people.some((it) => it !== one && it.player.team === one.player.team);
  const [shooter, mate] = people.filter(isPaired);
  const onlooker = people.find((one) => !isPaired(one));
  [shooter, mate, onlooker].forEach(({ player }, i) => place(player, [i < 2 ? 0 : 5, -6 * i]));
  run(0.6);
  aimAt(shooter, mate);
  shooter.input.fire = true;
  run(0.1);
  shooter.input.fire = false;
  run(1);
  expect(onlooker.of('hit')).toEqual([]);
  expect(onlooker.of('impact').map(({ player }) => player)).toEqual([mate.client.id]);
});

test("one's own shot shows at once, even a tap between ticks, and only once", () => {
  const { duel, run } = host({ conditions: { delay: 0.1 } });
  const [ann, bob] = duel();
  Object.assign(ann.input, { fire: true, pitch: -0.2, yaw: 2 });
  run(1 / 500, undefined, 500);
  ann.input.fire = false;
  run(0.02, undefined, 500);
  expect(ann.client.view.bolts).toHaveLength(1);
  expect(ann.player.shots).toBe(0);
  run(1);
  for (const person of [ann, bob])
    expect([person.of('fire').length, person.of('impact').length]).toEqual([1, 1]);
  expect(bob.of('impact')[0].position).toEqual(
    ann.of('impact')[0].position.map((it) => expect.closeTo(it, 0)),
  );
});

test.each([
  ['hits a runner where the shooter drew it, and misses where it really was', 0.1, 30],
  ['does not reach back as far as a very slow line would need', 0.25, 100],
])('the beam %s', (_, delay, energy) => {
  const { duel, run } = host({ conditions: { delay } });
  const [ann, bob] = duel();
  Object.assign(ann.player.state, { hasBeam: true, cells: 5 });
  const shootAt = (feet) => {
    place(bob.player, [-11, -10]);
    Object.assign(bob.input, { right: 1, yaw: 0 });
    run(1.4);
    aim(ann.input, ann.client.view.eye.position, feet());
    ann.input.fire = true;
    run(0.02);
    ann.input.fire = false;
    run(0.5);
    return bob.player.state.energy;
  };
  expect(shootAt(() => bob.client.view.self.position)).toBe(100);
  expect(shootAt(() => ann.client.view.player(bob.client.id).position)).toBe(energy);
  expect(ann.player.shots).toBe(2);
});

test('a door, a lift, a pad, a pickup and a teleporter are predicted with no correction', () => {
  const level = floor([
    entity('func_door', { angle: -1, speed: 300, wait: 0.5 }, box([256, 96, 0], [384, 112, 128])),
    entity('func_plat', { height: 64 }, box([256, 256, 56], [384, 448, 72])),
    entity('trigger_push', { angle: -1, speed: 30 }, box([256, 600, 0], [384, 632, 8])),
    at('item_plate', [10, -1.5]),
    entity('trigger_teleport', { target: 'exit' }, box([0, 900, 0], [512, 932, 256])),
    entity('info_teleport_destination', { targetname: 'exit', origin: '-64 -512 0', angle: 180 }),
  ]);
  const { duel, run } = host({ levels: { level } });
  const [ann, bob] = duel();
  place(ann.player, [10, 0]);
  run(0.5);
  const { corrections } = ann.client.network;
  Object.assign(ann.input, { forward: 0.6, yaw: 0 });
  let doorLead = 0;
  run(7, () => {
    const heights = [ann.client.view.arena, ann.match.arena].map(
      ({ world }) => world.offsetOf([0, 0, 0], 1)[1],
    );
    doorLead = Math.max(doorLead, heights[0] - heights[1]);
  });
  expect(doorLead).toBeGreaterThan(0.3);
  expect(ann.client.network.corrections).toBe(corrections);
  expect(['pickup', 'launch', 'teleport'].map((type) => ann.of(type).length)).toEqual([1, 1, 1]);
  expect(ann.input.yaw).toBeCloseTo(Math.PI / 2, 3);
  expect(ann.player.state.yaw).toBeCloseTo(Math.PI / 2, 3);
  expect(bob.of('mover-start').map((it) => it.entity)).toEqual(expect.arrayContaining([1, 2]));
});

test('a pickup and a teleport that the client could not foresee are told all the same, once', () => {
  const level = floor([
    at('item_plate', [10, 0]),
    entity('trigger_teleport', { target: 'exit' }, box([0, 900, 0], [512, 964, 256])),
    entity('info_teleport_destination', { targetname: 'exit', origin: '-64 -512 0' }),
  ]);
  const { duel, run } = host({ levels: { level } });
  const [ann] = duel();
  for (const spot of [
    [10, 0],
    [8, -29],
  ]) {
    place(ann.player, spot);
    run(1);
  }
  expect(ann.of('pickup')).toMatchObject([{ player: ann.client.id, item: 'plate' }]);
  expect([ann.of('depart').length, ann.of('teleport').length]).toEqual([1, 1]);
});

test('the use key opens a door for everyone, and it shuts after its time', () => {
  const keys = { angle: -1, speed: 400, wait: 1, opens: 'use' };
  const level = floor([entity('func_door', keys, box([-64, 48, 0], [64, 64, 128]))]);
  const { duel, run } = host({ levels: { level } });
  const [ann, bob] = duel();
  const lift = () => bob.client.view.arena.world.offsetOf([], 1)[1];
  expect(lift()).toBe(0);
  Object.assign(ann.input, { yaw: 0, use: true });
  run(0.7);
  expect(lift()).toBeGreaterThan(3);
  expect(bob.of('mover-start')).toMatchObject([{ entity: 1 }]);
  run(1.3);
  expect(lift()).toBe(0);
});

test('another who rides a mover is drawn on it, and is not running', () => {
  const level = floor([
    entity('func_bobbing', { height: 48, speed: 2 }, box([256, -64, 64], [384, 64, 72])),
  ]);
  const { duel, run } = host({ levels: { level } });
  const [ann, bob] = duel();
  place(bob.player, [10, 0], 4);
  run(2);
  const { view } = ann.client;
  run(2, () => {
    const { position, velocity } = view.player(bob.client.id);
    const top = 2.25 + view.arena.world.offsetOf([0, 0, 0], 1, view.worldAlpha)[1];
    expect(Math.abs(position[1] - top)).toBeLessThan(0.05);
    expect(Math.abs(velocity[1])).toBeLessThan(0.5);
  });
});

test("others' gait and noises follow from their motion", () => {
  const { duel, run } = host();
  const [ann, bob] = duel();
  Object.assign(bob.input, { right: -1, yaw: 0 });
  run(1);
  expect(ann.client.view.player(bob.client.id)).toMatchObject({
    stance: 'ground',
    rightSpeed: expect.closeTo(-10, 0),
    forwardSpeed: expect.closeTo(0, 0),
  });
  bob.input.jump = true;
  run(1);
  for (const person of [ann, bob]) {
    const count = (type) => person.of(type).filter(({ player }) => player === bob.client.id).length;
    expect([count('jump'), count('land'), count('step') > 2]).toEqual([1, 1, true]);
  }
});

test('a client is sent nobody, and no place, beyond its PVS and earshot', async () => {
  const { level } = await compileLevel(twoRooms(), { light: false, workers: 0 });
  const { join, run } = host({ levels: { level } });
  const [ann, bob, cy] = ['Ann', 'Bob', 'Cy'].map((name) => join(name));
  run(3.8);
  const knows = (x, z) => {
    place(ann.player, [-5, 25]);
    place(bob.player, [x, z]);
    run(0.5);
    return ann.client.view.player(bob.client.id) !== undefined;
  };
  expect([knows(-25, -25), knows(5, 25), knows(25, -25)]).toEqual([true, true, false]);
  place(cy.player, [25, -20]);
  cy.player.state.energy = 1;
  run(0.5);
  run(1, () => (aimAt(bob, cy), (bob.input.fire = true)));
  expect([ann.of('fire'), ann.of('hit')]).toEqual([[], []]);
  expect(ann.of('freeze')).toMatchObject([
    { player: cy.client.id, hasPosition: false, position: [0, 0, 0] },
  ]);
  expect(cy.of('freeze')).toMatchObject([{ hasPosition: true }]);

  // One who reloads has to wait, and takes no step meanwhile.
  const back = join('Cy', { ticket: cy.client.ticket });
  run(1);
  const { self, eye } = back.client.view;
  expect(self.status).toBe('spectating');
  expect(back.client.view.players.map(({ id }) => id)).toEqual([ann.client.id]);
  expect(eye.position[1] - self.position[1]).toBeCloseTo(RULES.movement.eyeHeight, 2);

  ann.client.spectate();
  ann.client.follow(bob.client.id);
  run(1);
  expect(ann.client.view.eyeOf).toBe(bob.client.id);
  expect(ann.client.view.eye.position[0]).toBeCloseTo(25, 1);
  expect(bob.client.standing(ann.client.id).status).toBe('spectating');
});

test('a client whose clock races, and whose input is out of range, gains no speed or shots', () => {
  const { join, run, timeline } = host();
  const cheat = join('Eve', {
    timeline: { now: () => 1.08 * timeline.now(), after: timeline.after },
  });
  run(2);
  place(cheat.player, [0, 25]);
  Object.assign(cheat.input, { forward: 50, right: NaN, fire: true, yaw: 0 });
  run(1);
  const [z, shots] = [cheat.player.state.position[2], cheat.player.shots];
  run(3);
  expect(z - cheat.player.state.position[2]).toBeCloseTo(30, 0);
  expect(cheat.player.shots - shots).toBe(15);
});
