import { fnv1a } from '@zfx/core';
import type { Tables } from './tables.js';
import { signatureOf, type Entry, type ValueType } from './vocabulary/entries.js';

/** A compiled plan. It never changes, and any number of characters share it. */
export interface Plan<Self> {
  /** 32 bits, equal where indices mean the same. Comments, spacing and capitals do not count. */
  readonly fingerprint: number;
  /** Names, by index. */
  readonly behaviours: readonly string[];
  /** The name of each `start` line, or '' if it has none. */
  readonly tracks: readonly string[];
  readonly profiles: readonly string[];
  /** Never set. It ties the plan to its vocabulary's characters. */
  readonly accepts?: (self: Self) => void;
  /** @internal */
  readonly tables: Tables;
}

export function planOf<Self>(tables: Tables): Plan<Self> {
  const names = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
  return {
    fingerprint: fingerprintOf(tables),
    behaviours: names(tables.behaviours),
    tracks: names(tables.tracks),
    profiles: names(tables.profiles.slice(1)),
    tables,
  };
}

/** FNV-1a over the tables, in which the game's code counts by its phrase and types. */
function fingerprintOf(tables: Tables): number {
  const describe = (entry: Entry): unknown[] => [signatureOf(entry), entry.slots, entry.result];
  const hashes = new Map<ValueType, number>();
  const shorten = (_: string, value: unknown): unknown => {
    const type = value as ValueType | undefined;
    if (!type?.members) return value;
    if (!hashes.has(type)) hashes.set(type, fnv1a(type.members.join()));
    return hashes.get(type);
  };
  const [code, constants] = [tables.code.join(), tables.constants.join()];
  const entries = tables.entries.map(describe);
  return fnv1a(JSON.stringify({ ...tables, code, constants, entries }, shorten));
}
