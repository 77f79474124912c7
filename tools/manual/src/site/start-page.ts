import type { Chapter } from '../contents.js';
import type { Page } from '../pages.js';
import { anchor, capitalize, frame } from './layout.js';
import type { Formatter } from './markdown.js';
import { escapeHtml, pageUrl } from './paths.js';

const URL = 'index.html';
const EXAMPLE = 'packages/renderer/README.md';

/** The pages of the apps that need no server. Each lies in its app's folder. */
export const APP_PAGES = [
  {
    url: 'deathmatch/index.html',
    image: 'deathmatch.jpg',
    title: 'Coldsnap',
    summary: 'A deathmatch against bots, built only from the packages.',
  },
  {
    url: 'editor/index.html',
    image: 'editor.jpg',
    title: 'Level editor',
    summary: 'Draw a room, watch its light bake, and play in it with one key.',
  },
  {
    url: 'viewer/index.html',
    image: 'viewer.jpg',
    title: 'Viewer',
    summary: 'Drop in a map or a model. It stays on your machine.',
  },
  {
    url: 'viewer/samples.html',
    image: 'samples.jpg',
    title: 'Samples',
    summary: 'Each feature at work, beside its source.',
  },
  {
    url: 'three-walk/index.html',
    image: 'three-walk.jpg',
    title: 'ZFX in three.js',
    summary: 'A three.js scene, walked with four of the packages.',
  },
] as const;

/** Its figures, limits and code are taken from the READMEs, so that they are written once. */
export function startPage(
  pages: readonly Page[],
  chapters: readonly Chapter[],
  format: Formatter,
): string {
  const [game, ...others] = APP_PAGES;
  const cards = others.map(
    ({ url, image, title, summary }) =>
      `<a class="card" href="${url}"><img src="docs/images/${image}" alt=""><b>${title}</b><span>${summary}</span></a>`,
  );
  const lists = chapters.map(({ title, entries }) => {
    const links = entries.map(({ title, path }) => anchor(URL, pageUrl(path), capitalize(title)));
    return `<div><b>${escapeHtml(title)}</b>${links.join('')}</div>`;
  });
  const readme = pages.find(({ path }) => path === 'README.md')!;
  const example = pages
    .find(({ path }) => path === EXAMPLE)
    ?.tokens.find(({ type, info }) => type === 'fence' && /^[jt]s$/.test(info));
  if (!example) throw new Error(`${EXAMPLE} has no example for the start page.`);

  return frame(
    URL,
    'ZFX: level-based 3D games in the browser',
    `<main id="content" class="start">
<section class="hero">
<div>
<h1>From a map file to a multiplayer match</h1>
<p>ZFX is a TypeScript engine for level-based 3D games in the browser, on WebGPU and WebGL2. Each of its small packages also works alone.</p>
<p class="buttons"><a class="primary" href="docs/first-game.html">Make a game in 15 minutes</a> <a href="docs/from-three.html">Coming from three.js</a></p>
</div>
<a class="card" href="${game.url}"><img src="docs/images/${game.image}" alt=""><b>Play ${game.title}</b><span>${game.summary}</span></a>
</section>
<section class="cards" aria-label="Apps">${cards.join('\n')}</section>
<section class="pair prose">
<div><h2>A first scene</h2>${format.code(example.content, example.info, URL)}</div>
<div>${['figures', 'limits'].map((id) => format.markdown(readme, URL, section(readme, id))).join('')}</div>
</section>
<section class="prose"><h2>The manual</h2><nav class="lists" aria-label="Manual">${lists.join('\n')}</nav></section>
<footer>${anchor(URL, pageUrl(readme.path), 'About ZFX')} · MIT licence</footer>
</main>`,
  );
}

/** The tokens from a second-level heading up to the next, or none. */
function section({ tokens }: Page, id: string): Page['tokens'] {
  const start = tokens.findIndex((token) => token.attrGet('id') === id);
  const end = tokens.findIndex(
    ({ type, tag }, at) => at > start && type === 'heading_open' && tag === 'h2',
  );
  return start < 0 ? [] : tokens.slice(start, end < 0 ? undefined : end);
}
