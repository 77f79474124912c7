/* global document */
import MiniSearch from './minisearch.js';

const MAX_RESULTS = 12;
/** Characters of a section's text that a result shows, and how many of them come before the match. */
const EXCERPT = 120;
const LEAD = 30;

/** `createShadowMap` is found whole, and by "shadow map". */
function termsOf(word) {
  const parts = word.split(/(?<=[a-z])(?=[A-Z])/);
  return (parts.length > 1 ? [word, ...parts] : parts).map((term) => term.toLowerCase());
}

function element(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

function describe({ url, title, place, text }, terms) {
  const match = text.toLowerCase().indexOf(terms[0]);
  const start = match < LEAD ? 0 : text.lastIndexOf(' ', match - LEAD) + 1;
  const link = Object.assign(element('a', ''), { href: new URL(`../${url}`, import.meta.url) });
  link.append(element('b', title), ' ', element('small', place));
  if (text) link.append(element('span', (start ? '…' : '') + text.slice(start, start + EXCERPT)));
  return link;
}

/** Gives a function from a query to the elements that list its results. */
export async function loadSearch() {
  const entries = await (await fetch(new URL('search.json', import.meta.url))).json();
  const index = new MiniSearch({
    fields: ['title', 'place', 'text'],
    processTerm: termsOf,
    searchOptions: {
      boost: { title: 5, place: 1.5 },
      // The manual explains, so it goes before the reference.
      boostDocument: (id) => (entries[id].text ? 1 : 0.5),
      combineWith: 'AND',
      prefix: true,
      processTerm: (word) => word.toLowerCase(),
    },
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  return (query) => {
    const exact = index.search(query);
    const found = exact.length > 0 ? exact : index.search(query, { fuzzy: 0.25 });
    if (found.length === 0) return ['Nothing was found.'];
    return found.slice(0, MAX_RESULTS).map(({ id, terms }) => describe(entries[id], terms));
  };
}
