import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs that is on the `PATH` and starts. */
export function findProgram(names: readonly string[], probe = '--version'): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  // Ubuntu's browsers are scripts that fail where snaps cannot run, as in a container.
  return paths.find(
    (path) => existsSync(path) && spawnSync(path, [probe], { stdio: 'ignore' }).status === 0,
  );
}

export function succeeds(...command: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command[0], command.slice(1), { env, stdio: ['ignore', 2, 2] }).status === 0;
}

/** Only where that needs no password. */
export function installFromApt(...packages: string[]): boolean {
  if (!existsSync('/usr/bin/apt-get')) return false;
  const apt = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '--non-interactive', 'apt-get'];
  return (
    succeeds(...apt, 'update', '-qq') &&
    succeeds(...apt, 'install', '-y', '-qq', '--no-install-recommends', ...packages)
  );
}
