import { readFileSync } from 'node:fs';
import { createNavigation, readStoredNavMesh } from '@zfx/ai/navigation';
import { entityValue, levelLights, spawnPoints, toEngineSpace } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';
import { readLevelDocument, writeLevelDocument } from '@zfx/level/document';
import {
  ARENA_TUNING,
  createCharacterCommand,
  createCharacterState,
  stepCharacter,
} from '@zfx/movement';
import { createWorld } from '@zfx/world';
import { afterAll, describe, expect, test } from 'vitest';
import { ARENAS } from '../src/arenas/index.js';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));
const classOf = (entity) => entityValue(entity, 'classname');
const originOf = (entity) => toEngineSpace(entityValue(entity, 'origin').split(' ').map(Number));

describe.each(ARENAS)('$name', ({ name, title }) => {
  const bytes = read(`dist/arenas/${name}.zfxlevel`);
  const level = readCompiledLevel(bytes);
  const world = createWorld(level, { mode: 'deathmatch' });
  const navigation = createNavigation(readStoredNavMesh(level));
  const starts = spawnPoints(level);
  const all = (pattern) => level.entities.filter((entity) => pattern.test(classOf(entity)));
  afterAll(() => world.dispose());

  /** Where one who is put at a place, and presses nothing, is after three seconds. */
  function settle(position) {
    const start = { position, yaw: 0 };
    const actor = { id: 0, state: createCharacterState(start), tuning: ARENA_TUNING };
    const command = createCharacterCommand(start);
    for (let tick = 0; tick < 180; tick++) {
      world.step([actor]);
      stepCharacter(actor.state, actor.state, command, world.tracer, ARENA_TUNING, 1 / 60);
      world.touch(actor);
    }
    return [...actor.state.position];
  }

  test('its map is as an editor would save it', () => {
    const text = read(`arenas/${name}.zfxmap`).toString();
    const { document, warnings } = readLevelDocument(text);
    expect([warnings, entityValue(document.entities[0], 'message')]).toEqual([[], title]);
    expect(writeLevelDocument(document) === text).toBe(true);
  });

  test('is sealed, small, and has all its textures and lights', () => {
    expect(level.sealed).toBe(true);
    expect(bytes.length).toBeLessThan(920_000);
    expect([...level.textures].filter(([, { path }]) => !path).map(([key]) => key)).toEqual([]);
    expect(world.warnings.filter(({ code }) => code !== 'world/unknown-classes')).toEqual([]);
    const dynamic = levelLights(level).filter((light) => light.dynamic);
    expect(dynamic.length).toBeGreaterThanOrEqual(24);
    expect(dynamic.some((light) => light.shadows) && dynamic.some((light) => light.style)).toBe(
      true,
    );
  });

  test('each team has six starts, where a player stands at rest', () => {
    const teams = all(/^info_player_deathmatch$/).map((entity) => entityValue(entity, 'team'));
    expect(teams.sort().join('')).toBe('111111222222');
    for (const { position } of starts)
      expect(settle(position)).toEqual(position.map((at) => expect.closeTo(at, 1)));
  });

  test('no start is in sight of one of the other team', () => {
    const eyes = (team) =>
      all(/^info_player_deathmatch$/)
        .filter((each) => entityValue(each, 'team') === team)
        .map(originOf)
        .map(([x, y, z]) => [x, y + 0.7, z]);
    const seen = eyes('1').flatMap((a) =>
      eyes('2')
        .filter((b) => world.fixedTracer.lineOfSight(a, b))
        .map((b) => `${a} and ${b}`),
    );
    expect(seen).toEqual([]);
  });

  test('every pickup and start can be reached from every other, with no jump', () => {
    const pickups = all(/^(item|weapon)_/);
    expect(new Set(pickups.map(classOf)).size).toBe(6);
    const places = [
      ...starts.map(({ position }) => position),
      ...pickups.map((each) => settle(originOf(each))),
    ];
    const linkCost = ({ kind }) => (kind === 'jump' ? Infinity : 0);
    const slow = places.flatMap((from) =>
      navigation
        .travelTimes([], from, places, { linkCost })
        .flatMap((seconds, i) => (seconds < 20 ? [] : `${from} to ${places[i]}`)),
    );
    expect(slow.slice(0, 5)).toEqual([]);
  });

  test('bots can take each lift, pad and teleporter, and the doors hide what is behind them', () => {
    const taken = new Set(navigation.mesh.links.map(({ entity }) => entity));
    for (const role of ['lift', 'pad', 'teleporter']) {
      const indices = [...world.entities.keys()].filter(
        (i) => world.entities[i].route?.role === role,
      );
      expect([role, indices.map((i) => taken.has(i))]).toEqual([role, [true, true]]);
    }
    expect(level.portals.gates.filter(({ doors }) => doors.length > 0)).toHaveLength(2);
  });

  test('each pad throws to the overdrive with no steering', () => {
    const prize = settle(originOf(all(/^item_overdrive$/)[0]));
    for (const { route } of world.entities.filter((each) => each.route?.role === 'pad')) {
      const { min, max } = route.field;
      const end = settle([(min[0] + max[0]) / 2, min[1] + 0.1, (min[2] + max[2]) / 2]);
      expect(end[1]).toBeCloseTo(prize[1], 1);
      expect(Math.hypot(end[0] - prize[0], end[2] - prize[2])).toBeLessThan(4);
    }
  });
});
