import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isExternal } from '../links.js';
import type { Problem } from '../pages.js';

const ADDRESS = /<(\w+)\s(?:[^>]*?\s)?(?:href|src)="([^"]*)"/g;

/** Follows every link of every built page: each must be relative, stay in the site and arrive. */
export function checkSiteLinks(site: string): Problem[] {
  const names = readdirSync(site, { recursive: true, encoding: 'utf8' });
  const files = new Set(names.map((name) => name.replaceAll('\\', '/')));
  const pages = new Map(
    [...files]
      .filter((file) => file.endsWith('.html'))
      .map((file) => [file, readFileSync(join(site, file), 'utf8')]),
  );

  function faultOf(from: string, tag: string, address: string): string | undefined {
    if (address.startsWith('data:')) return undefined;
    if (isExternal(address)) return tag === 'a' ? undefined : 'it is loaded from elsewhere';
    if (address.startsWith('/')) return 'it works only at the root of a server';
    const [name, anchor] = address
      .replace(/\?[^#]*/, '')
      .split('#')
      .map(decodeURIComponent);
    const path = name ? posix.join(posix.dirname(from), name.replace(/\/$/, '/index.html')) : from;
    if (!files.has(path)) return 'there is no such file in the site';
    // Typedoc's script puts the icons that `use` names into the page.
    const isMissing = tag === 'a' && anchor && !pages.get(path)?.includes(` id="${anchor}"`);
    return isMissing ? 'there is no such anchor' : undefined;
  }

  return [...pages].flatMap(([file, html]) =>
    [...html.matchAll(ADDRESS)].flatMap(([, tag, address]) => {
      const fault = faultOf(file, tag, address);
      return fault ? [{ file, message: `${address}: ${fault}` }] : [];
    }),
  );
}
