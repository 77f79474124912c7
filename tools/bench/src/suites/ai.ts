import type { Result } from '../result.js';
import { flockRows } from './ai/flock.js';

export function run(): Result[] {
  return [...flockRows()];
}
