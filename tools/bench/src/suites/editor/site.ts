import { createFolderSource } from '@zfx/assets/node';
import { filesInFolder, serveSite, type Site } from '@zfx/test-browser';
import { dataPath } from '@zfx/test-browser/data';

const APP = new URL('../../../../../apps/editor/dist/', import.meta.url);

/** Serves the editor's build, and LibreQuake's maps and textures beside it as `../files/`. */
export async function serveEditor(): Promise<Pick<Site, 'url' | 'dispose'>> {
  const files = createFolderSource(dataPath('maps', 'librequake'));
  const index = JSON.stringify({ version: 1, files: await files.list() });
  const { url, dispose } = await serveSite((path) => {
    const file = path.slice(path.indexOf('/') + 1);
    if (path.startsWith('editor/')) return filesInFolder(APP)(file);
    return file === 'index.json' ? index : files.read(file);
  });
  return { url: `${url}editor/`, dispose };
}
