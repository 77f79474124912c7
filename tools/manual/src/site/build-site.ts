import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TOOL_FOLDER } from '../check/compiler.js';
import { readContents } from '../contents.js';
import type { Workspace } from '../entry-points.js';
import type { Target } from '../links.js';
import { INDEX, readPages } from '../pages.js';
import { anchor, articlePage, type Article } from './layout.js';
import { createFormatter } from './markdown.js';
import { escapeHtml, fileUrl, isSource, pageUrl } from './paths.js';
import { buildReference } from './reference.js';
import { listSearchEntries } from './search-entries.js';
import { APP_PAGES, startPage } from './start-page.js';

/** It keeps GitHub Pages from dropping names that start with `_`, and marks a folder as the site. */
const MARK = '.nojekyll';

const ASSETS = ['icon.svg', 'site.css', 'start.css', 'prose.css', 'site.js', 'search.js'];

export async function buildSite(workspace: Workspace, site: string): Promise<void> {
  const { root } = workspace;
  const apps = [...new Set(APP_PAGES.map(({ url }) => dirname(url)))];
  const unbuilt = apps.find((app) => !existsSync(join(root, 'apps', app, 'dist/index.html')));
  if (unbuilt) throw new Error(`apps/${unbuilt} is not built. Run \`npm run build\`.`);
  if (existsSync(site) && readdirSync(site).length > 0 && !existsSync(join(site, MARK)))
    throw new Error(`${site} holds other files, so it is left as it is.`);
  rmSync(site, { recursive: true, force: true });

  const write = (url: string, content: string): void => {
    mkdirSync(dirname(join(site, url)), { recursive: true });
    writeFileSync(join(site, url), content);
  };
  const copy = (from: string, url: string): void =>
    cpSync(from, join(site, url), { recursive: true });
  write(MARK, '');
  for (const app of apps) copy(join(root, 'apps', app, 'dist'), app);
  // The game asks for this to learn whether it came from a match server. Here it did not.
  write('deathmatch/server.json', '{}\n');
  for (const { image } of APP_PAGES) copy(join(root, 'docs/images', image), `docs/images/${image}`);
  for (const name of ASSETS) copy(join(TOOL_FOLDER, 'assets', name), `assets/${name}`);
  copy(fileURLToPath(import.meta.resolve('minisearch')), 'assets/minisearch.js');

  const exports = await buildReference(workspace, site);
  const pages = readPages(root);
  const chapters = readContents(
    root,
    pages.find(({ path }) => path === INDEX)!,
  );
  const format = createFormatter(root, pages, exports);
  const publish = (article: Article): void => write(article.url, articlePage(article, chapters));

  function publishLinked(target: Pick<Target, 'path' | 'kind'>): void {
    const { path, kind } = target;
    const url = fileUrl(target);
    if (kind === 'file' && !isSource(path)) return copy(join(root, path), url);
    const html =
      kind === 'folder'
        ? listFolder(path, url)
        : format.code(readFileSync(join(root, path), 'utf8'), extname(path).slice(1), url);
    publish({ url, title: path, html: `<h1 class="path">${escapeHtml(path)}</h1>${html}` });
  }

  function listFolder(path: string, url: string): string {
    const items = readdirSync(join(root, path), { withFileTypes: true })
      .filter(({ name }) => !/^(?:\..*|node_modules|dist|generated)$/.test(name))
      .map((entry) => {
        const item = {
          path: `${path}/${entry.name}`,
          kind: entry.isDirectory() ? 'folder' : 'file',
        } as const;
        publishLinked(item);
        return `<li>${anchor(url, fileUrl(item), entry.name)}</li>`;
      });
    return `<ul>${items.join('')}</ul>`;
  }

  for (const page of pages) {
    const url = pageUrl(page.path);
    publish({ ...page, url, html: format.markdown(page, url) });
  }
  write('index.html', startPage(pages, chapters, format));
  format.linkedFiles.forEach((target) => publishLinked(target));
  write('assets/search.json', JSON.stringify(listSearchEntries(pages, exports)));
}
