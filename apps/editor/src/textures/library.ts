import { computed, signal } from '@preact/signals';
import { createMemorySource, type FileSource } from '@zfx/assets';
import type { LevelTexture, TextureSize } from '@zfx/level';
import { createMaterialLookup, standInTexture } from '@zfx/level/geometry';
import { createPacer, nextTurn } from '../workers/turns.js';
import { gameTextures, type ReadArena } from './game.js';
import { keyOf, stemOf } from './names.js';
import { scanTextures, warningOf } from './scan.js';
import { thumbnailOf } from './thumbnail.js';
import { toolTextures } from './tools.js';
import type { AddedTextures, TextureEntry, TextureLibrary, TextureSource } from './types.js';

/** So many are decoded as they are added, to report the damaged. The rest wait to be looked at. */
const CHECKED_ON_ADDING = 256;
const ORIGIN_ORDER = ['added', 'level', 'game', 'tool'];

type Shelf = Map<string, TextureSource>;

const shelve = (sources: readonly TextureSource[]): Shelf =>
  new Map(sources.map((source) => [source.entry.name, source]));

export function createTextureLibrary(options: { readArena?: ReadArena } = {}): TextureLibrary {
  return new Library(options.readArena);
}

class Library implements TextureLibrary {
  readonly revision = signal(0);
  readonly entries = computed(() => (void this.revision.value, this.#list()));
  coming: Promise<void> | undefined;
  readonly #builtIn: Shelf;
  readonly #added: Shelf = new Map();
  #level: Shelf = new Map();
  /** What each spelling has led to, as faces ask by the thousand. */
  readonly #found = new Map<string, TextureSource | undefined>();
  readonly #standIns = new Map<string, LevelTexture>();
  readonly #thumbnails = new WeakMap<LevelTexture, string>();
  readonly #reading = new Map<TextureSource, Promise<void>>();
  readonly #wanted = new WeakSet<TextureSource>();
  readonly #uncoloured = new Map<string, Uint8Array>();
  #palette: Uint8Array | undefined;
  #queue = Promise.resolve();
  #isAnnouncing = false;
  #isDisposed = false;

  constructor(readArena: ReadArena | undefined) {
    this.#builtIn = shelve([...gameTextures(readArena), ...toolTextures()]);
  }

  source(name: string): TextureSource | undefined {
    let source = this.#found.get(name);
    if (source || this.#found.has(name)) return source;
    const key = keyOf(name);
    // A map may name a folder that a dropped image lacks, and Quake 3 keeps its tools in one.
    const stem = stemOf(key);
    const builtIn = this.#builtIn.get(stem);
    source = this.#level.get(key) ?? this.#added.get(key) ?? this.#builtIn.get(key);
    source ??= this.#added.get(stem) ?? (builtIn?.entry.origin === 'tool' ? builtIn : undefined);
    this.#found.set(name, source);
    return source;
  }

  has(name: string): boolean {
    return this.source(name) !== undefined;
  }

  size(name: string): TextureSize {
    const source = this.source(name);
    if (source?.entry.origin !== 'game') this.#want(source);
    return source?.texture ?? source?.entry ?? this.#standIn(name);
  }

  get(name: string): LevelTexture {
    const source = this.source(name);
    this.#want(source);
    return source?.texture ?? this.#standIn(name);
  }

  async load(names: Iterable<string>): Promise<Map<string, LevelTexture>> {
    const keys = Array.from(names, keyOf);
    await this.coming;
    await Promise.allSettled(keys.map((key) => this.#read(this.source(key))));
    return new Map(keys.map((key) => [key, this.get(key)]));
  }

  thumbnail(name: string): string {
    void this.revision.value;
    const texture = this.get(name);
    if (!this.#thumbnails.has(texture)) this.#thumbnails.set(texture, thumbnailOf(texture));
    return this.#thumbnails.get(texture)!;
  }

  async add(files: FileSource): Promise<AddedTextures> {
    await this.coming;
    const scan = await scanTextures(files, { origin: 'added', palette: this.#palette });
    const { sources, warnings, palette } = scan;
    this.#palette = palette;
    for (const file of scan.uncoloured) {
      this.#uncoloured.set(file, await files.read(file));
      const message = "a Quake WAD has no colours of its own; add the game's palette.lmp too";
      warnings.push({ code: 'wad/missing-palette', message, file });
    }
    if (palette && this.#uncoloured.size > 0) {
      const waiting = createMemorySource(new Map(this.#uncoloured));
      this.#uncoloured.clear();
      sources.push(...(await scanTextures(waiting, { origin: 'added', palette })).sources);
    }
    const pace = createPacer();
    const sound = new Set(sources);
    for (const source of sources.slice(0, CHECKED_ON_ADDING)) {
      try {
        source.texture = await source.read!();
      } catch (error) {
        sound.delete(source);
        warnings.push(warningOf(error));
      }
      await pace();
    }
    for (const source of sound) {
      this.#added.set(source.entry.name, source);
      this.#level.delete(source.entry.name);
    }
    this.#changed();
    return { names: Array.from(sound, ({ entry }) => entry.name), warnings };
  }

  remember(): (names: readonly string[]) => void {
    const shelves = [this.#added, this.#level].map((shelf) => [shelf, new Map(shelf)]);
    return (names) => {
      for (const [shelf, copy] of shelves) {
        for (const name of names) {
          if (copy.has(name)) shelf.set(name, copy.get(name)!);
          else shelf.delete(name);
        }
      }
      this.#changed();
    };
  }

  setLevel(sources: readonly TextureSource[], coming?: Promise<readonly TextureSource[]>): void {
    const level = (this.#level = shelve(sources));
    this.coming = coming?.then((late) => {
      if (level !== this.#level) return;
      for (const source of late) level.set(source.entry.name, source);
      this.coming = undefined;
      this.#changed();
    });
    this.#standIns.clear();
    this.#changed();
  }

  extendLevel(sources: readonly TextureSource[]): void {
    for (const source of sources) {
      const { name } = source.entry;
      const isTaken = [this.#level, this.#added, this.#builtIn].some((shelf) => shelf.has(name));
      if (!isTaken) this.#level.set(name, source);
    }
    this.#changed();
  }

  dispose(): void {
    this.#isDisposed = true;
  }

  #list(): TextureEntry[] {
    const sources = new Map([...this.#builtIn, ...this.#added, ...this.#level]);
    const entries = Array.from(sources.values(), ({ entry, texture }) => {
      const { width, height } = texture ?? entry;
      // A saved level holds copies of the game's textures, which stay under their heading.
      const twin = this.#builtIn.get(entry.name)?.entry;
      const isCopy = entry.origin === 'level' && twin?.width === width && twin.height === height;
      return isCopy ? twin : { ...entry, width, height };
    });
    const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
    return entries.sort(
      (a, b) =>
        ORIGIN_ORDER.indexOf(a.origin) - ORIGIN_ORDER.indexOf(b.origin) ||
        compare(a.collection, b.collection) ||
        compare(a.name, b.name),
    );
  }

  #standIn(name: string): LevelTexture {
    let standIn = this.#standIns.get(name) ?? this.#standIns.get(keyOf(name));
    if (!standIn) {
      const { texture: key, kind = 'solid' } = createMaterialLookup()({ texture: name });
      this.#standIns.set(key, (standIn = standInTexture(key, kind)));
    }
    return standIn;
  }

  /** Once, and one to a turn, as a list of thumbnails asks for hundreds at a time. */
  #want(source: TextureSource | undefined): void {
    if (!source || source.texture || this.#wanted.has(source)) return;
    this.#wanted.add(source);
    const read = (): Promise<void> => this.#read(source).catch(() => {});
    if (source.entry.origin === 'game') void read();
    else this.#queue = this.#queue.then(nextTurn).then(read);
  }

  #read(source: TextureSource | undefined): Promise<void> {
    if (!source || source.texture || this.#isDisposed) return Promise.resolve();
    if (!this.#reading.has(source)) {
      const reading = Promise.resolve()
        .then(source.read)
        .then((texture) => {
          source.texture = texture;
          this.#announce();
        });
      this.#reading.set(
        source,
        reading.finally(() => this.#reading.delete(source)),
      );
    }
    return this.#reading.get(source)!;
  }

  /** Those that arrive together are told of together. */
  #announce(): void {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    queueMicrotask(() => {
      this.#isAnnouncing = false;
      this.#changed();
    });
  }

  #changed(): void {
    this.#found.clear();
    this.revision.value = this.revision.peek() + 1;
  }
}
