import { createClient, createLocalTransport, createServer } from '@zfx/network';
import { createFileTransfers } from '@zfx/network/files';
import { expect, onTestFinished, test } from 'vitest';
import { hostChat } from '../src/chat/server.js';
import { hostFiles } from '../src/files/server.js';
import { CHAT } from '../src/protocol.js';

async function roomOfThree(host) {
  const server = createServer();
  host(server);
  const clients = [0, 1, 2].map(() => createClient({ transport: createLocalTransport(server) }));
  onTestFinished(() => [...clients, server].forEach((end) => end.dispose()));
  await Promise.all(clients.map((client) => client.ready()));
  return clients;
}

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 5 });

test('N8 a file sent to the server is offered to all the others, who each choose', async () => {
  const [ann, bob, cy] = (await roomOfThree(hostFiles)).map((end) => createFileTransfers(end));
  const offers = [];
  ann.on('offer', () => offers.push('back to its sender'));
  bob.on('offer', (offer) => offer.accept((offers[0] = offer)));
  cy.on('offer', (offer) => offer.decline((offers[1] = offer)));
  expect(await ann.send(0, 'note.txt', new Blob(['hello'])).finished).toBe('done');
  await soon(() => offers.map(({ state }) => state)).toEqual(['done', 'declined']);
  expect(await offers[0].data.text()).toBe('hello');
});

test('one who floods the chat is sent away', async () => {
  const [flooder, other] = await roomOfThree(hostChat);
  for (let i = 0; i < 500; i++) flooder.send(CHAT, Uint8Array.of(65));
  await soon(() => flooder.error?.message).toMatch(/too fast/);
  expect(other.state).toBe('connected');
});
