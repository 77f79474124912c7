import type { TextSource } from '@zfx/core';
import { quote } from '../errors.js';
import { Channel } from './channel.js';
import { damaged, header, isRecord, readDocument, type Format } from './document.js';

const FORMAT: Format = { name: 'recording', version: 1, maxMegabytes: 64 };
export const HELD = 1;
export const PRESSED = 2;
export const RELEASED = 4;
export const MOTIONS = ['x', 'y', 'wheel'] as const;

export interface Recording {
  ticks: number;
  readonly actions: Record<string, { readonly value: Channel; readonly state: Channel }>;
  readonly motion: Record<(typeof MOTIONS)[number], Channel>;
  readonly tracked: Record<string, Channel>;
}

export function writeRecording(recording: Recording): string {
  return `${JSON.stringify({ ...header(FORMAT), ...recording })}\n`;
}

export function readRecording(source: TextSource, file: string | undefined): Recording {
  const { ticks, actions, motion, tracked = {} } = readDocument(source, FORMAT, file);
  if (!Number.isSafeInteger(ticks) || (ticks as number) < 0) {
    throw damaged(FORMAT, '"ticks" is not a count', file);
  }

  function record(name: string, value: unknown): Record<string, unknown> {
    if (isRecord(value)) return value;
    throw damaged(FORMAT, `${quote(name)} is not an object`, file);
  }

  function channel(name: string, list: unknown, min = -Infinity, max = Infinity): Channel {
    const isSound = (entry: number, i: number, all: number[]): boolean =>
      i % 2
        ? Number.isFinite(entry) && entry >= min && entry <= max
        : Number.isInteger(entry) && entry > (all[i - 2] ?? -1) && entry <= (ticks as number);
    if (Array.isArray(list) && list.length % 2 === 0 && (list as number[]).every(isSound)) {
      return new Channel(list as number[]);
    }
    throw damaged(FORMAT, `${quote(name)} is not a list of rising ticks and fit values`, file);
  }

  const mapValues = <Value>(
    name: string,
    all: unknown,
    read: (key: string, value: unknown) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(Object.entries(record(name, all)).map(([key, v]) => [key, read(key, v)]));
  const { x, y, wheel } = record('motion', motion);
  return {
    ticks: ticks as number,
    actions: mapValues('actions', actions, (name, action) => ({
      value: channel(`${name}.value`, record(name, action).value, 0, 1),
      state: channel(`${name}.state`, record(name, action).state, 0, HELD | PRESSED | RELEASED),
    })),
    motion: { x: channel('x', x), y: channel('y', y), wheel: channel('wheel', wheel) },
    tracked: mapValues('tracked', tracked, channel),
  };
}
