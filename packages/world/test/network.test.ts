import { ARENA_TUNING, stepCharacter } from '@zfx/movement';
import { createClient, createLocalTransport, createServer, field } from '@zfx/network';
import { createSimulator, createVirtualTimeline } from '@zfx/network';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../src/index.js';
import { defineWorldReplication, hostWorld, joinWorld } from '../src/network/index.js';
import { COURSE } from './course.js';
import { documentOf } from './play.js';

const DOOR = 1;
const STARTS = [
  { position: [0, 0.01, 0], yaw: 0 },
  { position: [10, 0.01, 10], yaw: 1 },
];

/** A server on the course, which clients reach by a line of 100 ms there and back. */
function match({ extras, rules, ...options } = {}) {
  const timeline = createVirtualTimeline();
  const server = createServer({ timeline });
  const open = () => {
    const world = createWorld(documentOf(COURSE));
    onTestFinished(() => world.dispose());
    return [defineWorldReplication(world, extras), world];
  };
  const shared = { tuning: ARENA_TUNING, ...rules };
  const host = hostWorld(...open(), server, { ...shared, starts: STARTS, ...options });
  const links = [];
  return {
    host,
    join(more) {
      const conditions = { delay: 0.05 };
      const transport = createSimulator(createLocalTransport(server), { timeline, conditions });
      const client = createClient({ transport, timeline });
      const [game, world] = open();
      const link = joinWorld(game, world, client, { ...shared, ...more });
      links.push(link);
      this.run(1.5);
      return { link, world, client, replica: link.replica, command: link.replica.command };
    },
    run(seconds, each) {
      for (let frame = 0; frame < seconds * 100; frame++) {
        timeline.advance(0.01);
        for (const link of links) link.update();
        each?.();
      }
    },
  };
}

test('a door, a lift, a pad and a teleporter are predicted with no correction', () => {
  const [told, foreseen] = [[], []];
  const game = match({ onEvent: ({ type }) => told.push(type) });
  const { replica, command } = game.join({ onEvent: ({ type }) => foreseen.push(type) });
  const before = { ...replica.counters };
  Object.assign(command, { forward: 1, yaw: 0.02 });
  game.run(8, () => {
    if (foreseen.includes('teleport')) command.forward = 0;
  });

  for (const events of [told, foreseen]) {
    expect(events).toEqual(expect.arrayContaining(['start', 'stop', 'launch']));
    expect(events.filter((type) => type === 'teleport')).toHaveLength(1);
  }
  expect(command.yaw).toBe(0);
  expect(replica.counters.checks - before.checks).toBeGreaterThan(200);
  expect(replica.counters.corrections).toBe(before.corrections);
});

test('a step and its door show before the server has heard of them, and reach the others', () => {
  const game = match();
  const [ann, bob] = [game.join(), game.join()];
  const onServer = game.host.authority.players[0].avatar.state;
  ann.command.forward = 1;
  game.run(0.04);
  expect(ann.link.eye[2]).toBeLessThan(0);
  expect(onServer.position[2]).toBe(0);

  const lift = ({ world, link }) => world.offsetOf([0, 0, 0], DOOR, link.alpha)[1];
  const heights = [];
  game.run(0.3, () => lift(ann) > 0 && heights.push([lift(ann), lift(bob)]));
  expect(heights[0][1]).toBe(0);
  // It rises in every frame, though they outnumber the ticks.
  expect(heights.every(([height], i) => i === 0 || height > heights[i - 1][0])).toBe(true);
  ann.command.forward = 0;
  game.run(0.2);
  expect(lift(bob)).toBeGreaterThan(1);
  game.run(1);
  const seen = bob.replica.entities.find(({ owned }) => !owned).state;
  expect(seen.player).toBe(ann.client.id);
  expect([...seen.position]).toEqual([...onServer.position]);
});

test('players start apart and facing the way of their start, also when spawned again', () => {
  const game = match();
  const [ann, bob] = [game.join(), game.join()];
  expect([ann.link.eye[0], bob.link.eye[0]]).toEqual([0, 10]);
  expect(bob.link.eye[1]).toBeCloseTo(ARENA_TUNING.eyeHeight, 1);
  expect(bob.command.yaw).toBeCloseTo(1, 3);

  game.host.spawn(game.host.authority.players[1], { position: [11, 0.01, 10], yaw: -2 });
  const places = new Set();
  game.run(0.5, () => places.add(bob.link.eye[0]));
  expect([...places]).toEqual([10, 11]);
  expect(bob.command.yaw).toBeCloseTo(-2, 3);

  bob.client.dispose();
  game.run(0.5);
  expect(ann.replica.entities).toHaveLength(1);
});

test('the eye sinks into a crouch without a jolt', () => {
  const game = match();
  const { link, command } = game.join();
  command.crouch = true;
  let last = link.eye[1];
  game.run(1, () => {
    expect(last - link.eye[1]).toBeGreaterThanOrEqual(0);
    expect(last - link.eye[1]).toBeLessThan(0.15);
    last = link.eye[1];
  });
  expect(last).toBeCloseTo(ARENA_TUNING.crouchEyeHeight, 1);
});

test("a game's own fields and step are predicted too", () => {
  const game = match({
    extras: { command: { boost: field.bool() }, avatar: { ownerFields: { used: field.uint(8) } } },
    rules: {
      step(world, { state, tuning }, command) {
        if (command.boost && state.used < 10) [state.velocity[1], state.used] = [8, state.used + 1];
        stepCharacter(state, state, command, world.tracer, tuning, 1 / world.tickRate);
      },
    },
  });
  const { replica, command } = game.join();
  const { corrections } = replica.counters;
  command.boost = true;
  game.run(0.5);
  expect(replica.confirmedAvatar.used).toBe(10);
  expect(replica.confirmedAvatar.position[1]).toBeGreaterThan(1);
  expect(replica.counters.corrections).toBe(corrections);
});

test('a name that is taken, and a level with no start, are refused', () => {
  const extras = { avatar: { fields: { keys: field.bool() } } };
  expect(() => match({ extras })).toThrow(/avatar\.keys is the world's own/);
  expect(() => match({ starts: [] })).toThrow(/info_player_start/);
});

test("another world's definition is refused at once, at either end", () => {
  const worlds = [{}, { tickRate: 30 }].map((options) => createWorld(documentOf(COURSE), options));
  worlds.push(createWorld({ entities: documentOf(COURSE).entities.slice(0, 1) }));
  onTestFinished(() => worlds.forEach((world) => world.dispose()));
  const game = defineWorldReplication(worlds[0]);
  const timeline = createVirtualTimeline();
  const server = createServer({ timeline });
  const client = createClient({ transport: createLocalTransport(server), timeline });
  const options = { tuning: ARENA_TUNING, starts: STARTS };
  for (const other of worlds.slice(1)) {
    expect(() => hostWorld(game, other, server, options)).toThrow(/another world/);
    expect(() => joinWorld(game, other, client, options)).toThrow(/another world/);
  }
});

test('a link that is disposed of sends nothing more, and leaves its world alone', () => {
  const game = match();
  const { link, world, replica } = game.join();
  link.dispose();
  link.dispose();
  const before = [replica.counters.commands, world.state.tick];
  game.run(0.5);
  expect([replica.counters.commands, world.state.tick]).toEqual(before);
});
