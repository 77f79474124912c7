import { ZfxError } from '@zfx/core';
import { LARGEST, TRUE_FROM } from '../tables.js';
import { FLAG, type ValueType } from '../vocabulary/entries.js';
import type { PlanValue } from '../vocabulary/types.js';

/** Nothing that a plan computes or is told can put NaN or an infinity into the game. */
export function finite(value: number): number {
  return value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : value || 0;
}

export function degree(value: number): number {
  return value >= 1 ? 1 : value > 0 ? value : 0;
}

export function toGame(value: number, type: ValueType): PlanValue {
  return type.members ? type.members[value] : type === FLAG ? value >= TRUE_FROM : value;
}

/** @returns NaN for what is no member of the kind. */
export function fromGame(value: unknown, type: ValueType): number {
  if (type.indices) return type.indices.get(value as string) ?? NaN;
  return type === FLAG ? degree(Number(value)) : finite(Number(value));
}

/** Carries a value over to a type of another plan, or gives NaN. */
export function convert(value: number, from: ValueType, to: ValueType): number {
  if (from === to) return value;
  return from.name === to.name ? fromGame(toGame(value, from), to) : NaN;
}

export function notMember(source: string, value: unknown, type: ValueType): ZfxError {
  const message = `"${source}" gave "${String(value)}", which is not a ${type.name}`;
  return new ZfxError('plan/bad-value', `${message}; add it to that kind`);
}
