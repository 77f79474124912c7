import { createMemorySource, type FileSource } from '@zfx/assets';
import type { LevelDocument } from '../document.js';
import { causeOf } from '../textures/cause.js';
import { loadTextures } from '../textures/load.js';
import type { TextureUse } from '../textures/uses.js';
import type { LevelTexture } from '../textures/texture.js';
import { segments } from '../textures/paths.js';
import { createPaletteSearch } from '../textures/wads.js';
import type { BspFile } from './file.js';
import type { ReadBspOptions } from './options.js';

/** The files around a `.bsp` file. None is needed, so a fault in one is only a warning. */
export class Neighbours {
  readonly #bsp: BspFile;
  readonly #files: FileSource;
  readonly #paths: readonly string[];
  readonly #onProgress: ReadBspOptions['onProgress'];
  /** By their spelling in lower case. */
  readonly #byKey: Map<string, string>;

  static async list(bsp: BspFile, options: ReadBspOptions): Promise<Neighbours> {
    const { files = createMemorySource({}), signal, onProgress } = options;
    const paths = await files.list();
    const read = async (path: string): Promise<Uint8Array> => {
      signal?.throwIfAborted();
      return files.read(path);
    };
    return new Neighbours(bsp, { list: () => Promise.resolve(paths), read }, paths, onProgress);
  }

  constructor(
    bsp: BspFile,
    files: FileSource,
    paths: readonly string[],
    onProgress: ReadBspOptions['onProgress'],
  ) {
    this.#bsp = bsp;
    this.#files = files;
    this.#paths = paths;
    this.#onProgress = onProgress;
    this.#byKey = new Map(paths.map((path) => [segments(path).join('/'), path]));
  }

  /** The file that is named as the level is, with `ending` in place of `.bsp`. */
  namesake(ending: string): string | undefined {
    const key = segments(this.#bsp.name ?? '').join('/');
    return this.#byKey.get(key.replace(/\.[^./]*$/, '') + ending);
  }

  matching(pattern: RegExp): string[] {
    return this.#paths.filter((path) => pattern.test(path));
  }

  /** Reads and decodes a file. If either fails, it warns under `code`. */
  async open<Value>(
    path: string,
    code: string,
    decode: (bytes: Uint8Array) => Value | Promise<Value>,
  ): Promise<Value | undefined> {
    try {
      return await decode(await this.#files.read(path));
    } catch (error) {
      const message = `${causeOf(error)}; the file is skipped`;
      this.#bsp.warnings.push({ code: `bsp/${code}`, message, file: path });
      return undefined;
    }
  }

  palette(): Promise<Uint8Array | undefined> {
    const { name = '', warnings } = this.#bsp;
    return createPaletteSearch(this.#files, this.#paths, name, warnings)(name);
  }

  /**
   * Finds textures by name, as a `.map` does.
   * @param reportMissing Whether each that is not found gets a warning of its own.
   */
  async textures(
    uses: TextureUse[],
    document: LevelDocument,
    reportMissing = true,
  ): Promise<Map<string, LevelTexture>> {
    const options = { mapPath: this.#bsp.name, onProgress: this.#onProgress };
    const { textures, warnings } = await loadTextures(uses, document, this.#files, options);
    for (const warning of warnings) {
      if (reportMissing || !warning.code.startsWith('level/missing')) {
        this.#bsp.warnings.push(warning);
      }
    }
    return textures;
  }
}
