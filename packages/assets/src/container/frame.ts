import { hasText, viewOf, type Faults } from '../binary.js';
import { survey } from './checks.js';
import { payloadEnd } from './chunks.js';
import {
  CHECKSUM_BYTES,
  CHUNK_HEAD_BYTES,
  END_MARKER_BYTES,
  HEADER_BYTES,
  lettersOf,
  signatureOf,
  type Format,
} from './layout.js';
import { Output } from './output.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Writes the header, for chunks to follow. */
export function startFile(format: Format): Output {
  const out = new Output();
  out.array(Uint8Array.from(signatureOf(format), (character) => character.charCodeAt(0)));
  out.word(format.version);
  out.word(0);
  return out;
}

/** Adds the length and the checksum. */
export function finishFile(out: Output): Uint8Array<ArrayBuffer> {
  const length = out.length + CHECKSUM_BYTES;
  if (out.bytes.length !== length) out.resize(length);
  out.setWord(12, length);
  out.word(checksumOf(out.bytes.subarray(0, out.length)));
  return out.bytes;
}

export function checksumOf(bytes: Uint8Array): number {
  // The checks look at bytes in words.
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return survey(aligned, 0, 0).checksum;
}

export function compareChecksum(
  bytes: Uint8Array,
  at: number,
  checksum: number,
  faults: Faults,
): void {
  if (checksum === viewOf(bytes).getUint32(at, true)) return;
  const message = 'the checksum does not match, so the file is damaged; copy or convert it again';
  throw faults.at(at, 'bad-checksum', message);
}

/** Returns the file's length. What follows that, such as an archive's padding, is not looked at. */
export function checkHeader(bytes: Uint8Array, format: Format, faults: Faults): number {
  if (bytes.length === 0 || !hasText(bytes, 0, signatureOf(format).slice(0, bytes.length))) {
    const message = hasText(bytes, 1, format.letters)
      ? 'the file was changed as if it were text; copy it again, as binary'
      : `this is not a ${format.name} file`;
    throw faults.at(0, 'bad-signature', message);
  }
  if (bytes.length < HEADER_BYTES) throw faults.cutOff('its header');
  const view = viewOf(bytes);
  const version = view.getUint32(8, true);
  if (version !== format.version) {
    const advice =
      version > format.version ? `update ${format.reader} to read it` : 'there is no such version';
    throw faults.at(8, 'unsupported-version', `the file has version ${version}; ${advice}`);
  }
  const length = view.getUint32(12, true);
  if (length > bytes.length) throw faults.cutOff(`the ${length} bytes that it should have`);
  if (length < HEADER_BYTES + CHECKSUM_BYTES || length % 4 !== 0) {
    throw faults.at(12, 'bad-length', `a ${format.name} file cannot be ${length} bytes long`);
  }
  return length;
}

/** The payloads of the chunks with those ids. The required ones come first among them. */
export function findSections(
  bytes: Uint8Array,
  ids: readonly string[],
  required: readonly string[],
  faults: Faults,
): (Span | undefined)[] {
  const view = viewOf(bytes);
  const found: (Span | undefined)[] = [];
  for (let at = HEADER_BYTES; at < bytes.length;) {
    const end = payloadEnd(view, at, bytes.length, faults);
    const section = ids.indexOf(lettersOf(view.getUint32(at, true)));
    if (section >= 0) {
      if (found[section]) throw faults.at(at, 'bad-chunk', `chunk ${ids[section]} comes twice`);
      found[section] = { start: at + CHUNK_HEAD_BYTES, end };
    }
    at = end + END_MARKER_BYTES;
  }
  const missing = required.find((_, section) => !found[section]);
  if (missing) throw faults.at(bytes.length, 'missing-chunk', `the file has no ${missing} chunk`);
  return found;
}
