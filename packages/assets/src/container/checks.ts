import { crc32 } from '../crc32.js';
import wasm from '../generated/kernels.js';
import { areFinite, largestOf } from '../model/scan.js';

/** What one pass over a file's bytes finds. That pass is nearly all the work of reading it. */
export interface Survey {
  /** The CRC-32 of the bytes. */
  readonly checksum: number;
  /** Whether the floats between the two offsets are finite. */
  readonly isFinite: boolean;
  /** Quickest for a view of the surveyed bytes. */
  readonly largestOf: (values: Uint16Array | Uint32Array) => number;
}

export type Surveyor = (bytes: Uint8Array, floatsStart: number, floatsEnd: number) => Survey;

/** What assembly/index.ts exports. */
interface Kernels {
  readonly fold: (to: number, from: number, length: number, out: number) => void;
  readonly largestWord: (at: number, end: number, mask: number) => number;
  readonly largestShort: (at: number, end: number) => number;
}

/**
 * x^300 + x^155 + x^117 + x^89 + 1 is a multiple of CRC-32's polynomial, and so is its 128th power.
 * So 16 bytes can be cleared, without changing the CRC, by XORing them into those 145, 183, 211 and
 * 300 vectors later. That folds a file of any length into its last 300 vectors.
 */
const REACH = 300 * 16;
/** The kernel folds four vectors at a time. */
const STEP = 64;
/** Bytes are copied to the kernel a block at a time, so that they stay in the nearest cache. */
const BLOCK = 24 * 1024;
const FLOAT_EXPONENT = 0x7f800000;
/** Shorter lists are scanned sooner than they are copied. */
const MIN_COPIED = 64;
/** Where `fold` leaves its three words: at the end of the kernels' one page. */
const FOUND = 65536 - 16;

export const scalarSurvey: Surveyor = (bytes, floatsStart, floatsEnd) => {
  const { buffer, byteOffset } = bytes;
  const floats = new Float32Array(buffer, byteOffset + floatsStart, (floatsEnd - floatsStart) / 4);
  return { checksum: crc32(bytes), isFinite: areFinite(floats), largestOf };
};

/** Made on first use. It keeps nothing from one call to the next. */
let fastest: Surveyor | undefined;

/** `bytes` must start at a multiple of four in their buffer. */
export const survey: Surveyor = (bytes, floatsStart, floatsEnd) =>
  (fastest ??= createSimdSurveyor() ?? scalarSurvey)(bytes, floatsStart, floatsEnd);

/** Undefined where WebAssembly SIMD is missing or forbidden. */
export function createSimdSurveyor(): Surveyor | undefined {
  try {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0)));
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    return surveyorOver(exports as unknown as Kernels, memory.buffer);
  } catch {
    return undefined;
  }
}

function surveyorOver(kernels: Kernels, memory: ArrayBuffer): Surveyor {
  /** The last `REACH` bytes that were folded, then the block. */
  const window = new Uint8Array(memory);
  const found = new Uint32Array(memory, FOUND, 3);

  return (bytes, floatsStart, floatsEnd) => {
    const folded = Math.floor((bytes.length - REACH) / STEP) * STEP;
    if (folded <= 0) return scalarSurvey(bytes, floatsStart, floatsEnd);

    let isFinite = true;
    const checkFloats = (start: number, end: number, at: number): void => {
      const first = at + Math.max(start, floatsStart) - start;
      const last = at + Math.min(end, floatsEnd) - start;
      if (first < last && kernels.largestWord(first, last, FLOAT_EXPONENT) === FLOAT_EXPONENT)
        isFinite = false;
    };
    // For each whole block but the first, its largest word and its largest short.
    const words: number[] = [];
    const shorts: number[] = [];
    window.fill(0, 0, REACH);
    for (let start = 0; start < folded; start += BLOCK) {
      const length = Math.min(BLOCK, folded - start);
      const isAllFloats = start > 0 && start >= floatsStart && start + length <= floatsEnd;
      window.set(bytes.subarray(start, start + length), REACH);
      if (!isAllFloats) checkFloats(start, start + length, REACH);
      // The register starts with all bits set, which is the same as inverting the first four bytes.
      if (start === 0) for (let i = REACH; i < REACH + 4; i++) window[i] ^= 0xff;
      kernels.fold(REACH, REACH, length, FOUND);
      window.copyWithin(0, length, length + REACH);
      if (isAllFloats && found[0] === FLOAT_EXPONENT) isFinite = false;
      if (start === 0 || length < BLOCK) continue;
      words.push(found[1]);
      shorts.push(found[2]);
    }

    // The last vectors take in those before them, but are not cleared into each other.
    const rest = 2 * REACH;
    window.fill(0, REACH, rest);
    window.set(bytes.subarray(folded), rest);
    checkFloats(folded, bytes.length, rest);
    kernels.fold(rest, REACH, REACH, FOUND);
    const checksum = crc32(window.subarray(rest, rest + bytes.length - folded), 0xffffffff);

    const largestIn = (values: Uint16Array | Uint32Array): number => {
      const { buffer, byteOffset, byteLength } = values;
      if (values.length < MIN_COPIED || buffer !== bytes.buffer) return largestOf(values);
      const areShorts = values.BYTES_PER_ELEMENT === 2;
      let largest = 0;
      for (let at = byteOffset, end = at + byteLength, length; at < end; at += length) {
        const block = Math.floor((at - bytes.byteOffset) / BLOCK);
        length = Math.min(end, bytes.byteOffset + (block + 1) * BLOCK) - at;
        let most = length === BLOCK ? (areShorts ? shorts : words)[block - 1] : undefined;
        if (most === undefined) {
          window.set(new Uint8Array(buffer, at, length));
          most = areShorts ? kernels.largestShort(0, length) : kernels.largestWord(0, length, -1);
        }
        largest = Math.max(largest, most >>> 0);
      }
      return largest;
    };
    return { checksum, isFinite, largestOf: largestIn };
  };
}
