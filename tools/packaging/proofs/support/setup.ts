import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packAll } from '../../src/pack.js';

/** Packs everything, and stands in for the scope's registry, so that a call to it is seen. */
export default async function setup({ provide }) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'zfx-proofs-')));
  const asked = [];
  const registry = createServer((request, response) => {
    if (request.url === '/asked') return void response.end(JSON.stringify(asked.splice(0)));
    asked.push(request.url);
    response.writeHead(404).end();
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  await packAll(join(home, 'zfx-packages'));
  provide('home', home);
  provide('registry', `http://127.0.0.1:${registry.address().port}/`);
  return async () => {
    registry.close().closeAllConnections();
    await rm(home, { recursive: true });
  };
}
