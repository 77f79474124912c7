import type { EmbeddedTexture, LevelDocument } from '@zfx/level';
import { writeLevelDocument } from '@zfx/level/document';
import { embedTexture } from '@zfx/level/textures';
import type { TextureLibrary } from '../textures/index.js';
import { drawnTextures } from '../textures/names.js';
import { Caller, type Line } from '../workers/calls.js';
import { Mirror } from '../workers/mirror.js';
import type { FileJobs } from './worker.js';

export const startFileWorker = (): Line =>
  new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

/** Turns levels and textures into what is stored: in a worker, or here if that fails. */
export class Packer {
  readonly #library: TextureLibrary;
  readonly #worker: Caller<FileJobs> = new Caller(startFileWorker);
  readonly #mirror = new Mirror(this.#worker);

  constructor(library: TextureLibrary) {
    this.#library = library;
  }

  drawn(document: LevelDocument): string[] {
    return drawnTextures(document, (name) => this.#library.has(name));
  }

  /** Whether a texture came with the level or was added, and is not the editor's. */
  isOwn(name: string): boolean {
    return /level|added/.test(this.#library.source(name)?.entry.origin ?? '');
  }

  /** The document's own text, with no textures. */
  async text(document: LevelDocument): Promise<Blob> {
    try {
      const { ids } = await this.#mirror.send([document]);
      return await this.#worker.call('text', ids[0]);
    } catch {
      return new Blob([writeLevelDocument(document)]);
    }
  }

  /** The whole `.zfxmap`, and the textures that it draws and lacks. */
  async file(
    document: LevelDocument,
    isWanted: (name: string) => boolean = () => true,
  ): Promise<{ text: string; missing: string[] }> {
    await this.#library.coming;
    const names = this.drawn(document).filter(isWanted);
    await this.prepare(names);
    const textures = names.flatMap((name) => this.packed(name) ?? []);
    const missing = names.filter((name) => !this.packed(name));
    return { text: writeLevelDocument({ ...document, textures }), missing };
  }

  /** Does the slow part of `packed` beforehand. */
  async prepare(names: readonly string[]): Promise<void> {
    await this.#library.load(names);
    for (const name of names) {
      const source = this.#library.source(name);
      if (!source?.texture || source.embedded) continue;
      source.embedded = await this.#worker
        .call('embed', [source.entry.name, source.texture])
        .catch(() => undefined);
    }
  }

  /** Nothing if it is missing or has not loaded. */
  packed(name: string): EmbeddedTexture | undefined {
    const source = this.#library.source(name);
    if (!source?.texture) return undefined;
    source.embedded ??= embedTexture(source.entry.name, source.texture);
    // A face may reach it by a longer name, which other readers have to find.
    return name === source.entry.name ? source.embedded : { ...source.embedded, name };
  }

  dispose(): void {
    this.#worker.stop();
  }
}
