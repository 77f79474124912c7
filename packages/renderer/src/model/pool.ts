import type { ModelData } from '@zfx/assets';
import { ZfxError } from '@zfx/core';
import type { Renderer } from '../renderer.js';
import { prepareModel, type ModelAsset, type PrepareModelOptions } from './asset.js';

/** Gives the model of some name. The signal aborts if the pool is disposed. */
export type ModelReader = (name: string, signal: AbortSignal) => Promise<ModelData>;

export type ModelPoolOptions = Omit<PrepareModelOptions, 'signal'>;

interface Entry {
  readonly loading: Promise<ModelAsset>;
  asset?: ModelAsset;
}

/** Reads and prepares each model once. */
export class ModelPool {
  readonly #prepare: (name: string) => Promise<ModelAsset>;
  readonly #entries = new Map<string, Entry>();
  readonly #lifetime = new AbortController();

  /** @internal */
  constructor(renderer: Renderer, read: ModelReader, options: ModelPoolOptions) {
    const { signal } = this.#lifetime;
    this.#prepare = async (name) =>
      prepareModel(renderer, await read(name, signal), { ...options, signal });
  }

  /** Equal names get the same asset. One that failed, or that you disposed, is read again. */
  async load(name: string): Promise<ModelAsset> {
    const { signal } = this.#lifetime;
    signal.throwIfAborted();
    let entry = this.#entries.get(name);
    if (!entry || entry.asset?.disposed)
      this.#entries.set(name, (entry = { loading: this.#prepare(name) }));
    try {
      entry.asset = await entry.loading;
      if (signal.aborted) entry.asset.dispose();
      signal.throwIfAborted();
      return entry.asset;
    } catch (error) {
      if (this.#entries.get(name) === entry) this.#entries.delete(name);
      throw error;
    }
  }

  /** Disposes every asset that it gave, with their copies. Loads still under way reject. */
  dispose(): void {
    this.#lifetime.abort(new ZfxError('renderer/disposed', 'The model pool is disposed.'));
    for (const { asset } of this.#entries.values()) asset?.dispose();
    this.#entries.clear();
  }
}

/**
 * Reads and prepares each name once, however many ask for it. The assets are the pool's, and go
 * when it is disposed of.
 */
export function createModelPool(
  renderer: Renderer,
  read: ModelReader,
  options: ModelPoolOptions = {},
): ModelPool {
  return new ModelPool(renderer, read, options);
}
