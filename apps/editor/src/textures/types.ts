import type { ReadonlySignal } from '@preact/signals';
import type { FileSource } from '@zfx/assets';
import type { Warning } from '@zfx/core';
import type { EmbeddedTexture, LevelTexture, TextureSize } from '@zfx/level';

/** `level` textures came with the open level; `added` ones were dropped or picked, and outlast it. */
export type TextureOrigin = 'level' | 'added' | 'game' | 'tool';

export interface TextureEntry extends TextureSize {
  /** In lower case, with `/` between folders. */
  readonly name: string;
  readonly origin: TextureOrigin;
  /** A heading to list it under: `Coldsnap`, `Tools`, or its WAD or folder. */
  readonly collection: string;
  /** What a tool texture does. */
  readonly hint?: string;
}

/** A texture, or the way to get it. */
export interface TextureSource {
  readonly entry: TextureEntry;
  texture?: LevelTexture | undefined;
  readonly read?: () => Promise<LevelTexture> | LevelTexture;
  /** As it was last read from a level or packed for one. */
  embedded?: EmbeddedTexture | undefined;
}

export interface AddedTextures {
  readonly names: readonly string[];
  readonly warnings: readonly Warning[];
}

/** Every texture that the editor knows. Names are taken in any spelling that a face may have. */
export interface TextureLibrary {
  /** By origin, then by collection, then by name. */
  readonly entries: ReadonlySignal<readonly TextureEntry[]>;
  /** Rises whenever `get` or `size` may answer differently. Neither of them subscribes to it. */
  readonly revision: ReadonlySignal<number>;
  /** False if only a stand-in can be had. */
  has(name: string): boolean;
  /** Right at once, but for a loose image that has yet to be read. That and a stand-in are 64 by 64. */
  size(name: string): TextureSize;
  /**
   * The same object until the texture changes, so it can key a cache. One that is missing gives a
   * stand-in, and so does one that is not loaded yet, whose loading this starts.
   */
  get(name: string): LevelTexture;
  /** The same, once each has loaded, by `TextureEntry.name`. Never rejects. */
  load(names: Iterable<string>): Promise<Map<string, LevelTexture>>;
  /** For an `<img src>`: at most 96 pixels a side. A component that calls it follows changes. */
  thumbnail(name: string): string;
  /** Takes every image and WAD among the files. One that is damaged gives a warning. */
  add(files: FileSource): Promise<AddedTextures>;
  /** @returns What makes some names, as in `TextureEntry.name`, lead again to what they do now. */
  remember(): (names: readonly string[]) => void;
  /** What a name leads to. */
  source(name: string): TextureSource | undefined;
  /** Replaces the open level's own. Those that are `coming` join them; it must not reject. */
  setLevel(sources: readonly TextureSource[], coming?: Promise<readonly TextureSource[]>): void;
  /** While the level's own are on their way, settles when they have come. */
  readonly coming: Promise<void> | undefined;
  /** Adds to them those whose names are free. */
  extendLevel(sources: readonly TextureSource[]): void;
  dispose(): void;
}
