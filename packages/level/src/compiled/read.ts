import {
  checkHeader,
  CHECKSUM_BYTES,
  checksumOf,
  compareChecksum,
  createFaults,
  findSections,
  lettersOf,
  RecordReader,
  type Faults,
  type Span,
} from '@zfx/assets/internal';
import type { Level } from '../level.js';
import { Budget } from './budget.js';
import { ZFXLEVEL } from './format.js';
import { readPieces } from './pieces.js';
import { levelSections } from './schema.js';
import { validateLevel } from './validate.js';

export interface ReadCompiledOptions {
  /** The name that errors give. It becomes the level's `file`. */
  readonly file?: string;
}

/** Reads a `.zfxlevel` file, and checks its checksum and every index and number in it. */
export function readCompiledLevel(bytes: Uint8Array, { file }: ReadCompiledOptions = {}): Level {
  const faults = createFaults(ZFXLEVEL.area, bytes, file);
  const end = checkHeader(bytes, ZFXLEVEL, faults) - CHECKSUM_BYTES;
  const body = bytes.subarray(0, end);
  compareChecksum(bytes, end, checksumOf(body), faults);

  const budget = new Budget(file);
  const sections = levelSections(budget);
  const ids = sections.map(({ id }) => lettersOf(id));
  const parts = (findSections(body, ids, ids, faults) as Span[]).map((span, i) => {
    const payload = readPieces(body, span, budget, faults);
    // A place among unpacked bytes is no place in the file.
    const within: Faults = { ...faults, at: (_, ...fault) => faults.at(span.start, ...fault) };
    return new CountedReader(payload, within, budget).read(sections[i], 0, payload.length);
  });
  const level = Object.assign(file === undefined ? {} : { file }, ...parts) as Level;
  validateLevel(level);
  return level;
}

class CountedReader extends RecordReader {
  readonly #budget: Budget;

  constructor(bytes: Uint8Array, faults: Faults, budget: Budget) {
    super(bytes, faults);
    this.#budget = budget;
  }

  override word(): number {
    this.#budget.addValues(1);
    return super.word();
  }

  override numbers(count: number): number[] {
    this.#budget.addValues(count);
    return super.numbers(count);
  }
}
