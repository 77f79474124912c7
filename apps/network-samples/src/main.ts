// The samples' server on its own: node dist/server/main.js [--port N] [--host H]
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createFolderSource } from '@zfx/assets/node';
import { messageOf } from '@zfx/core';
import type { Room } from '@zfx/network';
import { lookup } from 'mrmime';
import { host as hostSamples } from './host.js';
import { CHAT, CHAT_ROOMS } from './protocol.js';

/** Lets whoever runs the server chat from the terminal, as id 0. */
function chatFromTerminal(room: Room, exit: () => void): void {
  // A client's text must not reach the terminal as control codes.
  const print = (line: string): void => console.log(line.replace(/\p{Cc}/gu, ' '));
  room.on('join', ({ id, name }) => print(`#${id} ${name} joined`));
  room.on('leave', ({ peer }) => print(`#${peer.id} ${peer.name} left`));
  room.listen(CHAT, ({ sender, payload }) =>
    print(`#${sender}: ${new TextDecoder().decode(payload)}`),
  );
  createInterface({ input: process.stdin }).on('line', (line) => {
    if (line.trim() === '/exit') exit();
    else
      room.broadcast(CHAT, new TextEncoder().encode(line).subarray(0, room.limits.maxPacketBytes));
  });
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '7400' },
      host: { type: 'string' },
      pages: { type: 'string', default: fileURLToPath(new URL('..', import.meta.url)) },
    },
  });
  const host = values.host || '127.0.0.1';
  const pages = createFolderSource(values.pages);
  const http = createServer(({ url = '/' }, response) => {
    const path = url.replace(/\?.*/, '').replace(/\/$/, '/index.html').slice(1);
    pages.read(path).then(
      (body) => response.writeHead(200, { 'content-type': lookup(path) ?? 'text/plain' }).end(body),
      () => response.writeHead(404).end('Not found.\n'),
    );
  });
  const server = await hostSamples(http, '/connect');
  await once(http.listen(Number(values.port), host), 'listening');

  const exit = (): void => {
    server.dispose();
    http.close(() => process.exit()).closeAllConnections();
  };
  process.on('SIGINT', exit).on('SIGTERM', exit);
  chatFromTerminal(server.rooms.get(`${CHAT_ROOMS}General`)!, exit);
  const { port } = http.address() as AddressInfo;
  console.log(`http://${host.includes(':') ? `[${host}]` : host}:${port}/`);
  console.error('Open that address in two tabs. Type to chat in General, or /exit to stop.');
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
