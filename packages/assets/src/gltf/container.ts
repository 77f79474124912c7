import { decodeText, messageOf, ZfxError } from '@zfx/core';
import { createFaults, hasText, viewOf } from '../binary.js';
import { nameOtherContent } from '../images/signatures.js';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export interface Container {
  readonly json: unknown;
  /** A GLB's own buffer. */
  readonly binary?: Uint8Array;
}

/** Splits a GLB into its chunks, or takes a .gltf file as it is. */
export function readContainer(bytes: Uint8Array, file: string | undefined): Container {
  if (!hasText(bytes, 0, 'glTF')) return { json: parseJson(bytes, file) };
  const faults = createFaults('gltf', bytes, file);
  if (bytes.length < HEADER_BYTES) throw faults.cutOff('its header');
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  if (version !== 2) {
    throw faults.at(
      4,
      'unsupported-version',
      `this is GLB version ${version}; export it as glTF 2.0`,
    );
  }

  let text: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  const end = view.getUint32(8, true);
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end && !(text && binary);) {
    const start = at + CHUNK_HEADER_BYTES;
    const next = start > bytes.length ? start : start + view.getUint32(at, true);
    if (next > bytes.length) throw faults.cutOff(`the chunk at byte ${at}`);
    if (hasText(bytes, at + 4, 'JSON')) text ??= bytes.subarray(start, next);
    else if (hasText(bytes, at + 4, 'BIN\0')) binary ??= bytes.subarray(start, next);
    at = next;
  }
  if (!text) throw faults.at(HEADER_BYTES, 'bad-json', 'the file has no JSON chunk');
  return { json: parseJson(text, file), binary };
}

function parseJson(bytes: Uint8Array, file: string | undefined): unknown {
  const text = decodeText(bytes);
  if (!/^\s*\{/.test(text)) {
    const content = text === '' ? 'empty' : (nameOtherContent(bytes) ?? 'neither glTF nor GLB');
    throw new ZfxError('gltf/not-gltf', `the file is ${content}`, { file, byte: 0 });
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = messageOf(cause);
    const position = /end of (JSON|data)/.test(reason)
      ? text.length
      : Number(/position (\d+)/.exec(reason)?.[1]);
    const line = Number.isNaN(position) ? undefined : text.slice(0, position).split('\n').length;
    throw new ZfxError('gltf/bad-json', `the JSON is damaged (${reason})`, { file, line, cause });
  }
}
