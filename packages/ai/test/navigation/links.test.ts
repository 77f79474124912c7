import { vec3 } from '@zfx/zfx3d';
import { expect, it } from 'vitest';
import { block, Course, course, documentOf, entity, origin, slab, START } from './support.js';

const DOOR = block([6, 0, -2], [6.5, 3, 2]);
const door = (keys, name = 'func_door') => entity(name, { angle: -1, speed: 200, ...keys }, DOOR);
const LINTEL = block([6, 3, -2], [6.5, 8, 2]);

const COURSES = {
  'a gap': ['jump', [13, 0, 0], [slab(0, 5), slab(10, 15)]],
  'a ledge': ['jump', [8, 1.25, 0], [slab(0, 5), slab(5, 10, 1.25)]],
  'a cliff': ['drop', [9, -6, 0], [slab(0, 5), slab(5, 12, -6)]],
  'a stream of lava': [
    'jump',
    [12, 0, 0],
    [slab(0, 5), slab(5, 9, -0.5), slab(9, 14), block([5, -0.5, -2], [9, 0, 2], '*lava1')],
  ],
  'a moat': [
    'swim',
    [21, 0, 0],
    [slab(0, 3), slab(3, 19, -5), slab(19, 23), block([3, -5, -2], [19, -0.5, 2], '*water1')],
  ],
  'a ladder': [
    'ladder',
    [8, 6, 0],
    [slab(0, 5), slab(5, 10, 6)],
    [entity('func_ladder', {}, block([4.875, 0, -1], [5, 6, 1]))],
  ],
  'a door': ['door', [10, 0, 0], [slab(0, 12), LINTEL], [door({})]],
  'a door that needs the use key': [
    'door',
    [10, 0, 0],
    [slab(0, 12), LINTEL],
    [door({}, 'func_door_sliding')],
  ],
  'a door with a button': [
    'button',
    [10, 0, 0],
    [slab(-6, 12), LINTEL],
    [
      door({ targetname: 'gate' }),
      entity('func_button', { target: 'gate', angle: 180 }, block([-5, 0, -0.5], [-4.5, 2.5, 0.5])),
    ],
  ],
  'a lift': [
    'lift',
    [11, 5, 0],
    [slab(0, 5), slab(8, 13, 5)],
    [entity('func_plat', { height: 160 }, block([5, 4.5, -2], [8, 5, 2]))],
  ],
  'a teleporter': [
    'teleporter',
    [46, 0, 0],
    [slab(0, 6), slab(40, 48)],
    [
      entity('trigger_teleport', { target: 'exit' }, block([5, 0, -1], [6, 3, 1])),
      entity('info_teleport_destination', { targetname: 'exit', origin: origin([41, 0, 0]) }),
    ],
  ],
  'an aimed pad': [
    'pad',
    [20, 6, 0],
    [slab(0, 7), slab(14, 22, 6)],
    [
      entity('trigger_push', { target: 'top' }, block([4, 0, -1], [6, 0.25, 1])),
      entity('target_position', { targetname: 'top', origin: origin([13, 8, 0]) }),
    ],
  ],
  'a pad that throws straight up': [
    'pad',
    [10, 5, 0],
    [slab(0, 6), slab(6, 12, 5)],
    [entity('trigger_push', { angle: -1, speed: 60 }, block([4, 0, -1], [5, 0.25, 1]))],
  ],
};

it.each(Object.entries(COURSES))(
  'gets past %s, wherever it looks',
  async (_, [kind, goal, brushes, entities]) => {
    const { navigation } = await course(brushes, entities);
    for (const look of [undefined, { yaw: 2, pitch: 0.7 }]) {
      const game = new Course(documentOf(brushes, entities), navigation);
      const { follower, state } = game.send(goal, START, look);
      game.finish();
      expect(follower.status).toBe('arrived');
      expect(vec3.distance(state.position, goal)).toBeLessThan(0.5);
      expect(game.kinds).toContain(kind);
      expect(game.events.filter(({ type }) => type === 'harm')).toEqual([]);
      if (look) expect(state.yaw).toBe(look.yaw);
    }
  },
);

it.each([
  ['a gap that is too wide', [slab(0, 5), slab(15, 22)], []],
  ['a clip brush', [slab(0, 22), block([6, 0, -6], [7, 9, 6], 'clip')], []],
  [
    'a door that needs a key',
    [slab(0, 22), block([6, 3, -2], [6.5, 8, 2])],
    [door({ spawnflags: 8 })],
  ],
])('gives a partial path up to %s', async (_, brushes, entities) => {
  const game = await course(brushes, entities);
  const { follower, state } = game.send([20, 0, 0]);
  game.finish();
  expect(follower.path.complete).toBe(false);
  expect(follower.status).toBe('unreachable');
  expect(state.position[0]).toBeGreaterThan(4.5);
  expect(state.grounded).toBe(true);
});

it('goes on when a locked door is opened for it', async () => {
  const game = await course([slab(0, 12), LINTEL], [door({ targetname: 'gate', wait: -1 })]);
  const { follower } = game.send([10, 0, 0]);
  game.finish();
  expect(follower.status).toBe('unreachable');
  game.world.activate(1);
  game.run(4);
  expect(follower.status).toBe('arrived');
});

it('waits for a lift that is away', async () => {
  const [, goal, brushes, entities] = COURSES['a lift'];
  const game = await course(brushes, entities);
  game.send(goal);
  game.finish();
  const { follower } = game.send([11, 5, 1.5]);
  const statuses = new Set();
  game.run(10, () => statuses.add(follower.status));
  expect([...statuses]).toEqual(['moving', 'waiting', 'arrived']);
  expect(game.events.filter(({ type }) => type === 'harm')).toEqual([]);
});
