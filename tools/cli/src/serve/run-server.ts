import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ZfxError } from '@zfx/core';
import { createProgress } from '../compile/progress.js';
import { isLoopback } from '../http/listen.js';
import { readConfig, resolveConfig, type ServerConfig } from './config.js';
import { createJsonLog } from './server-log.js';
import { startGameServer } from './server.js';

export interface ServeFlags extends Partial<Pick<ServerConfig, 'host' | 'port' | 'plan'>> {
  readonly config?: string;
}

/** Runs the dedicated server until a signal stops it. What was typed wins over the config file. */
export async function runServer(levels: readonly string[], flags: ServeFlags): Promise<void> {
  const { config: file, ...typed } = flags;
  const stored = file === undefined ? resolveConfig({}) : await readConfig(file);
  const config = { ...stored, ...typed, ...(levels.length > 0 && { levels }) };
  const log = createJsonLog(config.logLevel, (line) => console.log(line));

  const appFolder = fileURLToPath(new URL('../apps/deathmatch', import.meta.url));
  if (!existsSync(join(appFolder, 'index.html'))) {
    const message = 'the game is missing; reinstall @zfx/cli, or in a clone run `npm run build`';
    throw new ZfxError('cli/no-game', message, { file: appFolder });
  }
  const progress = createProgress();
  const onProgress = (stage: string, fraction: number): void => progress.show(stage, fraction);
  const server = await startGameServer({ appFolder, config, log, onProgress }).finally(() =>
    progress.clear(),
  );

  // The handlers stay, because a terminal and a parent such as npm may each send the signal.
  const interrupted = new Promise<void>((resolve) => process.on('SIGINT', () => resolve()));
  const drained = new Promise((resolve) => process.on('SIGTERM', resolve)).then(() => {
    log('info', 'draining', { seconds: config.drainSeconds });
    return server.drain();
  });
  log('info', 'listening', { url: server.url, host: config.host, pid: process.pid });
  if (process.stderr.isTTY) {
    const isPrivate = isLoopback(config.host) || config.host === 'localhost';
    const reach = isPrivate ? ' To let other machines in, add --host 0.0.0.0.' : '';
    console.error(`Play at ${server.url} and press Ctrl+C to stop.${reach}`);
  }
  await Promise.race([interrupted, drained]);
  await server.dispose();
  log('info', 'stopped');
}
