import { filesInFolder, serveSite, type Site } from '@zfx/test-browser';

const APP = new URL('../../../../../apps/deathmatch/dist/', import.meta.url);

/** Serves the deathmatch's build as a plain host would, with text gzipped. */
export function serveGame(serverJson?: object): Promise<Site> {
  return serveSite(
    (path) =>
      path === 'server.json' && serverJson ? JSON.stringify(serverJson) : filesInFolder(APP)(path),
    { gzip: true },
  );
}
