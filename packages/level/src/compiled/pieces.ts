// A section is packed in pieces, so that one that lies about its size is caught after little work.
import { padded, type Faults, type Output, type Span } from '@zfx/assets/internal';
import { inflateSync } from 'fflate';
import type { Budget } from './budget.js';

export const PIECE_BYTES = 256 * 1024;

export function writePieces(
  out: Output,
  bytes: Uint8Array,
  pack: (piece: Uint8Array) => Uint8Array,
): void {
  out.word(bytes.length);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.subarray(at, at + PIECE_BYTES);
    const packed = pack(piece);
    const stored = packed.length < piece.length ? packed : piece;
    out.word(stored.length);
    out.array(stored);
  }
}

export function readPieces(
  file: Uint8Array,
  { start, end }: Span,
  budget: Budget,
  faults: Faults,
): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const damaged = (at: number, cause?: unknown): Error =>
    faults.at(at, 'bad-data', 'a section does not unpack to the size that it states', cause);
  if (end === start) throw damaged(start);
  const size = view.getUint32(start, true);
  budget.addBytes(size);
  // Deflate cannot do better.
  if (size > (end - start) * 1032) throw damaged(start);

  // The byte to spare shows up a last piece that is too long.
  const bytes = new Uint8Array(size + 1);
  for (let at = start + 4, filled = 0; filled < size; filled += PIECE_BYTES) {
    const wanted = Math.min(PIECE_BYTES, size - filled);
    const length = at < end ? view.getUint32(at, true) : 0;
    if (length === 0 || length > wanted || at + 4 + length > end) throw damaged(at);
    const stored = file.subarray(at + 4, at + 4 + length);
    let unpacked = length;
    try {
      if (length === wanted) bytes.set(stored, filled);
      else
        unpacked = inflateSync(stored, { out: bytes.subarray(filled, filled + wanted + 1) }).length;
    } catch (cause) {
      throw damaged(at, cause);
    }
    if (unpacked !== wanted) throw damaged(at);
    at += 4 + padded(length);
  }
  return bytes.subarray(0, size);
}
