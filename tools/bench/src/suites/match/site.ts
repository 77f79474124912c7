import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';

const APP = new URL('../../../../../apps/deathmatch/dist/', import.meta.url);
const TEXT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};

export interface Site {
  readonly url: string;
  readonly http: Server;
  /** Of every body so far, to the page and its workers alike. */
  readonly bytes: number;
  dispose(): void;
}

/** Serves the deathmatch's build as a plain host would, with text gzipped. */
export async function serveGame(serverJson?: object): Promise<Site> {
  const bodyOf = async (file: string): Promise<Uint8Array> =>
    file === 'server.json' && serverJson
      ? Buffer.from(JSON.stringify(serverJson))
      : readFile(new URL(file, APP));
  let bytes = 0;
  const http = createServer((request, response) => {
    const file = new URL(request.url!, 'http://host').pathname.slice(1) || 'index.html';
    const type = TEXT_TYPES[extname(file)] as string | undefined;
    bodyOf(file).then(
      (body) => {
        const sent = type ? gzipSync(body) : body;
        bytes += sent.length;
        response.writeHead(200, type ? { 'content-type': type, 'content-encoding': 'gzip' } : {});
        response.end(sent);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/`,
    http,
    get bytes() {
      return bytes;
    },
    dispose: () => http.close().closeAllConnections(),
  };
}
