import { readFileSync } from 'node:fs';
import { compileLevel } from '@zfx/level-compiler';
import { readCompiledLevel, writeCompiledLevel } from '@zfx/level/compiled';
import { readLevel } from '@zfx/level/read';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { expect, test } from 'vitest';
import { createArena, createMatchServer, deathmatchKinds } from '../src/index.js';
import { at, box, floor, twoRooms } from './level.js';
import { place, start } from './play.js';

test('an item is taken by one who needs it, and comes back', () => {
  const {
    match: { arena },
    players: [ann],
    run,
    of,
  } = start({ level: floor([at('item_ember', [5, 0], { wait: 2 })]) });
  place(ann, [5, 0]);
  run(0.1);
  expect(arena.waitFor(arena.pickups[0])).toBe(0);
  ann.state.energy = 60;
  run(1);
  expect([ann.state.energy, Math.round(arena.waitFor(arena.pickups[0]))]).toEqual([85, 1]);
  run(1.1);
  expect(ann.state.energy).toBe(100);
  expect(of('pickup')).toMatchObject([{ item: 'ember', player: ann.id }, {}]);
});

test('energy above full ebbs, and the overdrive is late to appear', () => {
  const level = floor([at('item_ember_large', [5, 0]), at('item_overdrive', [5, 0])]);
  const {
    players: [ann],
    run,
  } = start({ level });
  place(ann, [5, 0]);
  run(10);
  expect([ann.state.energy, ann.state.overdriveUntil]).toEqual([190, 0]);
  run(17);
  expect(ann.state.overdriveUntil).toBe(50 * 60);
});

test("Quake's and Quake 3's items become ours, and fall to the floor", () => {
  const expected = {
    item_health: 'ember',
    item_health_mega: 'ember-large',
    item_armorInv: 'plate',
    item_armor_shard: 'plate',
    item_spikes: 'cell',
    ammo_slugs: 'cell',
    weapon_shotgun: 'cell',
    weapon_railgun: 'beam',
    weapon_rocketlauncher: 'beam',
    item_quad: 'overdrive',
    item_artifact_super_damage: 'overdrive',
    item_artifact_invisibility: 'ember-large',
  };
  const { pickups, warnings } = createArena(
    floor(Object.keys(expected).map((name) => at(name, [0, 0]))),
  );
  expect(pickups.map(({ item }) => item)).toEqual(Object.values(expected));
  for (const { position } of pickups) expect(position[1]).toBeCloseTo(0, 1);
  expect(warnings).toEqual([]);
  expect(createArena(floor([at('item_health', [0, 0], { spawnflags: 2 })])).pickups).toMatchObject([
    { item: 'ember-large', amount: 100 },
  ]);
});

test('unknown classes are listed once', () => {
  const level = floor(
    ['monster_dog', 'monster_dog', 'misc_brazier', 'ambient_drip'].map((name) => at(name, [0, 0])),
  );
  const { warnings } = createMatchServer({ levels: { level } });
  expect(warnings).toMatchObject([
    { message: expect.stringMatching(/: ambient_drip, monster_dog$/) },
  ]);
});

test('a map without spawn points says so, and a single-player start will do', () => {
  const levels = { bare: floor([], { spawns: [] }) };
  expect(() => createMatchServer({ levels })).toThrow(
    /^floor\.map: this level has no spawn points; add an info_player_deathmatch/,
  );
  expect(createArena(floor([], { spawns: [at('info_player_start', [0, 0])] })).spawns).toHaveLength(
    1,
  );
});

test('a server that is given onUnplayable goes on without such a level', () => {
  const bare = { ...floor([], { spawns: [] }), file: 'maps/bare.map' };
  const told = [];
  const onUnplayable = ({ message }, name) => told.push([name, message]);
  const levels = { bare, good: floor([]) };
  const server = createMatchServer({ levels, defaults: { levels: ['bare'] }, onUnplayable });
  expect(told).toEqual([['bare', expect.stringMatching(/^maps\/bare\.map: this level has no/)]]);
  expect(server.createMatch().current.arena.name).toBe('good');
  expect(() => server.createMatch({ levels: ['bare'] })).toThrow('no level "bare"; it has good');
  server.dispose();
  expect(() => createMatchServer({ levels: { bare }, onUnplayable })).toThrow('none of the levels');
});

test('teams start at their own spawn points', () => {
  const spawns = [1, 2].map((team) => at('info_player_deathmatch', [10 * team, 0], { team }));
  const {
    players: [ann, bob],
    freeze,
    run,
  } = start({ level: floor([], { spawns }), teams: [2, 1] });
  freeze(ann, bob);
  run(3);
  expect(bob.state.position[0]).toBe(10);
});

test('the checksum survives a file, and notices a moved wall', async () => {
  const { level } = await compileLevel(twoRooms(), { light: false, workers: 0 });
  expect(createArena(readCompiledLevel(writeCompiledLevel(level))).checksum).toBe(
    createArena(level).checksum,
  );
  const walled = (x) =>
    createArena(floor([], { brushes: [box([x, 0, 0], [64, 64, 64])] })).checksum;
  expect(walled(0)).toBe(walled(0));
  expect(walled(0)).not.toBe(walled(1));
});

test('the definitions name each class once, with the keys that the game adds', () => {
  const kinds = deathmatchKinds();
  expect(new Set(kinds.map(({ name }) => name)).size).toBe(kinds.length);
  expect(kinds.find(({ name }) => name === 'light*').keys).toHaveProperty('shadows');
  expect(kinds.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['func_door', 'weapon_beam']),
  );
});

test
  .skipIf(!hasData('the deathmatch on public maps'))
  .each(['librequake/lqdm9.bsp', 'quake/dm4.map', 'openarena/oacmpdm5.bsp'])(
  'on %s every spawn point has room, and every item can be taken',
  async (file) => {
    const { level, document } = await readLevel(readFileSync(dataPath('maps', file)), { file });
    const {
      match,
      players: [ann],
    } = start({ level: level ?? document, teams: [0] });
    const { spawns, pickups } = match.arena;
    const visit = ([x, y, z]) => {
      Object.assign(ann.state, { status: 'active', energy: 90, plates: 0, cells: 0 });
      place(ann, [x, z], y + 0.05);
      match.step();
    };
    expect(spawns.filter(({ position }) => (visit(position), ann.state.stuck))).toEqual([]);
    const items = pickups.filter(({ item }) => item !== 'overdrive');
    expect(items.length).toBeGreaterThan(5);
    expect(items.filter((it) => (visit(it.position), match.arena.waitFor(it) === 0))).toEqual([]);
  },
);
