import { expect, onTestFinished } from 'vitest';
import { createClient } from '../src/index.js';
import { createWebSocketTransport, startServer } from '../src/node/index.js';
import { bytes, text } from './rig.js';

export const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });

/** A server on loopback that echoes packets of type 1, for one test. */
export async function serve(options = {}) {
  const server = await startServer({ port: 0, ...options });
  onTestFinished(() => server.dispose());
  server.listen(1, ({ sender, payload, reliable }) =>
    server.send(sender, 1, payload, { reliable }),
  );
  return server;
}

export async function join(url, options = {}) {
  const client = createClient({ transport: createWebSocketTransport(url, options), ...options });
  onTestFinished(() => client.dispose());
  await client.ready();
  return client;
}

export function echoOf(client, line, options?) {
  return new Promise((resolve) => {
    const stop = client.listen(1, ({ payload }) => resolve(text(payload), stop()));
    client.send(1, bytes(line), options);
  });
}
