import { createHash, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { createFileTransfers } from '../src/files/index.js';
import { safeFileName, Step, writeMessage } from '../src/files/messages.js';
import { createClient } from '../src/index.js';
import { FILE_TYPE, packetFrame } from '../src/session/wire.js';
import { bytes, createRig } from './rig.js';

const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const hashOf = async (blob) => sha256(new Uint8Array(await blob.arrayBuffer()));

function withFiles(end, options?) {
  const [files, offers] = [createFileTransfers(end, options), []];
  files.on('offer', (offer) => offers.push(offer));
  return Object.assign(end, { files, offers });
}

function setUp(conditions?, limits = { bytesPerSecond: 1e8, packetsPerSecond: 1e4 }) {
  const rig = createRig({ limits });
  withFiles(rig.server);
  const [ann, bob] = [withFiles(rig.join({ conditions })), withFiles(rig.join({ conditions }))];
  rig.run(1);
  return { ...rig, ann, bob };
}

test('N8 files go in parallel to a client, to the server and from it, once accepted', async () => {
  const { ann, bob, run, server } = setUp({ delay: 0.02 });
  const data = [900_000, 100_001, 0, 50_000, 1].map((size) => randomBytes(size));
  const sent = data.slice(0, 3).map((file, i) => ann.files.send(bob.id, `${i}.bin`, file));
  sent.push(ann.files.send(0, 'up', data[3]), server.files.send(ann.id, 'down', data[4]));
  run(5);
  const offers = [...bob.offers, ...server.offers, ...ann.offers];
  expect(offers.map(({ transferred }) => transferred)).toEqual([0, 0, 0, 0, 0]);
  const order = [];
  bob.files.on('change', ({ state, name }) => state === 'done' && order.push(name));
  for (const offer of offers) offer.accept();
  run(10);
  expect(order).toEqual(['2.bin', '1.bin', '0.bin']);
  for (const [i, file] of data.entries()) {
    expect(sent[i]).toMatchObject({
      state: 'done',
      transferred: file.length,
      sha256: sha256(file),
    });
    expect(await hashOf(offers[i].data)).toBe(sha256(file));
  }
});

test.for([
  ['a narrow line', { delay: 0.03, bytesPerSecond: 200_000 }, undefined, 200_000],
  ["the server's default rate", { delay: 0.03 }, {}, 262_144],
])('N8 a file fills %s without stalling chat', ([, conditions, limits, rate]) => {
  const { ann, bob, run, server, timeline } = setUp(conditions, limits);
  server.listen(1, ({ payload }) => server.send(bob.id, 1, payload));
  const [sentAt, trips] = [[], []];
  bob.listen(1, () => trips.push(timeline.now() - sentAt[trips.length]));
  bob.files.on('offer', (offer) => offer.accept());
  const transfer = ann.files.send(bob.id, 'big', new Uint8Array(2e6));
  while (transfer.state !== 'done' && sentAt.length < 1000) {
    sentAt.push(timeline.now());
    ann.send(1, bytes('hi'));
    run(0.1);
  }
  expect(sentAt.length * 0.1).toBeLessThan((2e6 / rate) * 1.25);
  expect(Math.max(...trips)).toBeLessThan(0.06 + 0.15);
});

test('a transfer outlasts breaks of either line', async () => {
  const { ann, bob, run } = setUp({ delay: 0.03, bytesPerSecond: 200_000 });
  const data = randomBytes(400_000);
  bob.files.on('offer', (offer) => offer.accept());
  ann.files.send(bob.id, 'a', data);
  for (const end of [ann, bob, ann, bob]) end.line.cut(run(0.7));
  expect(bob.offers[0].state).toBe('running');
  run(20);
  expect(await hashOf(bob.offers[0].data)).toBe(sha256(data));
});

test('both ends learn of a decline, a cancel and a leave, and the line stays good', () => {
  const { ann, bob, errors, run } = setUp({ delay: 0.03 });
  const start = (act) => {
    const sent = ann.files.send(bob.id, 'a', new Uint8Array(1e6));
    run(0.1);
    const got = bob.offers.at(-1);
    if (act) got.accept(run(0.1));
    run(0.5);
    if (act) act(sent, got);
    else got.decline();
    run(10);
    return `${sent.state} ${got.state}`;
  };
  expect(start()).toBe('declined declined');
  expect(start((sent) => sent.cancel())).toBe('cancelled cancelled');
  for (let i = 0; i < 3; i++) expect(start((_, got) => got.cancel())).toBe('cancelled cancelled');
  expect(start(() => {})).toBe('done done');
  expect(start(() => bob.dispose())).toBe('failed failed');
  expect(ann.files.send(bob.id, 'a', bytes('')).error.code).toBe('transfer/no-route');
  expect([ann.state, errors]).toEqual(['connected', []]);
});

test('a flipped bit fails the checksum, and a large offer is turned down unseen', () => {
  const { bob, join, run, timeline, transport } = setUp();
  const open = (listener) => {
    const link = transport().open(listener);
    return { ...link, send: (frame) => link.send(frame.slice().fill(1, 1000, 1001)) };
  };
  const noisy = withFiles(createClient({ transport: { open }, timeline }));
  const picky = withFiles(join(), { maxFileBytes: 10 });
  bob.files.on('offer', (offer) => offer.accept());
  const sent = [bob, picky].map(({ id }) => noisy.files.send(id, 'a', new Uint8Array(5000)));
  run(1);
  expect(sent.map(({ error }) => error.code)).toEqual(['transfer/checksum', 'transfer/too-large']);
  expect([bob.offers[0].data, picky.offers]).toEqual([undefined, []]);
});

test.for([false, true])('a sender that pushes is dropped, not its receiver: accepted %s', (yes) => {
  const { bob, raw, run } = setUp({ delay: 0.1 });
  const pusher = raw();
  const post = (step, body) =>
    pusher.link.send(
      packetFrame(true, FILE_TYPE, 0, writeMessage({ step, to: bob.id, id: 1, body })),
    );
  post(Step.offer, Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0, ...bytes('../../.ssh/key')));
  run(0.2);
  expect(bob.offers[0].name).toBe('key');
  if (yes) bob.offers[0].accept();
  run(0.2);
  for (let i = 0; i < 100; i++) post(Step.chunk, new Uint8Array(60_000));
  run(1);
  expect([pusher.reason, bob.state]).toEqual(['network/bad-frame', 'connected']);
  expect(bob.offers[0].state).toBe('failed');
});

test.for([
  ['C:\\Windows\\a.dll', 'a.dll'],
  ['..', 'file'],
  ['.bashrc', 'bashrc'],
  ['NUL.txt', '_NUL.txt'],
  ['a\0b:stream. ', 'ab_stream'],
  ['photo\u202egnp.exe', 'photognp.exe'],
  ['größe 你好.tar.gz', 'größe 你好.tar.gz'],
  [`${'x'.repeat(300)}.png`, `${'x'.repeat(56)}.png`],
])('the name %j becomes %j', ([name, safe]) => expect(safeFileName(name)).toBe(safe));
