import type { FileSource } from '@zfx/assets';
import type { Progress, Warning } from '@zfx/core';
import type { Level } from '../level.js';

export interface ReadBspOptions {
  /** Its path among `files`, which errors and warnings give as their place. */
  readonly file?: string | undefined;
  /** Where to look for its palette, textures and light. Default: nowhere. */
  readonly files?: FileSource | undefined;
  /** Stops it at its next read of another file, and it rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Told of the textures that are loaded from other files. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface BspLevel {
  readonly level: Level;
  readonly warnings: Warning[];
}
