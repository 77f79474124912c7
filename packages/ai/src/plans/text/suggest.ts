import { plainName } from './tokens.js';

/** More names than this are no help in a message. */
const MAX_LISTED = 8;
/** No name is longer, and the distance costs the square of this. */
const MAX_COMPARED = 64;

/** How many letters must be added, dropped, changed or swapped to turn `a` into `b`, up to `limit`. */
export function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) >= limit) return limit;
  let [older, old] = [[0], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    if (Math.min(...row) >= limit) return limit;
    older = old;
    old = row;
  }
  return Math.min(limit, old[b.length]);
}

/** The name that `words` most likely start with. A name's slots, as `{place}`, are not compared. */
export function nearestName(words: readonly string[], names: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  // One letter in three may be wrong.
  let least = 0.34;
  for (const name of names) {
    const fixed = plainName(name.split('{')[0]).slice(0, MAX_COMPARED);
    // One letter off "do" or "if" is any short word.
    if (fixed.length < 3 && !words[0]?.startsWith(fixed[0])) continue;
    const count = fixed.split(' ').length;
    const most = Math.min(count + 1, words.length);
    const size = Math.max(fixed.length, 3) + 1.5;
    for (let taken = Math.max(1, Math.min(count - 1, most)); taken <= most; taken++) {
      const written = words.slice(0, taken).join(' ').slice(0, MAX_COMPARED);
      // The half prefers the longer of two names that both fit.
      const share = (editDistance(written, fixed, least * size) + 0.5) / size;
      if (share < least) [nearest, least] = [name, share];
    }
  }
  return nearest;
}

/** "Did you mean…?", or else `otherwise`, or else some of the names. */
export function suggest(words: readonly string[], names: Iterable<string>, otherwise = ''): string {
  const all = [...names];
  const nearest = nearestName(words, all);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  if (otherwise) return otherwise;
  if (all.length === 0) return 'There is none to choose from.';
  const isRelated = (name: string): number =>
    Number(name.split(' ').some((w) => words.includes(w)));
  const listed = all.sort((a, b) => isRelated(b) - isRelated(a)).slice(0, MAX_LISTED);
  const more = all.length > listed.length ? ` or ${all.length - listed.length} more` : '';
  return `Choose from ${listed.map((name) => `"${name}"`).join(', ')}${more}.`;
}
