import { cleanText } from '../session/control.js';
import { badFrame, readU16, readU32, writeU16, writeU32 } from '../session/wire.js';

/** The first four come from a file's sender, the others from its receiver. */
export const Step = { offer: 1, chunk: 2, end: 3, abort: 4, accept: 5, got: 6, stop: 7 } as const;

/** The byte after `abort` or `stop`, by position. */
export const OUTCOMES = [
  'done',
  'declined',
  'cancelled',
  'checksum',
  'too-large',
  'too-many',
  'unreadable',
  'no-route',
  'broken',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const HEADER_BYTES = 7;
/** Unconfirmed bytes that one sender may have on their way to one receiver. */
export const MAX_WINDOW_BYTES = 262144;
/** Transfers that one sender may have open with one receiver. */
export const MAX_OPEN_TRANSFERS = 64;
/** What file systems allow a name is 255 bytes, and a character takes up to four. */
const MAX_NAME_CHARACTERS = 60;
const MAX_EXTENSION_CHARACTERS = 12;

export interface Message {
  readonly step: number;
  readonly to: number;
  /** Chosen by the file's sender. */
  readonly id: number;
  readonly body: Uint8Array;
}

export const isFromSender = (step: number): boolean => step <= Step.abort;
export const outcomeBody = (outcome: Outcome): Uint8Array =>
  Uint8Array.of(OUTCOMES.indexOf(outcome));

export function writeMessage({ step, to, id, body }: Message): Uint8Array {
  const payload = new Uint8Array(HEADER_BYTES + body.length);
  payload[0] = step;
  writeU16(payload, 1, to);
  writeU32(payload, 3, id);
  payload.set(body, HEADER_BYTES);
  return payload;
}

export function readMessage(payload: Uint8Array): Message {
  const step = payload[0];
  if (payload.length < HEADER_BYTES || step < Step.offer || step > Step.stop) {
    throw badFrame('a packet of a file transfer is malformed');
  }
  const body = payload.subarray(HEADER_BYTES);
  return { step, to: readU16(payload, 1), id: readU32(payload, 3), body };
}

export function safeFileName(name: string): string {
  const last = name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
  const characters = [...cleanText(last, 1024).replace(/[<>:"|?*]/g, '_')];
  // Cut from the middle, so that the extension stays.
  const excess = Math.max(0, characters.length - MAX_NAME_CHARACTERS);
  characters.splice(MAX_NAME_CHARACTERS - MAX_EXTENSION_CHARACTERS, excess);
  const plain = characters.join('').replace(/^[.\s]+|[.\s]+$/g, '');
  const isDevice = /^(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³])\s*(\.|$)/i.test(plain);
  return isDevice ? `_${plain}` : plain || 'file';
}
