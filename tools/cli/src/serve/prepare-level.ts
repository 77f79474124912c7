import { Worker } from 'node:worker_threads';
import { ZfxError, type Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';
import { FixedFile } from '../http/fixed-file.js';
import { readNamedFile } from '../read-file.js';
import type { LevelFile } from './level-file.js';

export type PrepareMessage =
  | { stage: string; fraction: number }
  | { bytes: Uint8Array; warnings: Warning[] }
  | { code: string; message: string };

export interface PrepareOptions {
  readonly onProgress?: (stage: string, fraction: number) => void;
  readonly signal?: AbortSignal;
}

export interface PreparedLevel extends LevelFile {
  /** Read from the bytes of `download`, so that server and page hold the same numbers. */
  readonly level: Level;
  readonly download: FixedFile;
  readonly warnings: readonly Warning[];
}

/** Makes any level a compiled one with textures and navigation, without holding up this thread. */
export async function prepareLevel(
  source: LevelFile,
  options: PrepareOptions = {},
): Promise<PreparedLevel> {
  const { file, isArena } = source;
  const { bytes, warnings } = isArena
    ? { bytes: await readNamedFile(file), warnings: [] }
    : await inWorker(file, options);
  const download = new FixedFile({ status: 200, type: 'application/octet-stream', body: bytes });
  const level = { ...readCompiledLevel(bytes, { file }), file: isArena ? source.name : file };
  return { ...source, level, download, warnings };
}

function inWorker(
  file: string,
  { onProgress, signal }: PrepareOptions,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./prepare-worker.js', import.meta.url), { workerData: file });
  const stop = (): void => void worker.terminate();
  signal?.addEventListener('abort', stop);
  return new Promise<{ bytes: Uint8Array; warnings: Warning[] }>((resolve, reject) => {
    worker.on('message', (message: PrepareMessage) => {
      if ('stage' in message) onProgress?.(message.stage, message.fraction);
      else if ('bytes' in message) resolve(message);
      else reject(new ZfxError(message.code, message.message));
    });
    worker.on('error', reject);
    worker.on('exit', () => reject(new ZfxError('cli/stopped', 'compiling was stopped', { file })));
  }).finally(() => {
    signal?.removeEventListener('abort', stop);
    stop();
  });
}
