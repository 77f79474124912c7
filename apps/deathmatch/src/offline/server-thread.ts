import { ZfxError } from '@zfx/core';
import type { Opening } from './messages.js';
import { OfflineMatch, type OfflineListener } from './offline-match.js';

/** The worker in which matches against bots run. It starts at once, so that a match need not wait. */
export class ServerThread {
  #worker: Worker | undefined = this.#start();
  #onError: OfflineListener['onError'] | undefined;

  /** The newest match is the one that hears if the worker fails. */
  open(opening: Opening, listener: OfflineListener): OfflineMatch {
    const { port1, port2 } = new MessageChannel();
    this.#onError = listener.onError;
    (this.#worker ??= this.#start()).postMessage(undefined, [port2]);
    return new OfflineMatch(port1, opening, listener);
  }

  dispose(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = ({ message }) => {
      const cause = message || 'its script could not be loaded';
      const words = `the bots' server stopped (${cause}); try again, or reload the page`;
      this.dispose();
      this.#onError?.(new ZfxError('deathmatch/bots-failed', words));
    };
    return worker;
  }
}
