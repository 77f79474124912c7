import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative } from 'node:path';
import type { FileSource } from '@zfx/assets';
import { createFolderSource } from '@zfx/assets/node';
import { ZfxError, type Warning } from '@zfx/core';
import { compileLevelInWorker } from '@zfx/level-compiler';
import { writeCompiledLevel } from '@zfx/level/compiled';
import { readLevel } from '@zfx/level/read';
import { loadLevelTextures } from '@zfx/level/textures';
import { normalizePath } from 'vite';
import type { ZfxOptions } from './options.js';

/** What a level may take its textures and light from. */
const PART = /\.(png|jpe?g|tga|wad|lmp|lit)$/i;
/** Its copies of the project's images are outdated as soon as one is changed. */
const BUILD_OUTPUT = /^dist(-server)?\//;

export interface LevelFileOptions extends Pick<ZfxOptions, 'light'> {
  readonly root: string;
  readonly onCompiled: (name: string, warnings: readonly Warning[], seconds: number) => void;
}

interface Work {
  readonly bytes: Promise<Uint8Array>;
  readonly abort: AbortController;
  /** Of the file, as the work began. */
  readonly stamp: string;
}

/** A level that is imported. It is compiled when it is first asked for, and again after `forget`. */
export class LevelFile {
  readonly file: string;
  /** The files that its last compile read. */
  readonly reads = new Set<string>();
  readonly #options: LevelFileOptions;
  /** Where its parts are looked for: the project, or for a level outside that, its own folder. */
  readonly #folder: string;
  #work: Work | undefined;

  constructor(file: string, options: LevelFileOptions) {
    this.file = file;
    this.#options = options;
    this.#folder = pathWithin(options.root, file) ? options.root : dirname(file);
  }

  /** A `.zfxlevel` file, never of an earlier save than the last. */
  async bytes(): Promise<Uint8Array> {
    for (;;) {
      const { bytes, abort, stamp } = (this.#work ??= this.#start());
      await bytes.catch(() => {});
      if (abort.signal.aborted) continue;
      if (stamp === stampOf(this.file)) return bytes;
      // Vite's watcher drops a change that comes within 50 ms of another, as in a save of two writes.
      this.forget();
    }
  }

  /** A new image counts too: it may be one that was missing. */
  dependsOn(file: string, isNew: boolean): boolean {
    if (file === this.file || this.reads.has(file)) return true;
    return isNew && isPart(pathWithin(this.#folder, file) ?? '');
  }

  forget(): void {
    this.#work?.abort.abort();
    this.#work = undefined;
  }

  #start(): Work {
    const abort = new AbortController();
    return { stamp: stampOf(this.file), bytes: this.#compile(abort.signal), abort };
  }

  async #compile(signal: AbortSignal): Promise<Uint8Array> {
    const began = performance.now();
    const { light, onCompiled } = this.#options;
    const file = normalizePath(relative(this.#folder, this.file));
    const files = this.#openParts();
    const bytes = await readFile(this.file).catch((cause: NodeJS.ErrnoException) => {
      const why = cause.code === 'ENOENT' ? 'there is no such file' : cause.message;
      throw new ZfxError('vite/unreadable', why, { file, cause });
    });
    const read = await readLevel(bytes, { file, files });
    const warnings = [...read.warnings];
    let { level } = read;
    if (read.document) {
      const loaded = await loadLevelTextures(read.document, files, { mapPath: file });
      const { textures } = loaded;
      const compiled = await compileLevelInWorker(read.document, { textures, light, signal });
      warnings.push(...loaded.warnings, ...compiled.warnings);
      level = compiled.level;
    }
    signal.throwIfAborted();
    onCompiled(file, warnings, (performance.now() - began) / 1000);
    return read.format === 'zfxlevel' ? bytes : writeCompiledLevel(level!);
  }

  #openParts(): FileSource {
    const source = createFolderSource(this.#folder, { include: isPart });
    this.reads.clear();
    return {
      list: () => source.list(),
      read: (path) => {
        this.reads.add(normalizePath(join(this.#folder, path)));
        return source.read(path);
      },
    };
  }
}

function stampOf(file: string): string {
  try {
    const { mtimeMs, size } = statSync(file);
    return `${mtimeMs} ${size}`;
  } catch {
    return '';
  }
}

function isPart(path: string): boolean {
  return PART.test(path) && !BUILD_OUTPUT.test(path);
}

function pathWithin(folder: string, file: string): string | undefined {
  const path = normalizePath(relative(folder, file));
  return path.startsWith('../') || isAbsolute(path) ? undefined : path;
}
