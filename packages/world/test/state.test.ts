import { readFileSync } from 'node:fs';
import { meshLevel } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { createTrace } from '@zfx/scene-management';
import { expect, test } from 'vitest';
import { createWorld, entityKinds } from '../src/index.js';
import { COURSE } from './course.js';
import { box, documentOf, entity, Game, play } from './play.js';

function runner(level = documentOf(COURSE)) {
  const game = new Game(createWorld(level));
  game.join().command.forward = 1;
  return game;
}
const picture = ({ world, actors }) => structuredClone([world.state, actors[0].state]);

test('a client that rewinds to any tick and replays ends where the server did', () => {
  const [server, client] = [runner(), runner()];
  const history = [];
  server.run(8, () => history.push(picture(server)));
  const types = new Set(server.events.map(({ type }) => type));
  expect(types).toEqual(new Set(['start', 'stop', 'launch', 'teleport']));
  for (let tick = history.length - 13; tick >= 0; tick -= 3) {
    client.world.restore(history[tick][0]);
    client.actors[0].state = structuredClone(history[tick][1]);
    expect(picture(client.run(0.2))).toEqual(history[tick + 12]);
  }
  const changes = new Set(history.map(([{ words }]) => words.join()));
  expect(changes.size).toBeLessThan(history.length / 10);
});

test('a document and its compiled level give the same entities and the same play', async () => {
  const document = documentOf(COURSE);
  const { level } = await compileLevel(document, { light: false, workers: 0 });
  const [source, compiled] = [runner(document).run(8), runner(level).run(8)];
  const list = ({ world }) => world.entities.map(({ classname, bounds }) => [classname, bounds]);
  expect(list(compiled)).toEqual(list(source));
  expect([picture(compiled), compiled.events]).toEqual([picture(source), source.events]);
  const { surfaces } = meshLevel(document, { splitEntities: true });
  expect(surfaces.map((surface) => surface.entity)).toEqual([undefined, 1, 2, 8]);
});

test('a shot is traced in the past, and drawing samples between ticks', () => {
  const game = play([
    entity(
      'func_door',
      { angle: -1, targetname: 'a', speed: 120 },
      box([-64, 96, 0], [64, 112, 128]),
    ),
    entity('trigger_relay', { killtarget: 'a' }),
  ]);
  const { world } = game;
  world.activate(1);
  const then = game.run(0.25).world.save();
  expect(world.offsetOf([], 1, 0.5)[1] * 32).toBeCloseTo(29);
  world.activate(2);
  const now = game.run(1).world.save();
  const trace = createTrace();
  expect(world.tracerAt(then, 0.5).raycast(trace, [0, 0.1, -3.25], [0, 1, 0])).toBe(true);
  expect(trace.position[1] * 32).toBeCloseTo(31);
  expect(world.tracer.raycast(trace, [0, 0.1, -3.25], [0, 1, 0])).toBe(false);
  expect(world.state).toEqual(now);
});

test("the manual's own kind keeps its state in the world's", () => {
  const manual = readFileSync(new URL('../README.md', import.meta.url), 'utf8');
  const code = /const medkit: \w+ = ([^]*?\n});/.exec(manual)[1];
  const kinds = [new Function(`return ${code}`)()];
  const game = play([entity('item_health', { origin: '0 0 16', wait: 2 })], { kinds });
  const start = game.world.save();
  game.join();
  expect(game.run(3).events).toMatchObject([
    { type: 'heal', tick: 1 },
    { amount: 25, tick: 121 },
  ]);
  expect([game.world.isOn(1), game.world.read(1, 'backAt')]).toEqual([false, 241]);
  game.world.restore(start);
  expect([game.world.isOn(1), game.world.warnings]).toEqual([true, []]);
});

test('the docs name every built-in class, key and flag', () => {
  const docs = readFileSync(new URL('../../../docs/entities.md', import.meta.url), 'utf8');
  const names = entityKinds().flatMap(({ name, keys = {}, flags = {} }) => [
    name,
    ...Object.keys({ ...keys, ...flags }),
  ]);
  expect([...new Set(names)].filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});
