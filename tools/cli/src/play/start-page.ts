import type { Input } from '../read-input.js';

export type FileKind = Input['kind'];

/** The apps that the command may ship, in the start page's order. */
export const APPS = [
  {
    name: 'deathmatch',
    title: 'Coldsnap',
    summary: 'The deathmatch. Pick an arena, host a match, or join one.',
  },
  {
    name: 'editor',
    title: 'Level editor',
    summary: 'Draw a room, and be playing in it a second later.',
  },
  {
    name: 'viewer',
    title: 'Viewer',
    summary: 'Walk through a sample level, or drop in a map or model of your own.',
  },
  {
    name: 'network-samples',
    title: 'Network samples',
    summary: 'Chat, send files and move around with someone else, or with a second tab.',
  },
  {
    name: 'three-walk',
    title: 'ZFX in three.js',
    summary: 'Walk a three.js scene with only the input, trace and movement packages.',
  },
] as const;

export type App = (typeof APPS)[number];

/** What tells an app to open a path under `/files/`. */
export function openQuery(path: string): string {
  // Terminals end a link at a bracket or a quote, which encodeURIComponent leaves alone.
  const query = new URLSearchParams({ open: path }).toString();
  return query.replaceAll('%2F', '/').replaceAll('+', '%20');
}

const STYLE = `
  :root { color-scheme: dark; background: #14171c; color: #e8eaee; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 34rem; margin: 8vh auto 2rem; padding: 0 1.25rem }
  h1 { margin: 0; font-size: 2.75rem; letter-spacing: .06em }
  p, span { color: #a3abb8 }
  p { margin: 0 0 2rem }
  a { display: block; margin: .75rem 0; padding: 1rem 1.25rem; border: 1px solid #323945;
    border-radius: .5rem; background: #1c2027; color: inherit; text-decoration: none;
    overflow-wrap: anywhere }
  a:first-child { border-color: #f0a23c; background: #f0a23c; color: #14171c }
  a:first-child span { color: inherit }
  a:hover, a:focus-visible { border-color: #f0a23c; outline: 1px solid #f0a23c }
  strong { display: block; font-size: 1.15rem }`;

type Card = [href: string, title: string, summary: string];

function fileCards(path: string, kind: FileKind): Card[] {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const viewer = `/viewer/?${openQuery(path)}`;
  if (kind === 'model') return [[viewer, `Open ${name}`, 'Look at this model in the viewer.']];
  const cards: Card[] = [
    ['/deathmatch/?play', `Play on ${name}`, 'A match against bots, on this level.'],
    [viewer, `Open ${name}`, 'Walk through this level in the viewer.'],
  ];
  const editor = `/editor/?${openQuery(path)}`;
  if (kind === 'level') cards.push([editor, `Edit ${name}`, 'Change it in the level editor.']);
  return cards;
}

/** Offers the opened file or else a match, and then each app. */
export function startPage(apps: readonly App[], opened?: { path: string; kind: FileKind }): string {
  const first: Card[] = opened
    ? fileCards(opened.path, opened.kind)
    : [['/deathmatch/?play', 'Play now', 'A match of Coldsnap against bots.']];
  const rest = apps.map(({ name, title, summary }): Card => {
    const isOffered = first.some(([href]) => href.startsWith(`/${name}/?open=`));
    return [`/${name}/${isOffered ? '?open=' : ''}`, title, summary];
  });
  const isShipped = ([href]: Card): boolean =>
    apps.some(({ name }) => href.startsWith(`/${name}/`));
  const cards = [...first.filter(isShipped), ...rest].map(card);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ZFX</title>
<link rel="icon" href="data:,">
<style>${STYLE}
</style>
<body data-state="ready">
<main>
<h1>ZFX</h1>
<p>A TypeScript engine for level-based 3D games in the browser.</p>
<nav>
${cards.join('\n')}
</nav>
</main>
<script>
  const backend = new URLSearchParams(location.search).get('backend');
  for (const link of backend ? document.links : []) {
    link.search += (link.search ? '&' : '') + new URLSearchParams({ backend });
  }
</script>
`;
}

function card(parts: Card): string {
  const [link, heading, text] = parts.map(escapeHtml);
  return `<a href="${link}"><strong>${heading}</strong> <span>${text}</span></a>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
