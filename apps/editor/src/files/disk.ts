// The user's disk: by the File System Access API where there is one, else by inputs and downloads.
import { createBlobSource, saveAsDownload, type FileSource } from '@zfx/assets';

/** Milliseconds. Nobody cancels sooner: a picker that ends by then was never shown, as in a web view. */
const QUICKEST_CANCEL = 250;

interface Pickers {
  showOpenFilePicker?(options: object): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
}

export interface Picked {
  readonly files: FileSource;
  /** By path, those that can be written again. */
  readonly targets?: ReadonlyMap<string, Target>;
}

/** Somewhere to write. */
export interface Target {
  readonly name: string;
  /** Whether `write` only offers the file, which the user may then decline unseen. */
  readonly isDownload?: boolean;
  write(content: Uint8Array | string): Promise<void>;
  /** Whether another tab or program has written to it since it was read or written here. */
  hasChanged(): Promise<boolean>;
}

/** @param toWrite Whether one of them may be saved over later. */
export async function pickFiles(
  what: 'files' | 'folder',
  { accept = [], toWrite = false }: { accept?: readonly string[]; toWrite?: boolean } = {},
): Promise<Picked | undefined> {
  if (what === 'files' && toWrite) {
    const handles = await tryPicker((pickers) => pickers.showOpenFilePicker?.({ multiple: true }));
    if (handles === 'cancelled') return undefined;
    if (handles) {
      const read = await Promise.all(handles.map((handle) => handle.getFile()));
      const targets = new Map(read.map((file, i) => [file.name, targetOf(handles[i], file)]));
      return { files: createBlobSource(read), targets };
    }
  }
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: what === 'folder',
    accept: accept.map((extension) => `.${extension}`).join(),
    hidden: true,
  });
  // Safari sends no events to an input outside the page.
  document.body.append(input);
  await new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, resolve);
    input.click();
  });
  input.remove();
  return input.files?.length ? { files: createBlobSource(input.files) } : undefined;
}

/** @param name Suggested, with its extension. */
export async function pickTarget(name: string, description: string): Promise<Target | undefined> {
  const types = [{ description, accept: { 'application/x-zfx': [name.replace(/^.*\./, '.')] } }];
  const handle = await tryPicker((pickers) =>
    // Picking a file empties it, so one of another kind must not be on offer.
    pickers.showSaveFilePicker?.({ suggestedName: name, types, excludeAcceptAllOption: true }),
  );
  if (handle === 'cancelled') return undefined;
  return handle ? targetOf(handle) : downloadAs(name);
}

/** Gives nothing where the picker is missing or forbidden. */
async function tryPicker<Result>(
  show: (pickers: Pickers) => Promise<Result> | undefined,
): Promise<Result | 'cancelled' | undefined> {
  const start = performance.now();
  try {
    return await show(window as Pickers);
  } catch (error) {
    const wasShown = performance.now() - start > QUICKEST_CANCEL;
    return wasShown && (error as Error).name === 'AbortError' ? 'cancelled' : undefined;
  }
}

/** @param known The file as it was read. */
function targetOf(handle: FileSystemFileHandle, known?: File): Target {
  const stampOf = (file: File | undefined): string | undefined =>
    file && `${file.lastModified} ${file.size}`;
  // A file that is gone has nothing to lose.
  const present = (): Promise<string | undefined> =>
    handle.getFile().then(stampOf, () => undefined);
  let stamp = stampOf(known);
  return {
    name: handle.name,
    hasChanged: async () => stamp !== undefined && ((await present()) ?? stamp) !== stamp,
    async write(content) {
      // The file is replaced only on closing, so a failure leaves it as it was.
      const stream = await handle.createWritable();
      await stream.write(content as BlobPart);
      await stream.close();
      stamp = await present();
    },
  };
}

function downloadAs(name: string): Target {
  return {
    name,
    isDownload: true,
    hasChanged: () => Promise.resolve(false),
    write(content) {
      saveAsDownload(name, content);
      return Promise.resolve();
    },
  };
}
