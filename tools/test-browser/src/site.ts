import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type OutgoingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

type Body = Uint8Array | string | undefined;

/** Gives a file by its path under the site's base. Nothing, or a rejection, is a 404. */
export type SiteFiles = (path: string) => Body | Promise<Body>;

export interface SiteOptions {
  /** Such as `/some/folder/`. Default `/`. */
  readonly base?: string;
  /** Sends text gzipped, as a real host would. */
  readonly gzip?: boolean;
  readonly headers?: OutgoingHttpHeaders;
}

export interface Site {
  /** Of the base. */
  readonly url: string;
  readonly http: Server;
  /** The paths under the base that were asked for so far. */
  readonly requests: readonly string[];
  /** Of every body so far, to pages and their workers alike. */
  readonly bytes: number;
  readonly dispose: () => void;
}

const TYPES: Readonly<Record<string, string | undefined>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

/** A plain static host on loopback, which knows nothing of what it serves. */
export async function serveSite(files: SiteFiles, options: SiteOptions = {}): Promise<Site> {
  const { base = '/', gzip = false, headers } = options;
  const requests: string[] = [];
  let bytes = 0;
  const find = async (pathname: string): Promise<Body> => {
    if (!pathname.startsWith(base)) return undefined;
    const path = decodeURIComponent(pathname.slice(base.length));
    requests.push(path);
    return path.split(/[/\\]/).includes('..') ? undefined : files(path);
  };
  const http = createServer((request, response) => {
    const path = new URL(request.url!, 'http://host').pathname.replace(/\/$/, '/index.html');
    const type = TYPES[extname(path)];
    const send = (body?: Body): void => {
      if (body === undefined) return void response.writeHead(404).end();
      const isPacked = gzip && type !== undefined;
      const sent = isPacked ? gzipSync(body) : body;
      bytes += Buffer.byteLength(sent);
      response.writeHead(200, {
        'content-type': type ?? 'application/octet-stream',
        ...(isPacked ? { 'content-encoding': 'gzip' } : {}),
        ...headers,
      });
      response.end(sent);
    };
    find(path).then(send, () => send());
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}${base}`,
    http,
    requests,
    get bytes() {
      return bytes;
    },
    dispose: () => http.close().closeAllConnections(),
  };
}

export function filesInFolder(folder: URL | string): SiteFiles {
  const root = typeof folder === 'string' ? folder : fileURLToPath(folder);
  return (path) => readFile(join(root, path));
}

/** What Vite's `build` gives as `output`. */
export function filesInBundle(
  output: readonly { fileName: string; code?: string; source?: Body }[],
): SiteFiles {
  return (path) => {
    const file = output.find(({ fileName }) => fileName === path);
    return file?.code ?? file?.source;
  };
}
