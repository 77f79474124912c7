import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import type { FileIndex, FileSource } from '@zfx/assets';
import { createFolderSource } from '@zfx/assets/node';
import { ZfxError } from '@zfx/core';
import { lookup } from 'mrmime';
import type { OpenedFiles } from '../combine-files.js';
import { printError } from '../terminal.js';
import { hostApps } from './host-apps.js';
import { isLoopback, isOwnHost, listen, urlHost } from './listen.js';
import { APPS, startPage, viewerLink } from './start-page.js';

export interface PlayServerOptions {
  /** Holds each app's build, in a folder of the app's name. */
  readonly appsFolder: string;
  readonly opened?: OpenedFiles;
  readonly host: string;
  /** Without it, the first free port from the default one. */
  readonly port?: number;
}

export interface PlayServer {
  /** The address to open: the file in the viewer, or else the start page. */
  readonly url: string;
  readonly isLoopback: boolean;
  /** Stops listening and drops every connection. */
  dispose(): Promise<void>;
}

interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Record<string, string>;
}

interface Site {
  readonly startPage: string;
  readonly apps: ReadonlyMap<string, FileSource>;
  readonly files: FileSource | undefined;
}

const COMMON_HEADERS = {
  // A reload must show the map as it was last saved.
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  // Other sites may not embed the user's images.
  'cross-origin-resource-policy': 'same-origin',
};

/** Serves the start page at `/`, each app at `/<name>/` and the opened files at `/files/`. */
export async function startPlayServer(options: PlayServerOptions): Promise<PlayServer> {
  const { appsFolder, opened, host } = options;
  const apps = APPS.filter(({ name }) => existsSync(join(appsFolder, name, 'index.html')));
  if (!apps.some(({ name }) => name === 'viewer')) {
    const message = 'the viewer is missing; reinstall @zfx/cli, or in a clone run `npm run build`';
    throw new ZfxError('cli/no-viewer', message, { file: appsFolder });
  }
  const site: Site = {
    startPage: startPage(apps, opened?.path),
    apps: new Map(apps.map(({ name }) => [name, createFolderSource(join(appsFolder, name))])),
    files: opened?.files,
  };

  const server = createServer((request, response) => {
    void answer(request, site, host)
      .catch(replyToFailure)
      .then(({ status, type, body, headers }) => {
        response.writeHead(status, {
          ...COMMON_HEADERS,
          ...headers,
          'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
          'content-length': Buffer.byteLength(body),
        });
        response.end(body);
      });
  });
  const hosted = await hostApps(server, appsFolder, apps);
  const { address, port } = await listen(server, host, options.port);
  return {
    url: `http://${urlHost(address)}:${port}${opened ? viewerLink(opened.path) : '/'}`,
    isLoopback: isLoopback(address),
    dispose() {
      for (const app of hosted) app.dispose();
      return new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
    },
  };
}

async function answer(request: IncomingMessage, site: Site, host: string): Promise<Reply> {
  if (isLoopback(request.socket.localAddress ?? '') && !isOwnHost(request.headers.host, host)) {
    return text(403, 'Open this server as localhost or by its IP address.');
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return text(405, 'Only GET and HEAD are served.', { allow: 'GET, HEAD' });
  }
  const [, target = '', query = ''] = /^([^?]*)(.*)$/.exec(request.url ?? '') ?? [];
  if (target === '/') return { status: 200, type: 'text/html', body: site.startPage };

  const [, name, ...rest] = decodeURIComponent(target).split('/');
  const path = rest.join('/');
  const app = site.apps.get(name);
  if (app) {
    // An app's links are relative, so they need the slash.
    if (rest.length === 0) return text(307, 'Moved.', { location: `/${name}/${query}` });
    return readFrom(app, path === '' || path.endsWith('/') ? `${path}index.html` : path);
  }
  if (name === 'files' && path === 'index.json') {
    const index: FileIndex = { version: 1, files: (await site.files?.list()) ?? [] };
    return { status: 200, type: 'application/json', body: JSON.stringify(index) };
  }
  if (name === 'files' && site.files) {
    const reply = await readFrom(site.files, path);
    // The table of types knows .map as a script's source map.
    return /\.map$/i.test(path) ? { ...reply, type: 'text/plain' } : reply;
  }
  return text(404, 'Not found.');
}

async function readFrom(source: FileSource, path: string): Promise<Reply> {
  const type = lookup(path) ?? (path.endsWith('.ico') ? 'image/x-icon' : undefined);
  return { status: 200, type: type ?? 'application/octet-stream', body: await source.read(path) };
}

function replyToFailure(error: unknown): Reply {
  if (error instanceof URIError) return text(400, 'The address is not properly encoded.');
  const code = error instanceof ZfxError ? error.code : undefined;
  if (code === 'files/not-found' || code === 'files/outside') return text(404, 'Not found.');
  printError(error);
  return text(500, 'The file could not be read; the terminal says why.');
}

function text(status: number, message: string, headers?: Reply['headers']): Reply {
  return { status, type: 'text/plain', body: `${message}\n`, headers };
}
