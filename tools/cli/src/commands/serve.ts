import type { Command } from 'commander';
import { parseHost, parsePort } from '../http/address-options.js';
import { DEFAULT_SERVE_PORT } from '../http/listen.js';
import type { ServeFlags } from '../serve/run-server.js';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run a dedicated deathmatch server')
    .argument('[levels...]', "level files or arenas' names, in turn (default: the arenas)")
    .option('--config <file>', 'a JSON file of settings')
    .option(
      '--port <number>',
      `port for page and play; 0 takes any free one (default: ${DEFAULT_SERVE_PORT})`,
      parsePort,
    )
    .option('--host <address>', 'address to listen on (default: 127.0.0.1)', parseHost)
    .option('--plan <file>', "the bots' plan, read again whenever it is saved")
    .action(async (levels: string[], flags: ServeFlags) => {
      const { runServer } = await import('../serve/run-server.js');
      await runServer(levels, flags);
    });
}
