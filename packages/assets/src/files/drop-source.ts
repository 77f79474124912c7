import { ZfxError } from '@zfx/core';
import { createBlobSource } from './blob-source.js';
import type { FileSource } from './file-source.js';

/** A whole disk, dropped by mistake, is refused before it fills the memory. */
const MAX_ENTRIES = 100_000;

type Found = [path: string, file: File];

/**
 * The files and folders of a drop, without hidden ones and `node_modules`. Call it during the `drop`
 * event, after which the browser withholds them. Rejects with `files/too-many`.
 */
export async function createDropSource({ items }: DataTransfer): Promise<FileSource> {
  // A file that is not on disk has no entry.
  const found: Found[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of Array.from(items)) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) found.push([file.name, file]);
  }

  const reads: Promise<Found[]>[] = [];
  for (const entry of entries) {
    if (entry.isFile) reads.push(readFile(entry as FileSystemFileEntry));
    else {
      for await (const child of listFolder(entry as FileSystemDirectoryEntry)) {
        const isIgnored = child.name.startsWith('.') || child.name === 'node_modules';
        if (!isIgnored && entries.push(child) > MAX_ENTRIES) throw tooMany();
      }
    }
  }
  return createBlobSource(found.concat((await Promise.all(reads)).flat()));
}

/** One that cannot be read, such as a broken link, is left out: whatever needs it says so. */
function readFile(entry: FileSystemFileEntry): Promise<Found[]> {
  return new Promise((resolve) =>
    entry.file(
      (file) => resolve([[entry.fullPath.slice(1), file]]),
      () => resolve([]),
    ),
  );
}

/** A reader gives a hundred or so entries at a time. */
async function* listFolder(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve) =>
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
