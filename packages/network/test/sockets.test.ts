import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { Worker } from 'node:worker_threads';
import { createLog } from '@zfx/core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createClient, createLocalTransport, createPortTransport } from '../src/index.js';
import { createServer } from '../src/index.js';
import {
  attachWebSockets,
  createWebSocketTransport,
  isLoopbackOrigin,
  startServer,
} from '../src/node/index.js';
import { bytes, helloFrame, text, UNRELIABLE } from './rig.js';
import { echoOf, join, serve, soon } from './real.js';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** The open socket, or the HTTP status that refused it. */
function knock(url, headers = {}) {
  const socket = new WebSocket(url, { headers });
  onTestFinished(() => socket.terminate());
  return new Promise((resolve) => {
    socket.on('open', () => resolve(socket));
    socket.on('error', ({ message }) => resolve(Number(/\d{3}$/.exec(message))));
  });
}

test('N1 one call starts a server on loopback, whose host can play too', async () => {
  const server = await serve({ host: '' });
  expect(server.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/$/);
  const host = createClient({ transport: createLocalTransport(server) });
  onTestFinished(() => host.dispose());
  const guest = await join(server.url);
  expect([await echoOf(guest, 'a'), await echoOf(host, 'b')]).toEqual(['a', 'b']);
  expect([await echoOf(guest, 'c', UNRELIABLE), guest.hasDatagrams]).toEqual(['c', false]);
  await expect(startServer({ port: Number(new URL(server.url).port) })).rejects.toThrow(/in use/);
  server.dispose();
  await soon(() => guest.state).toBe('reconnecting');
  await expect(join(server.url)).rejects.toMatchObject({ code: 'network/unreachable' });
  expect(() => createWebSocketTransport('localhost:80')).toThrow(/not a server's address/);
});

test('X6 packets survive being split and merged, and a socket that dies among them', async () => {
  const server = await serve();
  const sockets = [];
  const proxy = createTcpServer((near) => {
    const far = connect(new URL(server.url).port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let queue = Buffer.alloc(0);
      const drip = () => {
        const size = 1 + (queue.length % 97);
        to.write(queue.subarray(0, size));
        queue = queue.subarray(size);
        if (queue.length > 0 && !to.destroyed) setImmediate(drip);
      };
      from
        .setNoDelay()
        .on('error', () => {})
        .on('close', () => to.destroy());
      from.on('data', (data) => {
        if (queue.length === 0) setImmediate(drip);
        queue = Buffer.concat([queue, data]);
      });
    }
    sockets.push(near);
  });
  const client = await join(`ws://127.0.0.1:${await listening(proxy)}`);
  const lines = Array.from({ length: 200 }, (_, i) => `${i}`.repeat(i % 50));
  const heard = [];
  client.listen(1, ({ payload }) => heard.push(text(payload)) === 60 && sockets[0].destroy());
  for (const line of lines) client.send(1, bytes(line));
  await soon(() => heard).toEqual(lines);
  expect([client.id, client.traffic.resumes]).toEqual([1, 1]);
});

test('servers share an HTTP server by path', async () => {
  const http = createHttpServer((_, response) => response.end('page'));
  const base = `127.0.0.1:${await listening(http)}`;
  for (const path of ['/a', '/b']) {
    const server = createServer({ protocol: path });
    onTestFinished(() => server.dispose());
    attachWebSockets(server, http, { path });
  }
  expect((await join(`http://${base}/b?x=1`, { protocol: '/b' })).state).toBe('connected');
  expect(await knock(`ws://${base}/c`)).toBe(404);
  expect(await (await fetch(`http://${base}/a`)).text()).toBe('page');
});

test('Origin is checked, also against a name that points at loopback', async () => {
  const refused = [];
  const onRefusedOrigin = (origin) => refused.push(origin);
  const direct = await serve({ origins: ['https://Game.example/'], onRefusedOrigin });
  const logged = [];
  const log = createLog({ level: 'warn', sinks: [([{ message }]) => logged.push(message)] });
  const proxied = await serve({ trustedProxies: ['127.0.0.1'], onRefusedOrigin, log });
  const allows = async ({ url }, origin, host = 'own.example') =>
    (await knock(url, { origin, host })) !== 403;
  expect(await allows(direct, 'https://game.example')).toBe(true);
  expect(await allows(direct, 'http://localhost:5173')).toBe(true);
  expect(await allows(proxied, 'https://own.example')).toBe(true);
  const others = ['https://own.example', 'null', 'http://127.0.0.1.other.example'];
  for (const origin of others) expect(await allows(direct, origin)).toBe(false);
  expect(await allows(proxied, 'https://other.example')).toBe(false);
  expect(refused).toEqual([...others, 'https://other.example']);
  expect(logged).toEqual([expect.stringContaining('https://other.example')]);
});

test.for([
  [[], '127.0.0.1'],
  [['127.0.0.1'], '10.0.0.9'],
  [['127.0.0.0/8', '10.0.0.0/8'], '203.0.113.5'],
])('with the trusted proxies %j the address is %s', async ([trustedProxies, address]) => {
  const server = await serve({ trustedProxies });
  const headers = { 'x-forwarded-for': '198.51.100.1, 203.0.113.5:4711, 10.0.0.9' };
  (await knock(server.url, headers)).send(helloFrame());
  await soon(() => server.peers.get(1)?.address).toBe(address);
});

test('an oversize frame, text and a flood of pings each cost their sender alone', async () => {
  const server = await serve({ limits: { maxPacketBytes: 1000 } });
  const other = await join(server.url);
  for (const misbehave of [
    (socket) => socket.send(new Uint8Array(100_000)),
    (socket) => socket.send('text'),
    (socket) => Array.from({ length: 50 }, () => socket.ping()),
  ]) {
    const socket = await knock(server.url);
    socket.send(helloFrame());
    misbehave(socket);
    await once(socket, 'close');
  }
  await soon(() => [...server.counters().leaves]).toEqual([['network/bad-frame', 3]]);
  expect(await echoOf(other, 'fine')).toBe('fine');
});

test('F21 a socket that is not read holds little, while another client gets everything', async () => {
  const server = await serve({ limits: { maxBacklogBytes: 1e6 } });
  const socket = await knock(server.url);
  socket.send(helloFrame());
  await once(socket, 'message');
  socket.pause();
  const [other, stalled] = [await join(server.url), server.peers.get(1)];
  while (stalled.traffic.packetsSkipped < 20) {
    server.broadcast(2, new Uint8Array(60_000), UNRELIABLE);
    await echoOf(other, 'fine');
  }
  expect(stalled.backlog).toBeLessThan(200_000);
  expect(server.peers.get(other.id).traffic.packetsSkipped).toBe(0);
});

test('a server in a worker is reached before it is ready', async () => {
  const { port1, port2 } = new MessageChannel();
  const transport = createPortTransport(port1);
  const client = createClient({ transport });
  const options = { workerData: port2, transferList: [port2] };
  const worker = new Worker(new URL('echo-worker.ts', import.meta.url), options);
  onTestFinished(() => worker.terminate().then(() => client.dispose()));
  expect(await echoOf(client, 'early')).toBe('early');
  expect(await echoOf(client, 'quick', UNRELIABLE)).toBe('quick');
  const second = createClient({ transport });
  await soon(() => client.members.size).toBe(2);
  second.dispose();
  await soon(() => client.members.size).toBe(1);
});

test('isLoopbackOrigin knows this machine by each of its names, and no look-alike', () => {
  const own = [
    'http://localhost:5173',
    'https://a.localhost',
    'http://127.0.0.1',
    'http://[::1]:80',
  ];
  const foreign = ['http://localhost.example', 'http://127.0.0.1.example', 'null', 'localhost', ''];
  expect([...own, ...foreign].filter(isLoopbackOrigin)).toEqual(own);
});
