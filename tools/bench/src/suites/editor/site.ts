import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { createFolderSource } from '@zfx/assets/node';
import { dataPath } from '@zfx/test-browser/data';

const APP = new URL('../../../../../apps/editor/dist/', import.meta.url);
const TYPES: Readonly<Record<string, string | undefined>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves the editor's build, and LibreQuake's maps and textures beside it as `../files/`. */
export async function serveEditor(): Promise<{ readonly url: string; dispose(): void }> {
  const files = createFolderSource(dataPath('maps', 'librequake'));
  const index = Buffer.from(JSON.stringify({ version: 1, files: await files.list() }));
  const bodyOf = async (folder: string, file: string): Promise<Uint8Array> => {
    if (folder === 'editor') return readFile(new URL(file, APP));
    return file === 'index.json' ? index : files.read(decodeURIComponent(file));
  };
  const http = createServer((request, response) => {
    const [, folder, ...rest] = new URL(request.url!, 'http://host').pathname.split('/');
    const file = rest.join('/') || 'index.html';
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    bodyOf(folder, file).then(
      (body) => response.writeHead(200, { 'content-type': type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/editor/`,
    dispose: () => http.close().closeAllConnections(),
  };
}
