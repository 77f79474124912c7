import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { App } from './start-page.js';

interface Hosted {
  dispose(): void;
}

/** What an app's `server/host.js` exports. */
interface HostModule {
  host(this: void, http: Server, path: string): Promise<Hosted>;
}

/** Starts the server of each app that has one, taking WebSockets at `/<name>/connect`. */
export async function hostApps(
  http: Server,
  appsFolder: string,
  apps: readonly App[],
): Promise<Hosted[]> {
  const hosted: Hosted[] = [];
  for (const { name } of apps) {
    const file = join(appsFolder, name, 'server/host.js');
    if (!existsSync(file)) continue;
    const { host } = (await import(pathToFileURL(file).href)) as HostModule;
    hosted.push(await host(http, `/${name}/connect`));
  }
  return hosted;
}
