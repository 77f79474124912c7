import { posix } from 'node:path';
import type { Target } from '../links.js';

const SOURCE = /\.(?:tsx?|js|json|plan|zfxmap|txt|md|ya?ml)$|(?:^|\/)[^./]+$/;

/** Whether a linked file is shown in a page. Any other is copied as it is. */
export function isSource(path: string): boolean {
  return SOURCE.test(path);
}

/** Where a page of the manual lies in the site. `index.html` is spelled out, for hosts that need it. */
export function pageUrl(path: string): string {
  if (path === 'README.md') return 'about.html';
  return path.replace(/README\.md$/, 'index.md').replace(/\.md$/, '.html');
}

/** Where any other file or folder of the repository does. Some hosts hide names with a leading dot. */
export function fileUrl({ path, kind }: Pick<Target, 'path' | 'kind'>): string {
  const shown = path.replace(/(^|\/)\./g, '$1dot-');
  if (kind === 'folder') return `source/${shown}/index.html`;
  return isSource(path) ? `source/${shown}.html` : shown;
}

/** The link from one place in the site to another. */
export function linkTo(from: string, to: string): string {
  return encodeURI(posix.relative(posix.dirname(`/${from}`), `/${to}`));
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
