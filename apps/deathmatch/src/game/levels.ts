import { messageOf, ZfxError } from '@zfx/core';
import type { Level } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';

/** The one that is played and the next. The browser's own cache has the rest. */
const KEPT = 2;
/** Characters of a server's complaint that are passed on. */
const MAX_COMPLAINT = 400;

type OnProgress = (done: number | undefined) => void;

interface Download {
  readonly level: Promise<Level>;
  onProgress: OnProgress | undefined;
}

/** Downloads compiled levels, so that the menu's is there when the match asks for it. */
export class LevelStore {
  readonly #downloads = new Map<string, Download>();

  /** @param onProgress Takes the place of an earlier caller's. */
  get(url: string, name: string, onProgress?: OnProgress): Promise<Level> {
    const downloads = this.#downloads;
    const download: Download = downloads.get(url) ?? {
      onProgress,
      level: fetchBytes(url, name, (done) => download.onProgress?.(done)).then((bytes) =>
        readCompiledLevel(bytes, { file: name }),
      ),
    };
    download.onProgress = onProgress;
    downloads.delete(url);
    downloads.set(url, download);
    if (downloads.size > KEPT) downloads.delete(downloads.keys().next().value!);
    download.level.catch(() => downloads.delete(url));
    return download.level;
  }

  /** A server may have been restarted with other files under the same names. */
  clear(): void {
    this.#downloads.clear();
  }
}

async function fetchBytes(url: string, name: string, onProgress: OnProgress): Promise<Uint8Array> {
  const refuse = (cause: string): ZfxError =>
    new ZfxError('deathmatch/download-failed', `the level "${name}" could not be had: ${cause}`);
  const lost = (error: unknown): never => {
    throw refuse(`${messageOf(error)}; check your connection and try again`);
  };
  const response = await fetch(url).catch(lost);
  const { headers, status } = response;
  if (!response.ok) {
    const isPlain = headers.get('content-type')?.startsWith('text/plain');
    const complaint = isPlain ? (await response.text().catch(lost)).trim() : '';
    throw refuse(complaint.slice(0, MAX_COMPLAINT) || `the server answered ${status}`);
  }
  // A level is packed already, so even a compressed length is near enough for a bar.
  const total = Number(headers.get('content-length'));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(total > 0 ? Math.min(1, received / total) : undefined);
      controller.enqueue(chunk);
    },
  });
  const body = new Response(response.body?.pipeThrough(counter));
  return new Uint8Array(await body.arrayBuffer().catch(lost));
}
