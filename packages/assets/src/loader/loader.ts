import { ZfxError, type Logger } from '@zfx/core';
import { normalizePath, type FileSource } from '../files/file-source.js';
import type { LoadOptions } from './job.js';
import { disposed, Pool, type Parse, type PoolHost, type PoolOptions } from './pool.js';
import { notify, Tally, type OnProgress } from './progress.js';
import { Transfers } from './transfers.js';

export interface LoaderOptions {
  /** Files on their way at once. Default 6. */
  readonly concurrency?: number;
  /** Further tries after a failure that may pass. Default 3. */
  readonly retries?: number;
  /** Seconds before the first of them, doubled for each that follows. Default 0.5. */
  readonly retryDelay?: number;
  /** Seconds without a byte, after which a download counts as failed. Default 30. */
  readonly stallTimeout?: number;
  /** Headers, credentials and so on for every download. */
  readonly request?: RequestInit;
  /** Follows all that was asked for since the loader was last idle, but for prefetching. */
  readonly onProgress?: OnProgress;
  /** Hears of each failure that is tried again. */
  readonly log?: Logger;
}

/** A queue of downloads with pools of assets on top. It is itself a `FileSource`. */
export class Loader implements FileSource {
  readonly #transfers: Transfers;
  readonly #tally: Tally;
  readonly #pools = new Set<{ dispose(): void }>();
  #isDisposed = false;

  /** @internal */
  constructor(origin: string | URL | FileSource, options: LoaderOptions) {
    const { concurrency = 6, retries = 3, retryDelay = 0.5, stallTimeout = 30, request } = options;
    checkOption('concurrency', concurrency, 1);
    checkOption('retries', retries, 0);
    checkOption('retryDelay', retryDelay, 0);
    checkOption('stallTimeout', stallTimeout, 0.001);
    const settings = {
      concurrency: Math.floor(concurrency),
      retries,
      retryDelay,
      stallTimeout,
      request,
      log: options.log,
    };
    this.#transfers = new Transfers(origin, settings);
    this.#tally = new Tally((progress) => notify(options.onProgress, progress));
  }

  /** A file's bytes, which are not kept. */
  read(path: string, options: LoadOptions = {}): Promise<Uint8Array> {
    return this.#track(options, (tracked) => this.#transfers.read(normalizePath(path), tracked));
  }

  /** A web folder's `index.json` is fetched once. */
  async list(): Promise<readonly string[]> {
    if (this.#isDisposed) throw disposed('loader');
    return this.#transfers.list({});
  }

  /** Files that `parse` reads share the priority, the progress and the cancelling of their asset. */
  createPool<Asset>(parse: Parse<Asset>, options: PoolOptions<Asset> = {}): Pool<Asset> {
    if (this.#isDisposed) throw disposed('loader');
    const host: PoolHost = {
      transfers: this.#transfers,
      track: (given, call) => this.#track(given, call),
      onDispose: () => this.#pools.delete(pool),
    };
    const pool = new Pool(host, parse, options);
    this.#pools.add(pool);
    return pool;
  }

  /** Cancels everything, and disposes its pools. */
  dispose(): void {
    this.#isDisposed = true;
    for (const pool of this.#pools) pool.dispose();
    this.#transfers.cancelAll(disposed('loader'));
  }

  async #track<Result>(
    options: LoadOptions,
    call: (options: LoadOptions) => Promise<Result>,
  ): Promise<Result> {
    if (this.#isDisposed) throw disposed('loader');
    const { update, finish } = this.#tally.add();
    const onProgress: OnProgress = (progress) => {
      update(progress);
      options.onProgress?.(progress);
    };
    try {
      return await call({ priority: options.priority, signal: options.signal, onProgress });
    } finally {
      finish();
    }
  }
}

function checkOption(name: string, value: number, least: number): void {
  if (value >= least) return;
  throw new ZfxError('loader/bad-option', `${name} must be at least ${least}, not ${value}`);
}

/** @param origin A folder on a web server, which in a page may be relative, or any other source. */
export function createLoader(
  origin: string | URL | FileSource,
  options: LoaderOptions = {},
): Loader {
  return new Loader(origin, options);
}
