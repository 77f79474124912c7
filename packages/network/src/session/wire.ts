// The frames that docs/network/wire-format.md specifies.
import { ZfxError } from '@zfx/core';
import type { Frame } from '../transport/types.js';

export const WIRE_VERSION = 1;

/** A frame's first byte. */
export const Kind = {
  hello: 1,
  welcome: 2,
  goodbye: 3,
  rooms: 4,
  reliable: 5,
  unreliable: 6,
  ack: 7,
  beat: 8,
} as const;

export const RELIABLE_HEADER_BYTES = 5;
export const UNRELIABLE_HEADER_BYTES = 7;
export const ACK_BYTES = 5;
export const BEAT_BYTES = 22;
/** Room for a signed token as credentials. */
export const MAX_HELLO_BYTES = 8192;
export const FIRST_RESERVED_TYPE = 0xff00;
/** The one reserved type that clients send. */
export const FILE_TYPE = 0xff10;

/** Often enough for a live graph and a quick first estimate of the clock; about 100 bytes a second. */
export const HEARTBEAT_SECONDS = 0.5;
/** A receiver confirms reliable packets after this many, or this many bytes. */
export const ACK_EVERY = { packets: 32, bytes: 32768 } as const;
/** A client sends nothing more while this much is unconfirmed. */
export const CLIENT_WINDOW = { packets: 128, bytes: 262144 } as const;

export const badFrame = (what: string): ZfxError =>
  new ZfxError('network/bad-frame', `the other end broke the protocol: ${what}`);

export const readU16 = (bytes: Uint8Array, at: number): number => bytes[at] | (bytes[at + 1] << 8);
export const readU32 = (bytes: Uint8Array, at: number): number =>
  readU16(bytes, at) + readU16(bytes, at + 2) * 65536;

export function writeU16(bytes: Uint8Array, at: number, value: number): void {
  bytes[at] = value;
  bytes[at + 1] = value >>> 8;
}

export function writeU32(bytes: Uint8Array, at: number, value: number): void {
  writeU16(bytes, at, value);
  writeU16(bytes, at + 2, value >>> 16);
}

/** Throws unless a game may send this. */
export function checkPacket(type: number, payload: Uint8Array, maxBytes: number): void {
  if ((type & 0xffff) !== type || (type >= FIRST_RESERVED_TYPE && type !== FILE_TYPE)) {
    const message = `a packet's type must be a whole number from 0 to ${FIRST_RESERVED_TYPE - 1}`;
    throw new ZfxError('network/bad-type', `${message}, not ${type}`);
  }
  if (!ArrayBuffer.isView(payload) || payload.BYTES_PER_ELEMENT !== 1) {
    throw new ZfxError('network/bad-payload', 'a payload must be a Uint8Array; encode text first');
  }
  if (payload.length > maxBytes) throw tooLarge(payload.length, maxBytes);
}

export function tooLarge(bytes: number, maxBytes: number): ZfxError {
  const remedy = "split it, or raise the server's maxPacketBytes";
  const message = `a packet of ${bytes} bytes is over the limit of ${maxBytes}; ${remedy}`;
  return new ZfxError('network/too-large', message);
}

/** An unreliable frame's sequence number is left for the session to fill in. */
export function packetFrame(
  reliable: boolean,
  type: number,
  sender: number,
  payload: Uint8Array,
): Frame {
  const header = reliable ? RELIABLE_HEADER_BYTES : UNRELIABLE_HEADER_BYTES;
  const frame = new Uint8Array(header + payload.length);
  frame[0] = reliable ? Kind.reliable : Kind.unreliable;
  writeU16(frame, 1, type);
  writeU16(frame, 3, sender);
  frame.set(payload, header);
  return frame;
}

export function ackFrame(count: number): Frame {
  const frame = new Uint8Array(ACK_BYTES);
  frame[0] = Kind.ack;
  writeU32(frame, 1, count);
  return frame;
}

export interface Beat {
  /** Whether the server hears the client's datagrams. */
  readonly datagramsWork: boolean;
  /** The sender's clock. */
  readonly time: number;
  /** The `time` of the last beat that the sender got on this channel, or NaN. */
  readonly echo: number;
  /** Seconds since it got that one. */
  readonly held: number;
}

export function beatFrame({ datagramsWork, time, echo, held }: Beat): Frame {
  const view = new DataView(new ArrayBuffer(BEAT_BYTES));
  view.setUint8(0, Kind.beat);
  view.setUint8(1, datagramsWork ? 1 : 0);
  view.setFloat64(2, time, true);
  view.setFloat64(10, echo, true);
  view.setFloat32(18, held, true);
  return new Uint8Array(view.buffer);
}

export function readBeat(frame: Uint8Array): Beat {
  if (frame.length !== BEAT_BYTES) throw badFrame(`a heartbeat of ${frame.length} bytes`);
  const view = new DataView(frame.buffer, frame.byteOffset, BEAT_BYTES);
  const time = view.getFloat64(2, true);
  const held = view.getFloat32(18, true);
  if (!Number.isFinite(time + held) || held < 0) throw badFrame('a heartbeat with no proper time');
  return { datagramsWork: frame[1] === 1, time, echo: view.getFloat64(10, true), held };
}
