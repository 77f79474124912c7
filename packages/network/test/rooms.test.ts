import { ZfxError } from '@zfx/core';
import { expect, test } from 'vitest';
import { listRooms } from '../src/index.js';
import { bytes, createRig, texts } from './rig.js';

test('N6 rooms keep their clients apart, and the lobby lists them', async () => {
  const { join, run, server, timeline, transport } = createRig();
  const red = server.createRoom('red', { capacity: 1, details: { map: 'dm1' } });
  const secret = server.createRoom('secret', { listed: false, closeWhenEmpty: true });
  const [a, b] = [join({ room: 'red' }), join({ room: 'secret' })];
  a.send(1, bytes('a'));
  red.broadcast(1, bytes('red'));
  expect(red.send(b.id, 1, bytes('astray'))).toBe(false);
  const list = listRooms({ transport: transport(), timeline });
  run();
  expect(await list).toEqual([{ name: 'red', clients: 1, capacity: 1, details: { map: 'dm1' } }]);
  expect([red, secret, server, a, b].map((end) => texts(end))).toEqual([
    ['a'],
    [],
    [],
    ['red'],
    [],
  ]);
  expect([...b.members.keys()]).toEqual([b.id]);
  expect(join({ room: 'red' }).error.code).toBe('network/full');
  expect(() => server.createRoom('red')).toThrow(/already/);

  const closed = [];
  for (const room of [red, secret]) room.on('close', () => closed.push(room.name));
  b.dispose();
  red.dispose();
  run();
  expect(closed).toEqual(['red', 'secret']);
  expect(a.error.code).toBe('network/room-closed');
  expect(join({ room: 'secret' }).error.code).toBe('network/no-room');
  expect(server.counters()).toMatchObject({ clients: 0, connections: 0, joins: 2 });
});

test('a wrong protocol is refused with both versions', () => {
  const { error } = createRig({ protocol: 'arena/2' }).join({ protocol: 'arena/1' });
  expect(error.code).toBe('network/wrong-version');
  expect(error.message).toMatch(/arena\/2.*arena\/1/);
});

test('authenticate admits, renames or refuses, and its faults stay private', async () => {
  const { errors, join, run, server } = createRig({
    async authenticate({ credentials }) {
      if (credentials === 'banned') throw new ZfxError('game/banned', 'until Monday');
      if (credentials === 'bug') throw new Error('database password');
      if (credentials === 'slow') await new Promise(() => {});
      return credentials === 'good' && { name: 'Ann', data: { rank: 3 } };
    },
  });
  const clients = ['good', 'bad', 'banned', 'bug', 'slow'].map((credentials) =>
    join({ credentials }),
  );
  await new Promise((resolve) => setTimeout(resolve));
  run(11);
  expect(clients.map(({ error }) => error?.code)).toEqual([
    undefined,
    'network/refused',
    'game/banned',
    'network/server-fault',
    'network/handshake-timeout',
  ]);
  expect(clients[3].error.message).not.toMatch(/password/);
  expect(errors.map(({ message }) => message)).toEqual(['database password']);
  expect([...server.peers.values()]).toMatchObject([{ name: 'Ann', data: { rank: 3 } }]);
});

test('a listener that throws costs only the sender', () => {
  const { errors, join, run, server } = createRig();
  server.on('join', () => JSON.parse('{'));
  server.listen(1, () => JSON.parse('{'));
  const [a, b] = [join(), join()];
  a.send(1, bytes(''));
  run();
  expect([a.error.code, b.state, errors.length]).toEqual(['network/server-fault', 'connected', 3]);
});

test('draining refuses newcomers, lets players come back, and ends with the last', async () => {
  const { join, run, server } = createRig();
  const player = join();
  const drained = server.drain(60);
  expect(join().error.code).toBe('network/draining');
  player.line.cut();
  run(5);
  expect([player.state, server.draining]).toEqual(['connected', true]);
  player.dispose();
  run();
  await drained;
  expect(server.counters().traffic.resumes).toBe(1);
});

test('draining ends at its deadline', async () => {
  const { join, run, server } = createRig();
  const player = join();
  const drained = server.drain(5);
  run(5);
  await drained;
  expect(player.error.code).toBe('network/shutdown');
});
