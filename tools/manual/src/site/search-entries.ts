import { plainText, type Page } from '../pages.js';
import { pageUrl } from './paths.js';
import type { Export } from './reference.js';

export interface SearchEntry {
  url: string;
  title: string;
  /** The page or module that it is in. */
  place: string;
  text: string;
}

/** One entry for each section of each page, and one for each export. */
export function listSearchEntries(
  pages: readonly Page[],
  exports: readonly Export[],
): SearchEntry[] {
  const entries: SearchEntry[] = [];
  for (const { path, title, tokens } of pages) {
    let entry: SearchEntry | undefined;
    tokens.forEach((token, at) => {
      if (token.type !== 'inline') return;
      const opener = tokens[at - 1];
      if (opener.type === 'heading_open') {
        const url = pageUrl(path) + (entry ? `#${opener.attrGet('id')}` : '');
        entry = { url, title: plainText(token), place: entry ? title : '', text: '' };
        entries.push(entry);
      } else if (entry) entry.text += `${plainText(token)} `;
    });
  }
  return [
    ...entries,
    ...exports.map(({ name, module, url }) => ({ url, title: name, place: module, text: '' })),
  ];
}
