import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { FileIndex } from '@zfx/assets';
import { ZfxError } from '@zfx/core';
import type { OpenedFiles } from '../combine-files.js';
import { AppFiles } from '../http/app-files.js';
import { isLoopback, isOwnHost, listen, urlHost } from '../http/listen.js';
import { answerWith, json, notFound, readFrom, text } from '../http/reply.js';
import type { Reply, Request } from '../http/reply.js';
import { printError } from '../terminal.js';
import { AppHost } from './host-apps.js';
import type { LocalGame } from './local-game.js';
import { APPS, openQuery, startPage, type FileKind } from './start-page.js';

export interface PlayServerOptions {
  /** Holds each app's build, in a folder of the app's name. */
  readonly appsFolder: string;
  readonly opened?: Opened;
  readonly host: string;
  /** Without it, the first free port from the default one. */
  readonly port?: number;
}

export interface Opened extends OpenedFiles {
  /** As the user named it. */
  readonly file: string;
  readonly kind: FileKind;
}

export interface PlayServer {
  /** The address to open: a model in the viewer, or else the start page. */
  readonly url: string;
  readonly isLoopback: boolean;
  /** Stops listening and drops every connection. */
  dispose(): Promise<void>;
}

interface Site {
  readonly host: string;
  readonly startPage: string;
  readonly apps: ReadonlyMap<string, AppFiles>;
  readonly opened: Opened | undefined;
  game(): Promise<LocalGame>;
}

/** Serves the start page at `/`, each app at `/<name>/` and the opened files at `/files/`. */
export async function startPlayServer(options: PlayServerOptions): Promise<PlayServer> {
  const { appsFolder, opened, host } = options;
  const apps = APPS.filter(({ name }) => existsSync(join(appsFolder, name, 'index.html')));
  if (!apps.some(({ name }) => name === 'viewer')) {
    const message = 'the viewer is missing; reinstall @zfx/cli, or in a clone run `npm run build`';
    throw new ZfxError('cli/no-viewer', message, { file: appsFolder });
  }

  let game: Promise<LocalGame> | undefined;
  const matches = new AppHost(async (http, path) => (await site.game()).host(http, path));
  const site: Site = {
    host,
    opened,
    startPage: startPage(apps, opened),
    apps: new Map(apps.map(({ name }) => [name, new AppFiles(join(appsFolder, name))])),
    game: () =>
      (game ??= import('./local-game.js').then(({ LocalGame }) => {
        const level = opened?.kind === 'model' ? undefined : opened?.file;
        return new LocalGame(level, () => void matches.stop());
      })),
  };
  const hosts = new Map(
    apps.map(({ name }) => [
      `/${name}/connect`,
      name === 'deathmatch' ? matches : AppHost.inFolder(join(appsFolder, name)),
    ]),
  );

  const server = createServer(answerWith((request) => answer(request, site), printError));
  server.on('upgrade', (request, stream, head) => {
    const [path] = (request.url ?? '').split('?');
    const app = hosts.get(path);
    if (app) void app.upgrade(path, request, stream, head);
    else stream.destroy();
  });
  const { address, port } = await listen(server, host, options.port);
  const start = opened?.kind === 'model' ? `/viewer/?${openQuery(opened.path)}` : '/';
  return {
    url: `http://${urlHost(address)}:${port}${start}`,
    isLoopback: isLoopback(address),
    async dispose() {
      (await game)?.dispose();
      for (const app of hosts.values()) await app?.stop();
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
    },
  };
}

async function answer(request: Request, site: Site): Promise<Reply> {
  const { socket, headers } = request.raw;
  if (isLoopback(socket.localAddress ?? '') && !isOwnHost(headers.host, site.host)) {
    return text(403, 'Open this server as localhost or by its IP address.');
  }
  if (request.path === '') return { status: 200, type: 'text/html', body: site.startPage };

  const [name, ...rest] = request.path.split('/');
  const inner = { ...request, path: rest.join('/') };
  if (name === 'files') return answerFiles(inner.path, site.opened);
  const app = site.apps.get(name);
  if (!app) return notFound();
  const query = inner.path === '' ? withFile(name, request.query, site.opened) : request.query;
  // An app's links are relative, so they need the slash.
  if (rest.length === 0 || query !== request.query) {
    return text(307, 'Moved.', { location: `/${name}/${query}` });
  }
  const fromGame = name === 'deathmatch' ? await (await site.game()).answer(inner) : undefined;
  return fromGame ?? app.replyTo(inner);
}

/** Names the file to an app that can open it, unless the address names one or none, as `?open=`. */
function withFile(app: string, query: string, opened: Opened | undefined): string {
  const canOpen = app === 'viewer' || (app === 'editor' && opened?.kind === 'level');
  if (!opened || !canOpen || new URLSearchParams(query).has('open')) return query;
  return `${query === '' ? '?' : `${query}&`}${openQuery(opened.path)}`;
}

async function answerFiles(path: string, opened: Opened | undefined): Promise<Reply> {
  if (path === 'index.json') {
    return json(200, { version: 1, files: (await opened?.files.list()) ?? [] } satisfies FileIndex);
  }
  if (!opened) return notFound();
  const reply = await readFrom(opened.files, path);
  // The table of types knows .map as a script's source map.
  return /\.map$/i.test(path) ? { ...reply, type: 'text/plain' } : reply;
}
