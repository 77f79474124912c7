import { expect, test } from 'vitest';
import { createWorld, entityKinds } from '../src/index.js';
import { box, documentOf, entity, play } from './play.js';

const BLOCK = box([-32, 16, 0], [32, 48, 64]);
const codes = ({ world }) => world.warnings.map(({ code }) => code);

test('a warning names the entity, its line and the cause', () => {
  const game = play([
    entity('func_door', { targetname: 'gate', speed: 'NaN', target: 'x' }, BLOCK),
  ]);
  const place = { file: 'test.map', line: 12 };
  expect(game.world.warnings).toEqual([
    { ...place, code: 'world/missing-target', message: expect.stringContaining('named "x"') },
    {
      ...place,
      code: 'world/bad-value',
      message: expect.stringMatching(/"gate": "speed" is "NaN".*100/),
    },
  ]);
});

test('unknown classes are listed once, and their brushes are walls', () => {
  const game = play([entity('item_b'), entity('func_a', {}, BLOCK), entity('Item_B')]);
  expect([game.world.unknownClasses, codes(game)]).toEqual([
    ['func_a', 'item_b'],
    ['world/unknown-classes'],
  ]);
  expect(game.world.tracer.lineOfSight([0, 1, 0], [0, 1, -5])).toBe(false);
});

test.for([
  ['world/no-shape', entity('func_plat')],
  ['world/no-path', entity('func_train', {}, BLOCK)],
  ['world/missing-target', entity('trigger_teleport', {}, BLOCK)],
  ['world/no-rotation', entity('func_rotating', {}, BLOCK)],
  ['world/no-rotation', entity('func_door_rotating', {}, BLOCK)],
])('%s', ([code, text]) => expect(codes(play([text]))).toEqual([code]));

test('a ring of relays that fans out is reported and cut; one with a delay is a clock', () => {
  const relay = (more) => entity('trigger_relay', { targetname: 'a', target: 'a', ...more });
  const ring = play(Array(30).fill(relay()));
  expect(codes(ring)).toEqual(['world/loop']);
  ring.world.activate(1);
  expect(ring.run(1).of('fault').length).toBe(30);

  const clock = play([relay({ delay: 1, message: 'tick' })]);
  clock.world.activate(1);
  expect([codes(clock), clock.run(5).said.length]).toEqual([[], 5]);

  const flood = play(Array(3).fill(relay({ delay: 0.1 })));
  flood.world.activate(1);
  expect(flood.run(2).of('fault')[0].text).toBe('world/too-many-delays');
});

test('a chain of 10,000 relays arrives', () => {
  const link = (_, i) =>
    entity('target_relay', { targetname: `n${i}`, target: `n${i + 1}`, spawnflags: 4 });
  const end = entity('target_print', { targetname: 'n10000', message: 'end' });
  const game = play([...Array.from({ length: 10_000 }, link), end]);
  game.world.activate(1);
  expect(game.run(0.1).said).toEqual(['end']);
});

test.for(['NaN', '1e999', '-1e30', '1e30', '-1', '0', '1e-30', '1000000', 'a b c', '9 9 9'])(
  'every kind, with "%s" in every key, runs and stays finite',
  (value) => {
    for (const dialect of ['quake', 'quake3']) {
      const entities = entityKinds()
        .filter(({ name }) => name !== 'worldspawn')
        .map(({ name, shape, keys = {} }) => {
          const all = Object.fromEntries(
            [...Object.keys(keys), 'origin'].map((key) => [key, value]),
          );
          return entity(name, { ...all, killtarget: '' }, ...(shape === 'point' ? [] : [BLOCK]));
        });
      const game = play(entities, { dialect });
      const actor = game.join();
      for (const { index } of game.world.entities) {
        game.world.activate(index, actor);
        game.world.damage(index, Infinity, actor);
      }
      game.run(0.25).world.use(actor);
      const numbers = [...actor.state.position, ...entities.flatMap((_, i) => game.offset(i + 1))];
      expect(numbers.filter((each) => !Number.isFinite(each))).toEqual([]);
    }
  },
);

test('a wrong call is refused with its cause', () => {
  const { world } = play([]);
  const refuses = (call, code) => expect(call).toThrow(expect.objectContaining({ code }));
  refuses(() => createWorld(documentOf([]), { tickRate: 1 / 60 }), 'world/bad-option');
  refuses(() => createWorld(documentOf([]), { mode: 'ctf' }), 'world/bad-option');
  refuses(() => world.restore({ tick: 0, words: new Int32Array(1) }), 'world/bad-state');
  refuses(() => world.restore({ ...world.save(), tick: NaN }), 'world/bad-state');
  refuses(() => world.activate(-1), 'world/no-such-entity');
  refuses(() => world.read(0, 'phase'), 'world/no-such-state');
  expect(createWorld({ entities: [] }).entities.length).toBe(1);
});
