import { signal } from '@preact/signals';
import { ZfxError } from '@zfx/core';

export interface Prefab {
  readonly name: string;
  /** A `.zfxmap`. */
  readonly text: string;
}

/** Each has a key of its own, so that tabs never undo each other's additions. */
const PREFIX = 'zfx-editor/prefab/';

/** The prefabs that this browser keeps. */
export class Prefabs {
  readonly list = signal<readonly Prefab[]>([]);
  readonly #storage: Storage | undefined;

  constructor(storage: Storage | undefined) {
    this.#storage = storage;
    this.refresh();
  }

  refresh(): void {
    const storage = this.#storage;
    if (!storage) return;
    const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
    this.list.value = keys
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ name: key.slice(PREFIX.length), text: storage.getItem(key) ?? '' }))
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  }

  find(name: string): Prefab | undefined {
    return this.list.peek().find((prefab) => prefab.name === name);
  }

  /** Never replaces one: a name that is taken gets a number. @throws `editor/storage` */
  add(wanted: string, text: string): void {
    this.refresh();
    const stem = wanted.trim() || 'Prefab';
    let name = stem;
    for (let count = 2; this.find(name); count++) name = `${stem} ${count}`;
    try {
      this.#storage!.setItem(PREFIX + name, text);
    } catch (cause) {
      const message = 'This browser’s storage is full or blocked. Save the prefab as a file.';
      throw new ZfxError('editor/storage', message, { cause });
    }
    this.refresh();
  }

  remove(name: string): void {
    this.#storage?.removeItem(PREFIX + name);
    this.refresh();
  }
}
