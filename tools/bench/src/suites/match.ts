import type { Result } from '../result.js';
import { botRows } from './match/bots.js';
import { run as screenRows } from './match/screen.js';
import { serverRows } from './match/server.js';

export async function run(): Promise<Result[]> {
  return [...(await serverRows()), ...(await screenRows()), ...(await botRows())];
}
