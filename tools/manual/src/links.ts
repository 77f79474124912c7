import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Token } from 'markdown-it';
import type { Page } from './pages.js';

export interface Link {
  readonly token: Token;
  readonly attribute: 'href' | 'src';
  readonly address: string;
  readonly line: number;
}

export interface Target {
  /** From the repository's root. A folder with a README stands for that README. */
  readonly path: string;
  readonly anchor: string;
  readonly kind: 'file' | 'folder' | 'missing';
}

export function isExternal(address: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address);
}

/** A page's links and images. */
export function listLinks(page: Page): Link[] {
  const links: Link[] = [];
  let line = 1;
  for (const block of page.tokens) {
    // A table's cell has no line of its own, so its row's is kept.
    if (block.map) line = block.map[0] + 1;
    for (const token of block.children ?? []) {
      if (token.type === 'softbreak' || token.type === 'hardbreak') line++;
      const attribute = token.type === 'image' ? 'src' : 'href';
      const address = token.attrGet(attribute);
      if (address !== null) links.push({ token, attribute, address: String(address), line });
    }
  }
  return links;
}

/** Follows a relative link from the page at `from`. */
export function resolveLink(root: string, from: string, address: string): Target {
  const [name, anchor = ''] = address.split('#').map(decodeURIComponent);
  const path = name ? posix.join(posix.dirname(from), name).replace(/\/$/, '') : from;
  const stat = (file: string): ReturnType<typeof statSync> =>
    statSync(join(root, file), { throwIfNoEntry: false });
  const found = name.startsWith('/') || path.split('/')[0] === '..' ? undefined : stat(path);
  if (!found) return { path, anchor, kind: 'missing' };
  if (found.isFile()) return { path, anchor, kind: 'file' };
  const readme = posix.join(path, 'README.md');
  return stat(readme) ? { path: readme, anchor, kind: 'file' } : { path, anchor, kind: 'folder' };
}
