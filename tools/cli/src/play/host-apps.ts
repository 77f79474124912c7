import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { printError } from '../terminal.js';

export interface Hosted {
  dispose(): void;
}

/** Starts taking WebSockets at a path of an HTTP server. An app's `server/host.js` exports one. */
export type Host = (http: Server, path: string) => Promise<Hosted>;

/** An app's own server, which starts when someone first connects. */
export class AppHost {
  readonly #host: Host;
  #running: Promise<{ http: Server; hosted: Hosted }> | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** For an app that has a `server/host.js`. */
  static inFolder(folder: string): AppHost | undefined {
    const file = join(folder, 'server/host.js');
    if (!existsSync(file)) return undefined;
    return new AppHost(async (http, path) => {
      const { host } = (await import(pathToFileURL(file).href)) as { host: Host };
      return host(http, path);
    });
  }

  async upgrade(
    path: string,
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
  ): Promise<void> {
    stream.on('error', () => {});
    try {
      const { http } = await (this.#running ??= this.#start(path));
      if (!http.emit('upgrade', request, stream, head)) stream.destroy();
    } catch (error) {
      this.#running = undefined;
      stream.destroy();
      printError(error);
    }
  }

  /** The next connection starts it anew. */
  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    (await running?.catch(() => undefined))?.hosted.dispose();
  }

  async #start(path: string): Promise<{ http: Server; hosted: Hosted }> {
    // It never listens, and only carries the upgrades that are passed on.
    const http = createServer();
    return { http, hosted: await this.#host(http, path) };
  }
}
