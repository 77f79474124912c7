import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { ZfxError } from '@zfx/core';
import type { Host } from './options.js';

/** The server's module, evaluated anew. */
export interface LoadedModule {
  readonly exports: Promise<unknown>;
  close(): Promise<void>;
}

export interface LazyHostOptions {
  readonly path: string;
  /** For errors. */
  readonly file: string;
  readonly load: () => LoadedModule;
  readonly onError: (error: unknown) => void;
}

interface Running {
  readonly module: LoadedModule;
  /** It never listens, and only carries the upgrades that are passed on. */
  readonly http: Server;
  readonly hosted: Promise<Awaited<ReturnType<Host>>>;
}

/** A game's server that starts when a page connects, so that no page can come too early for it. */
export class LazyHost {
  readonly #options: LazyHostOptions;
  #running: Running | undefined;
  /** Settles once the last server has let go of all that it held. */
  #ended: Promise<void> = Promise.resolve();

  constructor(options: LazyHostOptions) {
    this.#options = options;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Listens to an HTTP server's `upgrade`. */
  readonly upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer): void => {
    if (request.url?.split('?')[0] !== this.#options.path) return;
    stream.on('error', () => {});
    void this.#pass(request, stream, head);
  };

  /** The next connection starts it anew. */
  stop(): Promise<void> {
    if (this.#running) this.#ended = this.#end(this.#running, this.#ended);
    this.#running = undefined;
    process.off('uncaughtException', this.#onFault);
    return this.#ended;
  }

  /** @param earlier A module that failed to load has not waited for the server before it. */
  async #end({ hosted, module }: Running, earlier: Promise<void>): Promise<void> {
    await earlier;
    await hosted
      .then(
        (server) => server.dispose(),
        () => {},
      )
      .finally(() => module.close())
      .catch(this.#options.onError);
  }

  /** A tick runs from a timer, so a slip in the game would otherwise end Vite too. */
  readonly #onFault = (error: unknown): void => {
    this.#options.onError(error);
    void this.stop();
  };

  async #pass(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const running = (this.#running ??= this.#start());
    try {
      await running.hosted;
    } catch (error) {
      stream.destroy();
      if (running !== this.#running) return;
      this.#options.onError(error);
      return this.stop();
    }
    // A file was saved while it started.
    if (running !== this.#running) return this.#pass(request, stream, head);
    if (!running.http.emit('upgrade', request, stream, head)) stream.destroy();
  }

  #start(): Running {
    const { load, path, file } = this.#options;
    const module = load();
    process.on('uncaughtException', this.#onFault);
    const http = createServer();
    const hosted = Promise.all([module.exports, this.#ended]).then(([exports]) => {
      const { host } = exports as { host?: Host };
      if (typeof host === 'function') return host(http, path);
      throw new ZfxError('vite/no-host', 'it must export a function host(http, path)', { file });
    });
    return { module, http, hosted };
  }
}
