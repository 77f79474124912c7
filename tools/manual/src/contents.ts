import { isExternal, resolveLink } from './links.js';
import { plainText, type Page } from './pages.js';

export interface Chapter {
  readonly title: string;
  readonly entries: { readonly title: string; readonly path: string }[];
}

/** Each of the index's sections is a chapter, of the links in its tables' first column. */
export function readContents(root: string, { path, tokens }: Page): Chapter[] {
  const chapters: Chapter[] = [];
  tokens.forEach((token, at) => {
    if (token.type === 'heading_open' && token.tag === 'h2')
      chapters.push({ title: plainText(tokens[at + 1]), entries: [] });
    if (token.type !== 'tr_open') return;
    const cell = tokens[at + 2].children ?? [];
    cell.forEach((link, start) => {
      const address = link.attrGet('href');
      if (typeof address !== 'string' || isExternal(address)) return;
      const end = cell.findIndex(({ type }, index) => index > start && type === 'link_close');
      chapters.at(-1)?.entries.push({
        title: plainText({ children: cell.slice(start, end) }),
        path: resolveLink(root, path, address).path,
      });
    });
  });
  return chapters.filter(({ entries }) => entries.length > 0);
}
