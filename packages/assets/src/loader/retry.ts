import { messageOf, type Logger } from '@zfx/core';
import { unreadable } from '../files/file-source.js';

/** Seconds. A server that asks for more is not waited for that long. */
const MAX_DELAY = 30;

/** A failure that may pass. */
export class Setback extends Error {
  /** Seconds that the server asked to be left alone. */
  readonly patience: number;

  constructor(cause: unknown, patience = 0) {
    super(messageOf(cause), { cause });
    this.patience = patience;
  }
}

export interface RetryPolicy {
  readonly retries: number;
  /** Seconds before the first retry. */
  readonly retryDelay: number;
  readonly log: Logger | undefined;
}

/** Tries again after each `Setback`, waiting twice as long each time. */
export async function withRetries<Result>(
  path: string,
  { retries, retryDelay, log }: RetryPolicy,
  signal: AbortSignal,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Setback)) throw error;
      if (failures >= retries) {
        const tries = failures === 0 ? '' : `, on the last of ${failures + 1} tries`;
        throw unreadable(path, new Error(error.message + tries, { cause: error.cause }));
      }
      log?.warn(`${path} is tried again: ${error.message}`, 'loader/retry');
      // The random part keeps the players of one server from all coming back at once.
      const delay = retryDelay * 2 ** failures * (1 + Math.random() / 2);
      await sleep(Math.min(Math.max(delay, error.patience), MAX_DELAY), signal);
    }
  }
}

/** Ends early if the signal is aborted. */
function sleep(seconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    signal.addEventListener('abort', wake);
  });
}
