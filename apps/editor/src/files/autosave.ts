import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { messageOf } from '@zfx/core';
import type { LevelDocument } from '@zfx/level';
import { writeLevelDocument } from '@zfx/level/document';
import type { Store } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import {
  claim,
  claimedIds,
  claimNew,
  hasLocks,
  newId,
  remember,
  rememberedId,
  wasReloaded,
  type Claim,
} from './claim.js';
import { DraftStore, type Draft, type DraftContent, type DraftTexture } from './draft-store.js';
import type { Packer } from './packer.js';

/** Milliseconds from the first edit that is not stored. Later ones do not put it off. */
const DELAY = 400;
/** The same for a level with no unsaved work, such as one that has its first picture to draw. */
const CLEAN_DELAY = 2000;
const RETRY_DELAY = 15_000;
/** Drafts of closed tabs that a file has too. They serve only a tab that is reopened. */
const KEPT_CLEAN = 4;
const KEPT_DOWNLOADS = 4;
/** Of those that were added and are not used yet. */
const KEPT_UNUSED = 256;

export interface Identity {
  readonly name: string;
  readonly link?: string | undefined;
  /** While this is the document, a reload gives it back with no draft. */
  readonly pristine?: LevelDocument | undefined;
}

export interface AutosaveOptions {
  readonly editor: Pick<Store, 'document' | 'dirty' | 'dragging' | 'opened'>;
  readonly textures: TextureLibrary;
  readonly packer: Packer;
  readonly identity: ReadonlySignal<Identity>;
}

/** Keeps this page's level in the browser's storage, and lists what other pages have left there. */
export class Autosave {
  readonly warning = signal<string | undefined>();
  readonly savedAt = signal<number | undefined>();
  readonly recoverable = signal<readonly Draft[]>([]);
  readonly #options: AutosaveOptions;
  readonly #end = new AbortController();
  #store: DraftStore | undefined;
  #claim: Claim | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueAt = Infinity;
  #changes = 0;
  /** The count of changes at the latest write. */
  #written = 0;
  #isSaving = false;
  /** What the draft has, so that only new textures are written. */
  #stored: { opened: number; images: Map<string, string> } | undefined;

  constructor(options: AutosaveOptions) {
    this.#options = options;
  }

  /** Takes a draft for this page. Gives what this tab, or the one that it duplicates, had open. */
  async claim(link: string | undefined): Promise<DraftContent | undefined> {
    const id = rememberedId();
    let content: DraftContent | undefined;
    try {
      const store = await this.#open();
      if (id !== undefined) {
        if (hasLocks() || wasReloaded()) this.#claim = await claim(id, wasReloaded());
        content = await store.read(id);
      }
    } catch (error) {
      this.#warn(error);
    }
    if (content && link !== undefined && content.draft.link !== link) content = undefined;
    await this.adopt(content && this.#claim);
    return content;
  }

  /** Writes to this draft from now on, or to a new one, and leaves the earlier as it is. */
  async adopt(next?: Claim): Promise<void> {
    next ??= await claimNew();
    if (next !== this.#claim) this.#claim?.release();
    this.#claim = next;
    this.#stored = undefined;
    remember(next.id);
  }

  start(): void {
    const { editor, textures, identity } = this.#options;
    const { signal } = this.#end;
    const stop = effect(() => {
      for (const each of [editor.document, textures.revision, identity]) void each.value;
      const delay = editor.dirty.value ? DELAY : CLEAN_DELAY;
      this.#changes++;
      if (!editor.dragging.value) this.#schedule(delay);
    });
    signal.addEventListener('abort', stop);
    const flush = (): void => void this.#flush();
    addEventListener('beforeunload', flush, { signal });
    addEventListener('pagehide', flush, { signal });
    document.addEventListener('visibilitychange', () => document.hidden && flush(), { signal });
    addEventListener('focus', () => void this.refresh(), { signal });
    this.#store?.probe(this.#claim!.id).catch((error: unknown) => this.#warn(error));
  }

  async refresh(): Promise<void> {
    try {
      const store = await this.#open();
      const [drafts, claimed] = [await store.list(), await claimedIds()];
      const left = drafts
        .filter(({ id }) => id !== this.#claim?.id && !claimed.has(id))
        .sort((a, b) => b.savedAt - a.savedAt);
      const clean = left.filter(({ dirty, downloaded }) => !dirty && !downloaded);
      const copies = left.filter(({ downloaded }) => downloaded);
      const expired = [...clean.slice(KEPT_CLEAN), ...copies.splice(KEPT_DOWNLOADS)];
      this.recoverable.value = [...left.filter(({ dirty }) => dirty), ...copies];
      for (const { id } of expired) await store.remove(id);
    } catch {
      // A write tells of broken storage.
    }
  }

  /** A page never learns whether a download was cancelled, so it keeps a copy. */
  async keepDownload(name: string, text: string): Promise<void> {
    const draft = { ...this.#snapshot().draft, id: newId(), name, dirty: false, downloaded: true };
    await (await this.#open()).write({ draft, text, textures: [] }, true);
    await this.refresh();
  }

  async read(id: string): Promise<DraftContent | undefined> {
    return (await this.#open()).read(id);
  }

  /** Default: this page's own. */
  async remove(id = this.#claim!.id): Promise<void> {
    await (await this.#open()).remove(id);
    this.#stored = undefined;
    await this.refresh();
  }

  dispose(): void {
    this.#end.abort();
    clearTimeout(this.#timer);
    this.#store?.close();
    this.#claim?.release();
  }

  async #open(): Promise<DraftStore> {
    return (this.#store ??= await DraftStore.open(() => {
      this.#store = this.#stored = undefined;
      this.#changes++;
      this.#schedule(DELAY);
    }));
  }

  #schedule(delay: number): void {
    const dueAt = performance.now() + delay;
    if (dueAt >= this.#dueAt || this.#end.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => {
      this.#dueAt = Infinity;
      void this.#save();
    }, delay);
  }

  async #save(): Promise<void> {
    const { editor, packer, identity } = this.#options;
    if (this.#written === this.#changes || editor.dragging.peek()) return;
    if (this.#isSaving) return this.#schedule(DELAY);
    this.#isSaving = true;
    try {
      await this.#open();
      const [changes, opened, snapshot] = [this.#changes, editor.opened.peek(), this.#snapshot()];
      const isNeeded = snapshot.document !== identity.peek().pristine;
      if (isNeeded) await packer.prepare(this.#textureNames(snapshot.document));
      const text = isNeeded ? await packer.text(snapshot.document) : undefined;
      // Meanwhile a flush may have written something newer, or another level may have been opened.
      if (changes > this.#written && opened === editor.opened.peek())
        await this.#write(changes, snapshot, text);
    } catch (error) {
      this.#warn(error);
    } finally {
      this.#isSaving = false;
    }
  }

  /** All in this turn, which may be the page's last. Nobody is there to see it stall. */
  async #flush(): Promise<void> {
    if (this.#written === this.#changes || !this.#store) return;
    try {
      const snapshot = this.#snapshot();
      const isNeeded = snapshot.document !== this.#options.identity.peek().pristine;
      await this.#write(
        this.#changes,
        snapshot,
        isNeeded ? writeLevelDocument(snapshot.document) : undefined,
      );
    } catch (error) {
      this.#warn(error);
    }
  }

  #snapshot(): { document: LevelDocument; draft: Draft } {
    const { editor, identity } = this.#options;
    const [document, { name, link }] = [editor.document.peek(), identity.peek()];
    const brushes = document.entities.reduce((sum, entity) => sum + entity.brushes.length, 0);
    const draft = {
      id: this.#claim!.id,
      name,
      link,
      brushes,
      dirty: editor.dirty.peek(),
      savedAt: Date.now(),
    };
    return { document, draft };
  }

  /** With no text, the draft is removed. */
  async #write(
    changes: number,
    { document, draft }: { document: LevelDocument; draft: Draft },
    text: Blob | string | undefined,
  ): Promise<void> {
    const { editor, packer, textures: library } = this.#options;
    this.#written = changes;
    if (text === undefined) {
      this.#stored = undefined;
      return this.#store!.remove(draft.id);
    }
    const opened = editor.opened.peek();
    // Undo may have taken back an image that the draft has.
    const isWhole =
      this.#stored?.opened !== opened ||
      [...this.#stored.images.keys()].some((name) => !packer.isOwn(name));
    if (isWhole) this.#stored = { opened, images: new Map() };
    const { images } = this.#stored!;
    const textures = this.#textureNames(document).flatMap((name): DraftTexture[] => {
      const embedded = packer.packed(name);
      if (!embedded || images.get(name) === embedded.color) return [];
      images.set(name, embedded.color);
      const { origin, collection } = library.source(name)!.entry;
      return [{ embedded, origin, collection }];
    });
    await this.#store!.write({ draft, text, textures }, isWhole);
    this.savedAt.value = draft.savedAt;
    this.warning.value = undefined;
  }

  /** Those that the editor would not have after a reload. */
  #textureNames(document: LevelDocument): string[] {
    const { packer, textures } = this.#options;
    const unused = textures.entries
      .peek()
      .filter(({ origin, name }) => origin === 'added' && textures.source(name)?.texture);
    const names = new Set([
      ...packer.drawn(document),
      ...unused.slice(0, KEPT_UNUSED).map(({ name }) => name),
    ]);
    return [...names].filter((name) => packer.isOwn(name));
  }

  #warn(error: unknown): void {
    const causes: Record<string, string | undefined> = {
      QuotaExceededError: 'the browser’s storage is full',
      VersionError: 'a newer editor has taken over the browser’s storage',
    };
    const cause =
      causes[(error as Error | null)?.name ?? ''] ??
      `the browser’s storage is blocked (${messageOf(error)})`;
    this.warning.value = `Autosave is off: ${cause}. Save to a file, or your work will go with this tab.`;
    this.#stored = undefined;
    this.#written = 0;
    this.#schedule(RETRY_DELAY);
  }
}
