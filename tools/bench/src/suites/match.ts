import type { Result } from '../result.js';
import { botRows } from './match/bots.js';
import { serverRows } from './match/server.js';

export async function run(): Promise<Result[]> {
  return [...(await serverRows()), ...(await botRows())];
}
