import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import type { OpenedFiles } from '../combine-files.js';
import { parseHost, parsePort } from '../http/address-options.js';
import { DEFAULT_PORT, isLoopback } from '../http/listen.js';
import { collectBspFiles, collectLevelFiles, collectLoneFile } from '../play/level-files.js';
import { collectModelFiles } from '../play/model-files.js';
import type { Opened } from '../play/server.js';
import { keepUsedFiles } from '../play/used-files.js';
import { readInput, type Input } from '../read-input.js';
import { printWarning } from '../terminal.js';

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description('serve the game, the editor and the viewer, and print the URL to open')
    .argument('[file]', 'a level or a model to open')
    .option(
      '--port <number>',
      `port to listen on; 0 takes any free one (default: the first free from ${DEFAULT_PORT})`,
      parsePort,
    )
    .option('--host <address>', 'address to listen on', parseHost, '127.0.0.1')
    .action(play);
}

async function open(file: string, host: string): Promise<Opened> {
  const input = await readInput(file);
  const isShared = host !== 'localhost' && !isLoopback(host);
  return { ...(await collectFiles(file, input, isShared)), file, kind: input.kind };
}

async function collectFiles(file: string, input: Input, onlyUsed: boolean): Promise<OpenedFiles> {
  if (input.kind === 'model') return collectModelFiles(input.neighbourhood, onlyUsed);
  if (input.format === 'zfxlevel') return collectLoneFile(file);
  const near = await (input.kind === 'level'
    ? collectLevelFiles(file, input.document, printWarning)
    : collectBspFiles(file, printWarning));
  return onlyUsed ? keepUsedFiles(near) : near;
}

async function play(
  file: string | undefined,
  options: { port?: number; host: string },
): Promise<void> {
  const opened = file === undefined ? undefined : await open(file, options.host);
  const appsFolder = fileURLToPath(new URL('../apps', import.meta.url));
  const { startPlayServer } = await import('../play/server.js');
  const server = await startPlayServer({ ...options, appsFolder, opened });

  // The handlers stay, because a terminal and a parent such as npm may each send the signal.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  console.log(server.url);
  console.error('Open that address in a browser. Press Ctrl+C to stop.');
  if (opened && !server.isLoopback) {
    console.error('Anyone who can reach it can read the file, and the files that it uses.');
  }
  await stopped;
  await server.dispose();
}
