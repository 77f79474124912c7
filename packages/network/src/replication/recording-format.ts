import { fnv1a, ZfxError, type Warning } from '@zfx/core';

/** 'ZFXR' as a little-endian word. */
const MAGIC = 0x5258465a;
const VERSION = 1;
/** Magic, version and fingerprint. */
const HEADER_BYTES = 12;
/** Length and checksum. */
const CHUNK_HEADER_BYTES = 8;

/** What a game notes of a recording, such as its map. */
export type RecordingDetails = Readonly<Record<string, string | number | boolean>>;

export interface ParsedRecording {
  readonly fingerprint: number;
  readonly details: RecordingDetails;
  /** Of consecutive frames. The first has no baseline. */
  readonly snapshots: Uint8Array[];
  readonly warnings: Warning[];
}

export function writeChunk(content: Uint8Array): Uint8Array {
  const chunk = new Uint8Array(CHUNK_HEADER_BYTES + content.length);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, content.length, true);
  view.setUint32(4, fnv1a(content), true);
  chunk.set(content, CHUNK_HEADER_BYTES);
  return chunk;
}

export function writeHeader(fingerprint: number, details: RecordingDetails): Uint8Array {
  const chunk = writeChunk(new TextEncoder().encode(JSON.stringify(details)));
  const header = new Uint8Array(HEADER_BYTES + chunk.length);
  const view = new DataView(header.buffer);
  [MAGIC, VERSION, fingerprint].forEach((word, i) => view.setUint32(i * 4, word, true));
  header.set(chunk, HEADER_BYTES);
  return header;
}

export function badRecording(cause: string, byte?: number): ZfxError {
  return new ZfxError('network/bad-recording', cause, { byte });
}

export function isKeyframe(snapshot: Uint8Array): boolean {
  return (snapshot[0] & 1) === 1;
}

/** Keeps what comes before any damage, with a warning. */
export function parseRecording(bytes: Uint8Array): ParsedRecording {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < HEADER_BYTES || view.getUint32(0, true) !== MAGIC) {
    throw badRecording('this is not a recording of a match: it does not start with ZFXR');
  }
  const version = view.getUint32(4, true);
  if (version > VERSION) {
    const message = `the recording is of version ${version}, and this program reads up to ${VERSION}; update it`;
    throw new ZfxError('network/unsupported-version', message);
  }
  const chunks: Uint8Array[] = [];
  let at = HEADER_BYTES;
  while (at + CHUNK_HEADER_BYTES <= bytes.length) {
    const end = at + CHUNK_HEADER_BYTES + view.getUint32(at, true);
    const content = bytes.subarray(at + CHUNK_HEADER_BYTES, end);
    if (end > bytes.length || fnv1a(content) !== view.getUint32(at + 4, true)) break;
    chunks.push(content);
    at = end;
  }
  const snapshots = chunks.slice(1);
  if (version < 1 || snapshots.length === 0 || !isKeyframe(snapshots[0])) {
    throw badRecording('the recording is damaged or ends before its first snapshot', at);
  }
  const message = 'the recording is cut short or damaged here; what comes before will play';
  const warnings =
    at < bytes.length ? [{ code: 'network/damaged-recording', message, byte: at }] : [];
  return {
    fingerprint: view.getUint32(8, true),
    details: readDetails(chunks[0]),
    snapshots,
    warnings,
  };
}

function readDetails(bytes: Uint8Array): RecordingDetails {
  try {
    const entries = Object.entries(JSON.parse(new TextDecoder().decode(bytes)) as RecordingDetails);
    return Object.fromEntries(entries.filter(([, value]) => typeof value !== 'object'));
  } catch {
    throw badRecording(`the recording's details are not a JSON object`, HEADER_BYTES);
  }
}
