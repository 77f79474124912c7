import type { Chapter } from '../contents.js';
import type { Heading } from '../pages.js';
import { escapeHtml, linkTo, pageUrl } from './paths.js';

const TOP_LINKS = [
  ['Manual', 'docs/index.html'],
  ['API', 'api/index.html'],
  ['Samples', 'viewer/samples.html'],
  ['Editor', 'editor/index.html'],
  ['Play', 'deathmatch/index.html'],
];

export function anchor(from: string, to: string, text: string, attributes = ''): string {
  return `<a href="${linkTo(from, to)}"${attributes}>${escapeHtml(text)}</a>`;
}

/** Leaves a name such as glTF as it is. */
export function capitalize(text: string): string {
  return text.replace(/^[a-z](?=[a-z]*\b)/, (letter) => letter.toUpperCase());
}

/** What every page has: its head, and the bar with the search. */
export function frame(url: string, title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="${linkTo(url, 'assets/icon.svg')}">
<link rel="stylesheet" href="${linkTo(url, 'assets/site.css')}">
<script type="module" src="${linkTo(url, 'assets/site.js')}"></script>
<body data-state="loading">
<a class="skip" href="#content">Skip to the content</a>
<header class="bar">
<a class="brand" href="${linkTo(url, 'index.html')}"><img src="${linkTo(url, 'assets/icon.svg')}" alt="">ZFX</a>
<div class="search" role="search">
<input type="search" placeholder="Search (press /)" aria-label="Search the manual" autocomplete="off" spellcheck="false">
<div class="results" aria-live="polite" hidden></div>
</div>
<nav aria-label="Site">${TOP_LINKS.map(([text, to]) => anchor(url, to, text)).join('')}</nav>
</header>
${body}
`;
}

export interface Article {
  readonly url: string;
  readonly title: string;
  readonly html: string;
  readonly headings?: readonly Heading[];
}

/** A page of the manual, between the list of chapters and its own outline. */
export function articlePage(article: Article, chapters: readonly Chapter[]): string {
  const { url, title, html, headings = [] } = article;
  const outline = headings
    .filter(({ depth }) => depth === 2 || depth === 3)
    .map(
      ({ depth, id, text }) => `<a class="depth-${depth}" href="#${id}">${escapeHtml(text)}</a>`,
    );
  return frame(
    url,
    `${title} · ZFX`,
    `<div class="manual">
<button class="menu" type="button" aria-expanded="false">Contents</button>
<nav class="chapters" aria-label="Manual">${chapters.map((chapter) => chapterLinks(url, chapter)).join('\n')}</nav>
<main id="content" class="prose">${html}${neighbours(url, chapters)}</main>
<nav class="outline" aria-label="On this page">${outline.length > 1 ? `<b>On this page</b>${outline.join('')}` : ''}</nav>
</div>`,
  );
}

function chapterLinks(url: string, { title, entries }: Chapter): string {
  const isHere = (path: string): boolean => pageUrl(path) === url;
  const links = entries.map(({ title, path }) =>
    anchor(url, pageUrl(path), capitalize(title), isHere(path) ? ' aria-current="page"' : ''),
  );
  const open = entries.some(({ path }) => isHere(path)) ? ' open' : '';
  return `<details${open}><summary>${escapeHtml(title)}</summary>${links.join('')}</details>`;
}

function neighbours(url: string, chapters: readonly Chapter[]): string {
  const order = chapters.flatMap(({ entries }) => entries);
  const at = order.findIndex(({ path }) => pageUrl(path) === url);
  if (at < 0) return '';
  const link = (entry: Chapter['entries'][number] | undefined, rel: string): string =>
    entry ? anchor(url, pageUrl(entry.path), capitalize(entry.title), ` rel="${rel}"`) : '';
  return `<footer>${link(order[at - 1], 'prev')}${link(order[at + 1], 'next')}</footer>`;
}
