#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addCheckCommand } from './commands/check.js';
import { addCompileCommand } from './commands/compile.js';
import { addConvertCommand } from './commands/convert.js';
import { addInfoCommand } from './commands/info.js';
import { addPlayCommand } from './commands/play.js';
import { addServeCommand } from './commands/serve.js';
import { addSimulateCommand } from './commands/simulate.js';
import { printError } from './terminal.js';

const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
const { version } = JSON.parse(manifest) as { version: string };

const program = new Command('zfx')
  .description('Inspect, convert, compile and play levels and models with the ZFX engine.')
  .version(version)
  .showHelpAfterError('Add --help for usage.');
addPlayCommand(program);
addServeCommand(program);
addInfoCommand(program);
addConvertCommand(program);
addCompileCommand(program);
addCheckCommand(program);
addSimulateCommand(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe once it has seen enough.
  if (error.code === 'EPIPE') return;
  printError(error);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  printError(error);
  process.exitCode = 1;
}
