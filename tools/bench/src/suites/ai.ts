import type { Result } from '../result.js';
import { flockRows } from './ai/flock.js';
import { walkerRows } from './ai/walker.js';

export async function run(): Promise<Result[]> {
  return [...flockRows(), ...(await walkerRows())];
}
