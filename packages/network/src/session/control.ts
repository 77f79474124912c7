// The frames that open and close a connection: a kind, the wire's version, and JSON.
import { ZfxError } from '@zfx/core';
import type { Frame } from '../transport/types.js';
import { badFrame, Kind, WIRE_VERSION } from './wire.js';

interface FieldTypes {
  string: string;
  number: number;
  boolean: boolean;
}
type Shape = Readonly<Record<string, keyof FieldTypes>>;
export type Fields<Of extends Shape> = { readonly [Key in keyof Of]: FieldTypes[Of[Key]] };

export const HELLO = {
  protocol: 'string',
  /** Asks only for the list of rooms. */
  list: 'boolean',
  name: 'string',
  room: 'string',
  credentials: 'string',
  /** From an earlier welcome, or ''. */
  token: 'string',
  /** Reliable packets received under that token. */
  received: 'number',
  time: 'number',
} as const;

export const WELCOME = {
  id: 'number',
  room: 'string',
  token: 'string',
  /** Differs each time that the server starts. */
  run: 'string',
  received: 'number',
  time: 'number',
  echo: 'number',
  held: 'number',
  maxPacketBytes: 'number',
  maxBacklogBytes: 'number',
  timeoutSeconds: 'number',
} as const;

const GOODBYE = { code: 'string', message: 'string', retry: 'boolean' } as const;

export type Hello = Fields<typeof HELLO>;

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

export const encodeText = (text: string): Frame => encoder.encode(text);
export const decodeUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

export function controlFrame(kind: number, fields: object): Frame {
  return encodeText(String.fromCharCode(kind, WIRE_VERSION) + JSON.stringify(fields));
}

/** Throws unless `value` has each of the shape's fields. Others are allowed, for later versions. */
export function checkShape<Of extends Shape>(value: unknown, shape: Of): Fields<Of> {
  for (const [key, type] of Object.entries(shape)) {
    const field = (value as Record<string, unknown> | null | undefined)?.[key];
    if (typeof field !== type || (type === 'number' && !Number.isFinite(field))) {
      throw badFrame(`'${key}' is not a ${type}`);
    }
  }
  return value as Fields<Of>;
}

export function readJson<Of extends Shape>(bytes: Uint8Array, shape: Of): Fields<Of> {
  let value: unknown;
  try {
    value = JSON.parse(decodeUtf8(bytes));
  } catch {
    throw badFrame('a frame is not JSON');
  }
  return checkShape(value, shape);
}

export function readControl<Of extends Shape>(frame: Uint8Array, shape: Of): Fields<Of> {
  if (frame.length < 2) throw badFrame('a frame is cut short');
  if (frame[1] !== WIRE_VERSION) {
    const versions = `version ${frame[1]} of the wire format met version ${WIRE_VERSION}`;
    throw new ZfxError(
      'network/wrong-version',
      `${versions}; reload the page or update the server`,
    );
  }
  return readJson(frame.subarray(2), shape);
}

/** @param retry Whether trying again later may help. */
export function goodbyeFrame({ code, message }: ZfxError, retry: boolean): Frame {
  return controlFrame(Kind.goodbye, { code, message, retry });
}

/** A goodbye is the same in every version, so that a wrong version can be explained. */
export function readGoodbye(frame: Uint8Array): { error: ZfxError; retry: boolean } {
  const { code, message, retry } = readJson(frame.subarray(2), GOODBYE);
  return { error: new ZfxError(code, message), retry };
}

/** Cuts to length, and drops what could forge a line of a log or turn the text after it around. */
export function cleanText(text: string, maxCharacters: number): string {
  const plain = text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, '').trim();
  return [...plain].slice(0, maxCharacters).join('');
}

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** 128 bits that cannot be guessed. */
export const createSecret = (): string => toHex(crypto.getRandomValues(new Uint8Array(16)));
