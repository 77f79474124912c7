import { ZfxError } from '@zfx/core';
import { normalizePath, notFound, unreadable, type FileSource } from './file-source.js';

/** The `index.json` that lists a folder on a web server. */
export interface FileIndex {
  readonly version: 1;
  /** Relative to the folder, separated by `/`, not URL-encoded. */
  readonly files: readonly string[];
}

/**
 * A folder on a web server. Each `list()` fetches the folder's `index.json`, a {@link FileIndex};
 * `read()` needs no index.
 * @param folderUrl In a page or a worker, it may be relative. A query or fragment is ignored.
 */
export function createHttpSource(folderUrl: string | URL): FileSource {
  const urlOf = (path: string): string => urlInFolder(folderUrl, path);
  return {
    async list() {
      const url = urlOf('index.json');
      return parseIndex(await download(url, url), url);
    },
    async read(path) {
      return download(urlOf(normalizePath(path)), path);
    },
  };
}

export function urlInFolder(folderUrl: string | URL, path: string): string {
  const [address] = String(folderUrl).split(/[?#]/);
  const folder = address === '' || address.endsWith('/') ? address : `${address}/`;
  return folder + path.split('/').map(encodeURIComponent).join('/');
}

async function download(url: string, file: string): Promise<Uint8Array> {
  let response: Response;
  try {
    response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
  } catch (cause) {
    throw unreadable(file, cause);
  }
  if (response.status === 404) throw notFound(file);
  throw unreadable(file, new Error(`the server answered with status ${response.status}`));
}

export function parseIndex(bytes: Uint8Array, file: string): string[] {
  const shape = 'expected an index such as {"version": 1, "files": ["maps/arena.map"]}';
  let index: { version?: unknown; files?: unknown } | null;
  try {
    index = JSON.parse(new TextDecoder().decode(bytes)) as typeof index;
  } catch (cause) {
    throw new ZfxError('files/bad-index', `this is not JSON; ${shape}`, { file, cause });
  }
  if (typeof index?.version === 'number' && index.version > 1) {
    const message = `the index has version ${index.version}; update @zfx/assets to read it`;
    throw new ZfxError('files/unsupported-version', message, { file });
  }
  const files = index?.files;
  if (
    index?.version !== 1 ||
    !Array.isArray(files) ||
    !files.every((path) => typeof path === 'string')
  ) {
    throw new ZfxError('files/bad-index', shape, { file });
  }
  return [...new Set(files.map(normalizePath))].sort();
}
