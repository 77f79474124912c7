import type { FileSource } from '@zfx/assets';
import { createFolderSource } from '@zfx/assets/node';
import { FixedFile } from './fixed-file.js';
import { notFound, readFrom, type Reply, type Request } from './reply.js';

/** The build puts a hash of the content in these names. */
const HASHED = /^assets\/.+-[\w-]{8}\.\w+$/;
const FOR_GOOD = { 'cache-control': 'public, max-age=31536000, immutable' };

/** Serves an app's build. Each file is read once. */
export class AppFiles {
  readonly #source: FileSource;
  readonly #files = new Map<string, Promise<FixedFile>>();
  #paths: Promise<ReadonlySet<string>> | undefined;

  constructor(folder: string) {
    this.#source = createFolderSource(folder);
  }

  async replyTo({ path: asked, raw }: Request): Promise<Reply> {
    const path = asked === '' || asked.endsWith('/') ? `${asked}index.html` : asked;
    // Only a file's own spelling, or a caller could fill the memory with copies under others.
    this.#paths ??= this.#source.list().then((paths) => new Set(paths));
    if (!(await this.#paths).has(path)) return notFound();
    const file = this.#files.get(path) ?? this.#read(path);
    this.#files.set(path, file);
    return (await file).replyTo(raw);
  }

  async #read(path: string): Promise<FixedFile> {
    try {
      const reply = await readFrom(this.#source, path);
      return new FixedFile(HASHED.test(path) ? { ...reply, headers: FOR_GOOD } : reply);
    } catch (error) {
      this.#files.delete(path);
      throw error;
    }
  }
}
