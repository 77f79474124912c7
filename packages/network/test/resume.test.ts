import { createLog } from '@zfx/core';
import { expect, test } from 'vitest';
import { createClient, createVirtualTimeline, PacketType } from '../src/index.js';
import { bytes, createRig, drain, texts, UNRELIABLE } from './rig.js';

const numbers = (count) => Array.from({ length: count }, (_, i) => `${i}`);

test.for([0.02, 0.1, 0.25])(
  'no reliable packet is lost or doubled by breaks, delay %s',
  (delay) => {
    const { join, run, server } = createRig();
    const [watcher, client] = [join(), join({ conditions: { delay, jitter: 0.02, loss: 0.05 } })];
    run(3);
    const [{ id }, peer, events] = [client, server.peers.get(client.id), []];
    for (const name of ['away', 'back', 'leave']) server.on(name, () => events.push(name));
    drain(watcher);
    for (let i = 0; i < 2000; i++) {
      client.send(1, bytes(`${i}`));
      server.send(id, 1, bytes(`${i}`));
      // Some of these fall in the middle of a handshake.
      if (i % 97 === 0 || i % 131 === 0) client.line.cut();
      run(0.02);
    }
    run(20);
    expect(texts(server)).toEqual(numbers(2000));
    expect(texts(client)).toEqual(numbers(2000));
    expect([client.id, client.backlog, peer.backlog]).toEqual([id, 0, 0]);
    expect(server.peers.get(id)).toBe(peer);
    expect(client.traffic.resumes).toBeGreaterThan(5);
    expect(events.join(' ')).toMatch(/^(away back ?)+$/);
    expect(drain(watcher)).toEqual([]);
  },
);

test('a line that goes silent is given up at both ends, and taken up again', () => {
  const { join, run, server } = createRig();
  const client = join();
  client.line.conditions.delay = 60;
  client.send(1, bytes('held'));
  run(12);
  expect([client.state, client.error.code]).toEqual(['reconnecting', 'network/timeout']);
  expect(server.peers.get(1).connected).toBe(false);
  client.line.conditions.delay = 0;
  run(70);
  expect([client.state, client.id, texts(server)]).toEqual(['connected', 1, ['held']]);
});

test.for(['restarted', 'expired'])('a client starts afresh, and knows it, when %s', (cause) => {
  const rig = createRig({ limits: { resumeSeconds: 0.05 } });
  const [client, welcomes, states] = [rig.join(), [], []];
  client.on('welcome', (welcome) => welcomes.push(welcome));
  client.on('state', (state) => states.push([state, client.error?.code]));
  if (cause === 'expired') client.line.cut();
  else rig.server.dispose();
  rig.run();
  client.send(1, bytes('for the old match'));
  rig.run(10);
  if (cause === 'restarted') rig.server = rig.start();
  rig.run(4);
  expect(welcomes).toEqual([{ id: client.id, cause, unconfirmed: 1 }]);
  expect(states).toEqual([
    ['reconnecting', cause === 'expired' ? 'network/lost' : 'network/shutdown'],
    ['connected', undefined],
  ]);
  expect([...client.members.keys()]).toEqual([client.id]);
  expect(drain(client).filter(({ type }) => type === PacketType.welcome)).toHaveLength(2);
  client.send(1, bytes('new'));
  rig.run();
  expect(texts(rig.server)).toEqual(['new']);
});

test('a client gives up after reconnectSeconds, with the reason', async () => {
  const { join, run, server } = createRig();
  const client = join({ reconnectSeconds: 5 });
  server.dispose();
  run(4);
  expect(client.state).toBe('reconnecting');
  run(5);
  await expect(client.ready()).rejects.toThrow('the server has shut down');
});

test('F21 a client that stops reading is skipped, then dropped, and the others play on', () => {
  const { join, raw, run, server } = createRig({ limits: { maxBacklogBytes: 100_000 } });
  const player = join();
  raw().link.send(Uint8Array.of(7, 0, 0, 0, 0));
  const stalled = server.peers.get(2);
  let [snapshots, mostBacklog] = [0, 0];
  player.listen(1, () => snapshots++);
  for (let tick = 0; tick < 400; tick++) {
    server.broadcast(1, new Uint8Array(1000), UNRELIABLE);
    server.broadcast(2, new Uint8Array(500));
    mostBacklog = Math.max(mostBacklog, stalled.backlog);
    run(0.05);
  }
  expect(snapshots).toBe(400);
  expect(mostBacklog).toBeLessThan(101_000);
  expect(stalled.traffic.packetsSkipped).toBeGreaterThan(100);
  expect([...server.counters().leaves]).toEqual([['network/backlog', 1]]);
  expect([...player.members.keys()]).toEqual([player.id]);
});

test('F22 a tab that is hidden for two minutes stays, and returns to no burst', () => {
  const { run, server, timeline, transport } = createRig();
  const throttled = { now: timeline.now, after: (_, callback) => timeline.after(60, callback) };
  const client = createClient({ transport: transport(), timeline: throttled });
  for (let tick = 0; tick < 2400; tick++) {
    server.broadcast(2, new Uint8Array(100), UNRELIABLE);
    if (tick % 240 === 1) server.broadcast(1, bytes('chat'));
    run(0.05);
  }
  const types = drain(client).map(({ type }) => type);
  expect([client.state, client.traffic.resumes]).toEqual(['connected', 0]);
  expect(types.filter((type) => type === 1)).toHaveLength(10);
  expect(types.filter((type) => type === 2).length).toBeLessThanOrEqual(21);
  expect(client.serverTime()).toBeCloseTo(timeline.now(), 3);
});

test('round trip and server time are found through jitter, loss and drift', () => {
  const { join, run, server, timeline } = createRig();
  let offset = -900;
  const own = { now: () => timeline.now() * 1.0001 + offset, after: timeline.after };
  const client = join({ timeline: own, conditions: { delay: 0.075, jitter: 0.03, loss: 0.05 } });
  run(10);
  let last = 0;
  for (let i = 0; i < 600; i++) {
    run(0.1);
    expect(Math.abs(client.serverTime() - timeline.now())).toBeLessThan(0.02);
    expect(client.serverTime()).toBeGreaterThan(last);
    last = client.serverTime();
  }
  for (const line of [client, server.peers.get(1)]) {
    expect(Math.abs(line.roundTrip - 0.15)).toBeLessThan(0.025);
    expect(line.jitter).toBeGreaterThan(0.005);
  }
  // As when a laptop has slept.
  offset += 50;
  run(3);
  expect(Math.abs(client.serverTime() - timeline.now())).toBeLessThan(0.04);
});

test('datagrams that stop getting through give way to the stream, and come back', () => {
  const { run, server, timeline, transport } = createRig();
  let isBlocked = false;
  const open = (listener) => {
    const link = transport().open(listener);
    return { ...link, sendDatagram: (frame) => isBlocked || link.sendDatagram(frame) };
  };
  const client = createClient({ transport: { open }, timeline });
  for (isBlocked of [false, true, false]) {
    run(5);
    expect([client.hasDatagrams, server.peers.get(1).hasDatagrams]).toEqual([
      !isBlocked,
      !isBlocked,
    ]);
    client.send(1, bytes('here'), UNRELIABLE);
    run();
    expect(texts(server)).toEqual(['here']);
  }
});

test('virtual timers run in order of time, then of asking, unless cancelled', () => {
  const [timeline, ran] = [createVirtualTimeline(), []];
  const stops = [2, 1, 2, 1, 5].map((at, i) =>
    timeline.after(at, () => ran.push([i, timeline.now()])),
  );
  stops[3]();
  timeline.advance(3);
  expect(ran.join(' ')).toBe('1,1 0,2 2,2');
});

test('C5 the logs of both ends tell who came and went, and why', () => {
  const said = { server: [], client: [] };
  const log = createLog({
    sinks: [([{ module, level, code }]) => said[module].push(`${level} ${code}`)],
  });
  const rig = createRig({ log: log.module('server') });
  rig.server.listen(1, () => {
    throw new Error('a slip');
  });
  rig.join({ protocol: 'another' });
  const client = rig.join({ log: log.module('client') });
  rig.run(1);
  client.line.cut();
  rig.run(5);
  client.send(1, new Uint8Array());
  rig.run(1);
  expect(rig.errors).toHaveLength(1);
  expect(said).toEqual({
    server: [
      'info network/wrong-version',
      'info network/joined',
      'error network/server-fault',
      'info network/server-fault',
    ],
    client: [
      'info network/connected',
      'warn network/lost',
      'info network/connected',
      'error network/server-fault',
    ],
  });
});
