import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, ZfxError } from '@zfx/core';
import { createServer as createVite, type LogLevel, type ViteDevServer } from 'vite';
import { findApps, startPage, type App } from './apps.js';

const HOST = '127.0.0.1';

export interface DevServerOptions {
  /** The repository's. */
  readonly root: string;
  /** 0 takes any. */
  readonly port: number;
  readonly logLevel?: LogLevel;
}

export interface DevServer {
  readonly url: string;
  dispose(): Promise<void>;
}

/** Serves each app at `/<name>/`, by a Vite of its own that starts when it is first asked for. */
export async function startDevServer(options: DevServerOptions): Promise<DevServer> {
  const { root, port, logLevel } = options;
  const started = new Map<string, Promise<ViteDevServer>>();
  const http = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      console.error(error);
      response.writeHead(500, { 'content-type': 'text/plain' }).end(messageOf(error));
    });
  });
  // Each app listens for its own WebSockets.
  http.setMaxListeners(0);

  function start({ name, folder }: App): Promise<ViteDevServer> {
    const vite = createVite({
      root: folder,
      base: `/${name}/`,
      // A file that is missing gets a 404, as on a static host.
      appType: 'mpa',
      clearScreen: false,
      logLevel,
      server: { middlewareMode: { server: http }, ws: { server: http } },
    });
    started.set(name, vite);
    vite.catch(() => started.delete(name));
    return vite;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, name, slash, query] = /^\/([^/?]*)(\/?)(.*)$/.exec(request.url ?? '') ?? [];
    const app = started.has(name) ? undefined : findApps(root).find((each) => each.name === name);
    const vite = started.get(name) ?? (app && start(app));
    const page = (status: number): void =>
      void response
        .writeHead(status, { 'content-type': 'text/html' })
        .end(startPage(findApps(root)));
    if (!vite) page(name === '' ? 200 : 404);
    else if (!slash) response.writeHead(307, { location: `/${name}/${query}` }).end();
    else {
      (await vite).middlewares(request, response, (error?: unknown) => {
        response.writeHead(error ? 500 : 404).end(error ? messageOf(error) : 'Not found.');
      });
    }
  }

  await once(http.listen(port, HOST), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why =
      cause.code === 'EADDRINUSE' ? 'it is in use; choose another with --port' : cause.message;
    throw new ZfxError('dev/cannot-listen', `cannot listen on port ${port}: ${why}`, { cause });
  });
  return {
    url: `http://${HOST}:${(http.address() as AddressInfo).port}/`,
    async dispose() {
      await Promise.allSettled([...started.values()].map(async (vite) => (await vite).close()));
      await new Promise((resolve) => http.close(resolve).closeAllConnections());
    },
  };
}
