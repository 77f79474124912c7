import { fileURLToPath } from 'node:url';
import { messageOf } from '@zfx/core';
import { Command, InvalidArgumentError } from 'commander';
import { regenerateOnChange } from './regenerate.js';
import { startDevServer } from './server.js';

const DEFAULT_PORT = 7380;
const root = fileURLToPath(new URL('../../..', import.meta.url));

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number up to 65535.');
}

const { port } = new Command('npm run dev --')
  .description('Serve every app from source, and reload it on a change in any package.')
  .option('--port <number>', '0 takes any free one', readPort, DEFAULT_PORT)
  .parse()
  .opts<{ port: number }>();

try {
  const { url } = await startDevServer({ root, port });
  regenerateOnChange(root, console.error);
  console.log(url);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}
