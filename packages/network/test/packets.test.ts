import { expect, test } from 'vitest';
import { createClient, PacketType } from '../src/index.js';
import { SequenceWindow } from '../src/session/sequence.js';
import { bytes, createRig, drain, text, texts, UNRELIABLE } from './rig.js';

test('N2 256 clients get distinct ids, none of them the 0 of the server', () => {
  const { run, timeline, transport } = createRig();
  const join = () => createClient({ transport: transport(), timeline });
  const clients = Array.from({ length: 256 }, join);
  run();
  const ids = new Set(clients.map(({ id }) => id));
  expect(ids.size).toBe(256);
  expect(Math.min(...ids)).toBe(1);
});

test('N3 packets wait in order, with type, sender and payload, even if sent before the welcome', () => {
  const { join, run, server } = createRig();
  const client = join({ conditions: { delay: 0.05, jitter: 0.04, loss: 0.2 } });
  const reused = new Uint8Array(1);
  for (let i = 0; i < 200; i++) client.send(i, reused.fill(i));
  client.send(65279, new Uint8Array());
  run(20);
  const [, ...packets] = drain(server);
  expect(packets.map((p) => [p.type, p.sender, ...p.payload])).toEqual([
    ...Array.from({ length: 200 }, (_, i) => [i, client.id, i]),
    [65279, client.id],
  ]);
  expect(client.backlog).toBe(0);
});

test('N3 X6 oversize packets, reserved types and text are refused at the call', () => {
  const { join, server } = createRig({ limits: { maxPacketBytes: 100 } });
  const client = join();
  for (const send of [client.send.bind(client), server.broadcast.bind(server)]) {
    expect(() => send(1, new Uint8Array(101))).toThrow(/101 bytes is over the limit of 100/);
    expect(() => send(1, 'hello')).toThrow(/Uint8Array/);
    for (const type of [PacketType.join, -1, 1.5, NaN, 65536]) {
      expect(() => send(type, bytes(''))).toThrow(/type must be/);
    }
    send(1, new Uint8Array(100));
  }
});

test('N4 X15 each hears its own id, and of each member once, itself included', () => {
  const { join, run, server } = createRig();
  const [ann, bob] = [join({ name: 'Ann' }), join({ name: ' B\u202eob\n' })];
  const notices = (inbox) => drain(inbox).map((p) => [p.type, p.sender, text(p.payload)]);
  const joins = [
    [PacketType.join, 1, 'Ann'],
    [PacketType.join, 2, 'Bob'],
  ];
  expect(notices(ann)).toEqual([[PacketType.welcome, 1, ''], ...joins]);
  expect(notices(bob)).toEqual([[PacketType.welcome, 2, ''], ...joins]);
  expect(notices(server)).toEqual(joins);

  bob.send(1, bytes('bye'));
  bob.dispose();
  run();
  const left = [PacketType.leave, 2, 'network/left'];
  expect(notices(server)).toEqual([[1, 2, 'bye'], left]);
  expect(notices(ann)).toEqual([left]);
  expect([...ann.members.values()]).toEqual([{ id: 1, name: 'Ann' }]);
  expect([bob.state, bob.error, bob.send(1, bytes(''))]).toEqual(['closed', undefined, false]);

  server.peers.get(1).kick('be nice');
  run(10);
  expect([ann.state, ann.error.code, ann.error.message]).toEqual([
    'closed',
    'network/kicked',
    'be nice',
  ]);
});

test('N5 the server sends to one or all, despite a client that has failed', () => {
  const { join, run, server } = createRig();
  const [a, broken, c] = [join(), join({ reconnectSeconds: 0 }), join()];
  broken.line.cut();
  server.broadcast(1, bytes('all'));
  server.broadcast(1, bytes('not a'), { except: a.id });
  server.send(a.id, 1, bytes('from c'), { sender: c.id });
  expect(server.send(99, 1, bytes(''))).toBe(false);
  run();
  expect(drain(a).at(-1).sender).toBe(c.id);
  expect(texts(c)).toEqual(['all', 'not a']);
  expect(broken.error.code).toBe('network/lost');
});

test('a listener takes its type out of the inbox until it is stopped', () => {
  const { join, run, server } = createRig();
  const [client, heard] = [join(), []];
  const stop = server.listen(1, (packet) => heard.push(text(packet.payload)));
  client.send(1, bytes('now'));
  run();
  stop();
  client.send(1, bytes('later'));
  run();
  expect([heard, texts(server)]).toEqual([['now'], ['later']]);
});

test('N6 unreliable packets come at most once, marked when late, and the counters add up', () => {
  const { join, run, server } = createRig();
  const client = join();
  Object.assign(client.line.conditions, { delay: 0.05, jitter: 0.02, loss: 0.1, duplication: 0.2 });
  const got = [];
  client.listen(1, (packet) => got.push([Number(text(packet.payload)), packet.late]));
  for (let i = 0; i < 2100; i++) {
    if (i === 2000) client.line.conditions.loss = 0;
    server.send(client.id, 1, bytes(`${i}`), UNRELIABLE);
    run(1 / 60);
  }
  run(1);
  expect(new Set(got.map(([i]) => i)).size).toBe(got.length);
  let newest = -1;
  for (const [i, late] of got) {
    expect(late).toBe(i < newest);
    newest = Math.max(newest, i);
  }
  expect(client.traffic.packetsLost).toBe(2100 - got.length);
  expect(client.traffic.packetsLost).toBeGreaterThan(150);
  expect(client.traffic.packetsLate).toBe(got.filter(([, late]) => late).length);
  expect(client.traffic.packetsLate).toBeGreaterThan(50);
  expect(client.traffic.packetsDropped).toBeGreaterThan(300);
});

test('a burst of unreliable packets that jitter shuffles arrives whole, and once', () => {
  const { join, run, server } = createRig();
  const client = join();
  Object.assign(client.line.conditions, { delay: 0.1, jitter: 0.1, duplication: 0.5 });
  const sent = Array.from({ length: 500 }, (_, i) => `${i}`);
  for (const line of sent) server.send(client.id, 1, bytes(line), UNRELIABLE);
  run(0.3);
  expect(texts(client).sort()).toEqual(sent.sort());
});

test('version 1 of the wire is understood and spoken as specified', () => {
  const { raw, run, server } = createRig();
  const hello = '"protocol":"","list":false,"name":"A","room":"","credentials":"","token":""';
  const { link, frames } = raw(bytes(`\x01\x01{${hello},"received":0,"time":0}`));
  server.listen(258, ({ payload, reliable }) => server.send(1, 3, payload, { reliable }));
  link.send(Uint8Array.of(5, 2, 1, 0, 0, 42));
  link.send(Uint8Array.of(6, 2, 1, 0, 0, 0, 0, 43));
  run(0.5);
  expect(text(frames[0])).toMatch(/^..\{"id":1,"room":"","token":"[\da-f]{32}"/);
  expect(frames.slice(1, 5).map((frame) => Buffer.from(frame).toString('hex'))).toEqual([
    '0501ff010041',
    '05030000002a',
    '060300000000002b',
    '0701000000',
  ]);
});

test('F23 sequence numbers wrap', () => {
  const window = new SequenceWindow();
  const arrivals = [65534, 0, 65535, 1, 65535, 2].map((number) => window.note(number));
  expect(arrivals).toEqual(['new', 'new', 'late', 'new', 'dropped', 'new']);
  // After a gap of over half the circle, new numbers look old, but only for a moment.
  const afterGap = Array.from({ length: 20 }, (_, i) => window.note(40000 + i));
  expect(afterGap.at(-1)).toBe('new');
});

test('F23 traffic goes on past the wrap', () => {
  const { join, run, server } = createRig();
  const client = join();
  let count = 0;
  client.listen(1, (packet) => (count += packet.late ? 0 : 1));
  for (let i = 0; i < 66000; i++) {
    server.send(client.id, 1, new Uint8Array(), UNRELIABLE);
    if (i % 20 === 19) run();
  }
  expect(count).toBe(66000);
});
