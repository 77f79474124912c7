import { ZfxError } from '@zfx/core';
import type { WorldOptions } from './types.js';

const MAX_TICK_RATE = 1000;
const CHOICES = {
  mode: ['single', 'deathmatch', 'team'],
  skill: ['easy', 'normal', 'hard'],
  dialect: ['quake', 'quake3'],
};

export function checkOptions(options: WorldOptions): void {
  const refuse = (name: string, value: unknown, wanted: string): never => {
    throw new ZfxError('world/bad-option', `"${name}" is ${String(value)}. Give ${wanted}.`);
  };
  const { tickRate = 1, seed = 0 } = options;
  if (!(tickRate >= 1 && tickRate <= MAX_TICK_RATE)) {
    refuse('tickRate', tickRate, `steps to the second, from 1 to ${MAX_TICK_RATE}`);
  }
  if (!Number.isInteger(seed)) refuse('seed', seed, 'a whole number');
  for (const name of ['mode', 'skill', 'dialect'] as const) {
    const value = options[name];
    if (value !== undefined && !CHOICES[name].includes(value)) {
      refuse(name, value, `one of ${CHOICES[name].join(', ')}`);
    }
  }
}
