import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFileTransfers } from '../src/files/index.js';
import { createClient, createServer, PacketType } from '../src/index.js';
import { beatFrame, FILE_TYPE, Kind, packetFrame } from '../src/session/wire.js';
import { bytes, createRig, drain, helloFrame, texts, UNRELIABLE } from './rig.js';

test('X7 the sender is the connection, whatever the packet says', () => {
  const { join, raw, run, server } = createRig();
  const victim = join();
  raw().link.send(packetFrame(true, 1, victim.id, bytes('forged')));
  run();
  expect(drain(server).at(-1)).toMatchObject({ type: 1, sender: 2 });
});

test.for([
  ['an empty frame', new Uint8Array(), 'bad-frame'],
  ['a short packet', Uint8Array.of(Kind.reliable, 1), 'bad-frame'],
  ['a forged leave', packetFrame(true, PacketType.leave, 1, bytes('')), 'bad-frame'],
  ['a second hello', helloFrame(), 'bad-frame'],
  ['an ack of the unsent', Uint8Array.of(Kind.ack, 99, 0, 0, 0), 'bad-frame'],
  ['a time of NaN', beatFrame({ time: NaN, echo: 0, held: 0 }), 'bad-frame'],
  ['an oversize packet', packetFrame(true, 1, 0, new Uint8Array(65537)), 'too-large'],
])('X6 %s costs its sender alone', ([, frame, code]) => {
  const { errors, join, raw, run } = createRig();
  const [other, sender] = [join(), raw()];
  sender.link.send(frame);
  run(1);
  expect([sender.reason, sender.closed]).toEqual([`network/${code}`, true]);
  expect([other.state, [...other.members.keys()], errors]).toEqual(['connected', [1], []]);
});

test('a handshake must be prompt, of our version and small, and a guessed token is no one', () => {
  const { join, raw, run, server } = createRig();
  const victim = join();
  const callers = [null, helloFrame().fill(2, 1, 2), helloFrame({ name: 'x'.repeat(9000) })];
  const ends = [...callers, helloFrame({ name: 7 })].map((hello) => raw(hello));
  raw(helloFrame({ token: '0'.repeat(32) }));
  expect([...server.peers.keys()]).toEqual([1, 2]);
  run(10);
  expect(ends.map(({ reason }) => reason.slice('network/'.length))).toEqual([
    'handshake-timeout',
    'wrong-version',
    'bad-frame',
    'bad-frame',
  ]);
  expect(victim.traffic.resumes).toBe(0);
});

test('an address, or an IPv6 /64, has only so many connections, and so many a minute', () => {
  const limits = { maxConnectionsPerAddress: 2, connectionsPerMinute: 4 };
  const { join, run } = createRig({ limits });
  const from = (address) => join({ caller: { address } });
  const states = (...addresses) => addresses.map((address) => from(address).state[1]).join('');
  expect(states('10.0.0.1', '::ffff:10.0.0.1', '10.0.0.1', '10.0.0.2')).toBe('oolo');
  expect(states('2001:db8::1', '2001:DB8:0:0:5::2', '2001:db8::3', '2001:db8:0:1::1')).toBe('oolo');
  for (let i = 0; i < 4; i++) from('10.0.0.3').dispose();
  expect(from('10.0.0.3').error.message).toMatch(/4 times in a minute/);
  run(16);
  expect(from('10.0.0.3').state).toBe('connected');
});

test.for([
  [10, { packetsPerSecond: 100 }],
  [10_000, { bytesPerSecond: 1e6 }],
])('an eager client is slowed to the rate and loses nothing: %s bytes', ([size, limits]) => {
  const { join, run, server } = createRig({ limits: { ...limits, maxBacklogBytes: 2e7 } });
  const client = join();
  let count = 0;
  server.listen(1, () => count++);
  for (let i = 0; i < 1000; i++) client.send(1, new Uint8Array(size));
  run(3);
  // Two seconds' burst, three seconds' rate and a window.
  expect(count).toBeGreaterThan(400);
  expect(count).toBeLessThanOrEqual(500 + 128);
  run(7);
  expect([count, client.state]).toEqual([1000, 'connected']);
});

test('unreliable packets over the rate are dropped', () => {
  const { join, run, server } = createRig({ limits: { packetsPerSecond: 100 } });
  const client = join();
  for (let i = 0; i < 500; i++) client.send(1, bytes(''), UNRELIABLE);
  run();
  expect([texts(server).length, client.state]).toEqual([200, 'connected']);
});

test.for([
  ['reliable packets', packetFrame(true, 1, 0, bytes(''))],
  ['unreliable packets', packetFrame(false, 1, 0, bytes(''))],
  ['confirmations', Uint8Array.of(Kind.ack, 0, 0, 0, 0)],
])('a flood of %s ends the stay', ([, frame]) => {
  const { raw, run } = createRig();
  const flooder = raw();
  for (let i = 0; i < 5000; i++) flooder.link.send(frame);
  run();
  expect(flooder.reason).toBe('network/too-fast');
});

test('packets that nobody polls do not pile up', () => {
  const { join, run, server } = createRig({ limits: { maxBacklogBytes: 50_000 } });
  for (let stay = 0; stay < 5; stay++) {
    const client = join();
    for (let i = 0; i < 6; i++, run(1)) client.send(9, new Uint8Array(10_000));
    expect(client.error.code).toBe('network/backlog');
  }
  expect(drain(server).filter(({ type }) => type === 9)).toEqual([]);
});

test('limits are checked', () => {
  expect(() => createServer({ limits: { maxClients: NaN } })).toThrow(/maxClients/);
  expect(() => createServer({ limits: { maxPlayers: 3 } })).toThrow(/no limit 'maxPlayers'/);
});

const noise = fc.uint8Array({ maxLength: 30 });
const small = fc.nat(8);
const frames = fc.array(
  fc.oneof(
    fc.tuple(small, noise).map(([kind, rest]) => Uint8Array.of(kind, ...rest)),
    fc.tuple(small, fc.json()).map(([kind, json]) => Uint8Array.of(kind, 1, ...bytes(json))),
    fc.tuple(fc.nat(110), fc.nat(255)).map(([at, to]) => helloFrame().fill(to, at, at + 1)),
    {
      weight: 6,
      arbitrary: fc
        .tuple(fc.integer({ min: 1, max: 7 }), fc.nat(1), fc.nat(1), noise)
        .map(([step, to, id, body]) => Uint8Array.of(step, to, 0, id, 0, 0, 0, ...body))
        .map((payload) => packetFrame(true, FILE_TYPE, 0, payload)),
    },
  ),
  { maxLength: 12 },
);

test('garbage never faults the server, nor harms another client', () => {
  const { errors, join, raw, run, server } = createRig();
  const bystander = join();
  for (const end of [server, bystander]) {
    createFileTransfers(end, { maxFileBytes: Infinity }).on('offer', (offer) => offer.accept());
  }
  const property = fc.property(fc.boolean(), frames, (greets, garbage) => {
    const { link } = raw(greets ? helloFrame() : null);
    for (const frame of garbage) run(void link.send(frame));
    link.close();
    run(0.1);
    return errors.length === 0 && bystander.state === 'connected';
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
  run(31);
  expect(server.counters()).toMatchObject({ clients: 1, connections: 1 });
  expect(bystander.members.size).toBe(1);
});

test('garbage from a server never throws in a client', () => {
  const { raw, timeline } = createRig();
  const [welcome] = raw().frames;
  const property = fc.property(fc.boolean(), frames, (welcomes, garbage) => {
    let listener;
    const link = { backlog: 0, send() {}, close() {} };
    const client = createClient({ timeline, transport: { open: (to) => ((listener = to), link) } });
    for (const frame of welcomes ? [welcome, ...garbage] : garbage) listener.frame(frame, false);
    expect(client.serverTime() + client.roundTrip).not.toBeNaN();
    if (client.state === 'closed') expect(client.error.code).toMatch(/^network\//);
    client.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
