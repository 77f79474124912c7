import { ZfxError } from '@zfx/core';
import { createBlobSource } from './blob-source.js';
import type { FileSource } from './file-source.js';

/** A whole disk, dropped by mistake, is refused before it fills the memory. */
const MAX_ENTRIES = 100_000;

/** What is used of a page's `DataTransfer`, whose types this package does without. */
interface Drop {
  readonly items: ArrayLike<{ webkitGetAsEntry(): Entry | null; getAsFile(): File | null }>;
}

interface Entry {
  readonly name: string;
  readonly fullPath: string;
  readonly isFile: boolean;
  readonly isDirectory: boolean;
}

interface FileEntry extends Entry {
  file(onFile: (file: File) => void, onError: () => void): void;
}

interface FolderEntry extends Entry {
  createReader(): { readEntries(onEntries: (entries: Entry[]) => void, onError: () => void): void };
}

type Found = [path: string, file: File];

/**
 * The files and folders of a drop, without hidden ones and `node_modules`. Call it during the `drop`
 * event, after which the browser withholds them. Rejects with `files/too-many`.
 */
export async function createDropSource({ items }: Drop): Promise<FileSource> {
  // A file that is not on disk has no entry.
  const found: Found[] = [];
  const entries: Entry[] = [];
  for (const item of Array.from(items)) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) found.push([file.name, file]);
  }

  const reads: Promise<Found[]>[] = [];
  for (const entry of entries) {
    if (entry.isFile) reads.push(readFile(entry as FileEntry));
    else {
      for await (const child of listFolder(entry as FolderEntry)) {
        const isIgnored = child.name.startsWith('.') || child.name === 'node_modules';
        if (!isIgnored && entries.push(child) > MAX_ENTRIES) throw tooMany();
      }
    }
  }
  return createBlobSource(found.concat((await Promise.all(reads)).flat()));
}

/** One that cannot be read, such as a broken link, is left out: whatever needs it says so. */
function readFile(entry: FileEntry): Promise<Found[]> {
  return new Promise((resolve) =>
    entry.file(
      (file) => resolve([[entry.fullPath.slice(1), file]]),
      () => resolve([]),
    ),
  );
}

/** A reader gives a hundred or so entries at a time. */
async function* listFolder(folder: FolderEntry): AsyncGenerator<Entry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<Entry[]>((resolve) =>
      reader.readEntries(resolve, () => resolve([])),
    );
    if (batch.length === 0) return;
    yield* batch;
  }
}

function tooMany(): ZfxError {
  const message = `the folder holds more than ${MAX_ENTRIES.toLocaleString('en')} files; drop a smaller one`;
  return new ZfxError('files/too-many', message);
}
