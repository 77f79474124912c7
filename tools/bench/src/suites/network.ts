import type { Result } from '../result.js';
import { compareLines } from './network/bad-line.js';
import { compareEncoding } from './network/encoding.js';
import { measureMatches } from './network/full-match.js';
import { soak } from './network/soak.js';

export async function run(): Promise<Result[]> {
  return [...compareEncoding(), ...measureMatches(), ...compareLines(), ...(await soak())];
}
