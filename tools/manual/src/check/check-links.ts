import { readContents } from '../contents.js';
import { isExternal, listLinks, resolveLink } from '../links.js';
import { INDEX, type Page, type Problem } from '../pages.js';

/** Every relative link must lead to a file, and to a heading if it names one. */
export function checkLinks(root: string, pages: readonly Page[]): Problem[] {
  const problems: Problem[] = [];
  for (const page of pages) {
    for (const { address, attribute, line } of listLinks(page)) {
      const report = (cause: string): number =>
        problems.push({ file: page.path, line, message: `${address}: ${cause}` });
      if (isExternal(address)) {
        if (attribute === 'src') report('an image must be in the repository');
        continue;
      }
      const { path, anchor, kind } = resolveLink(root, page.path, address);
      const headings = pages.find((other) => other.path === path)?.headings ?? [];
      if (kind === 'missing') report('there is no such file in the repository');
      else if (anchor && !headings.some(({ id }) => id === anchor))
        report(`${path} has no such heading`);
    }
  }
  return problems;
}

/** Every page of `docs` and of a package must be in the index, and so in the site's navigation. */
export function checkIndex(root: string, pages: readonly Page[]): Problem[] {
  const index = pages.find(({ path }) => path === INDEX);
  if (!index) return [{ file: INDEX, message: 'the index is missing' }];
  const listed = readContents(root, index).flatMap(({ entries }) =>
    entries.map(({ path }) => path),
  );
  return pages
    .filter(
      ({ path }) => /^(?:docs|packages)\//.test(path) && path !== INDEX && !listed.includes(path),
    )
    .map(({ path }) => ({
      file: path,
      message: `it is in the first column of no table in ${INDEX}`,
    }));
}
