import { checkLimit } from './limits.js';
import type { ReadModelOptions } from './options.js';
import { createWarnings, type Warnings } from './warnings.js';

/** Refuses a read that is cancelled or too large. @returns Where its warnings go. */
export function beginModel(bytes: Uint8Array, { file, signal }: ReadModelOptions): Warnings {
  signal?.throwIfAborted();
  checkLimit('bytes', bytes.length, { file });
  return createWarnings(file);
}
