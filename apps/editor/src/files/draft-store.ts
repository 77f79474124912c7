// Autosaves in IndexedDB. docs/formats/autosave.md specifies them.
import { ZfxError } from '@zfx/core';
import type { EmbeddedTexture } from '@zfx/level';
import type { TextureEntry } from '../textures/index.js';

const DATABASE = 'zfx-editor';
const VERSION = 1;
const STORES = ['drafts', 'texts', 'textures'];
/** Milliseconds. Some browsers never answer where storage is forbidden. */
const PATIENCE = 10_000;

export interface Draft {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  readonly brushes: number;
  /** Whether it has work that no file has. */
  readonly dirty: boolean;
  /** Whether it is the copy of a download, and no tab's. */
  readonly downloaded?: boolean;
  /** The page's `open` or `arena` parameter that it came from. */
  readonly link: string | undefined;
}

export interface DraftTexture extends Pick<TextureEntry, 'origin' | 'collection'> {
  readonly embedded: EmbeddedTexture;
}

export interface DraftContent {
  readonly draft: Draft;
  readonly text: Blob | string;
  readonly textures: readonly DraftTexture[];
}

const texturesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

function answer<Result>(request: IDBRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as Result);
    request.onerror = () => reject(request.error!);
  });
}

export class DraftStore {
  readonly #database: IDBDatabase;

  /** @param onClose The browser or a newer editor has taken it away. */
  static async open(onClose: () => void): Promise<DraftStore> {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () =>
      STORES.forEach((name) => request.result.createObjectStore(name));
    const silence = new Promise<never>((_, reject) => {
      setTimeout(() => reject(new ZfxError('editor/no-storage', 'it does not answer')), PATIENCE);
    });
    const database = await Promise.race([answer<IDBDatabase>(request), silence]);
    database.onclose = database.onversionchange = (): void => {
      database.close();
      onClose();
    };
    return new DraftStore(database);
  }

  private constructor(database: IDBDatabase) {
    this.#database = database;
  }

  list(): Promise<Draft[]> {
    return answer(this.#database.transaction('drafts').objectStore('drafts').getAll());
  }

  async read(id: string): Promise<DraftContent | undefined> {
    const transaction = this.#database.transaction(STORES);
    const [draft, text, textures] = await Promise.all([
      answer<Draft | undefined>(transaction.objectStore('drafts').get(id)),
      answer<Blob | string>(transaction.objectStore('texts').get(id)),
      answer<DraftTexture[]>(transaction.objectStore('textures').getAll(texturesOf(id))),
    ]);
    return draft && { draft, text, textures };
  }

  /**
   * All or nothing. It is under way when this returns, so it can be called as the page closes.
   * @param isWhole False keeps the textures that were written before.
   */
  write({ draft, text, textures }: DraftContent, isWhole: boolean): Promise<void> {
    return this.#change((store) => {
      const { id } = draft;
      store('drafts').put(draft, id);
      store('texts').put(text, id);
      if (isWhole) store('textures').delete(texturesOf(id));
      for (const texture of textures) store('textures').put(texture, [id, texture.embedded.name]);
    });
  }

  remove(id: string): Promise<void> {
    return this.#change((store) => {
      store('drafts').delete(id);
      store('texts').delete(id);
      store('textures').delete(texturesOf(id));
    });
  }

  /** Fails as a real write would, and leaves nothing. */
  async probe(id: string): Promise<void> {
    const key = `${id} probe`;
    await this.#change((store) => store('texts').put('zfxmap', key));
    await this.#change((store) => store('texts').delete(key));
  }

  close(): void {
    this.#database.close();
  }

  #change(fill: (store: (name: string) => IDBObjectStore) => unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(STORES, 'readwrite');
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error('the write was given up'));
      try {
        fill((name) => transaction.objectStore(name));
        transaction.commit();
      } catch (error) {
        transaction.abort();
        throw error;
      }
    });
  }
}
