import {
  CHUNK_HEAD_BYTES,
  END_MARKER_BYTES,
  finishFile,
  Output,
  RecordWriter,
  startFile,
} from '@zfx/assets/internal';
import type { Level } from '../level.js';
import { Budget } from './budget.js';
import { Deflater } from './deflate.js';
import { ZFXLEVEL } from './format.js';
import { PIECE_BYTES, writePieces } from './pieces.js';
import { levelSections } from './schema.js';
import { validateLevel } from './validate.js';

/**
 * Writes a level as a `.zfxlevel` file, with its textures and chunks. The same level always gives
 * the same bytes, whatever its `file`.
 * @throws ZfxError if the level is not valid, so that no file is made that cannot be read.
 */
export function writeCompiledLevel(level: Level): Uint8Array<ArrayBuffer> {
  validateLevel(level);
  const budget = new Budget(level.file);
  const deflater = new Deflater(PIECE_BYTES);
  const out = startFile(ZFXLEVEL);
  for (const section of levelSections(budget)) {
    const records = new CountedOutput(budget);
    new RecordWriter(records, ZFXLEVEL).write(section, level);
    const payload = records.bytes.subarray(CHUNK_HEAD_BYTES, records.length - END_MARKER_BYTES);
    budget.addBytes(payload.length);
    out.chunk(section.id, () => writePieces(out, payload, (piece) => deflater.pack(piece)));
  }
  return finishFile(out);
}

class CountedOutput extends Output {
  readonly #budget: Budget;

  constructor(budget: Budget) {
    super();
    this.#budget = budget;
  }

  override word(value: number): number {
    this.#budget.addValues(1);
    return super.word(value);
  }

  override number(value: number): void {
    this.#budget.addValues(1);
    super.number(value);
  }
}
