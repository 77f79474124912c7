// Bundled into a game's dist-server/main.mjs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '@zfx/core';
import sirv from 'sirv';
import type { Host } from './options.js';

const DEFAULT_PORT = '7400';

/**
 * Serves the built pages and the game on one port, until a signal ends it.
 * @param pages Their folder, from that of the module at the URL `main`.
 */
export async function serve(host: Host, path: string, main: string, pages: string): Promise<void> {
  try {
    const { values } = parseArgs({
      options: { port: { type: 'string' }, host: { type: 'string' } },
    });
    const files = sirv(join(dirname(fileURLToPath(main)), pages), { etag: true, maxAge: 0 });
    const http = createServer(files);
    const hosted = await host(http, path);
    // Node takes an empty host to mean every network, which an unset variable must not cause.
    http.listen(Number(values.port || DEFAULT_PORT), values.host || '127.0.0.1');
    await once(http, 'listening');
    const ending = new Promise((end) => process.once('SIGINT', end).once('SIGTERM', end));
    const { address, port } = http.address() as AddressInfo;
    console.log(`http://${address.includes(':') ? `[${address}]` : address}:${port}/`);
    await ending;
    await hosted.dispose();
    http.close(() => process.exit()).closeAllConnections();
  } catch (error) {
    console.error(messageOf(error));
    process.exit(1);
  }
}
