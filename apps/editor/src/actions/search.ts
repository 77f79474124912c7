/**
 * The items in which every word of the query occurs, best first: those whose name starts with it,
 * then those with words that start so, then the rest, then those that match only by their notes.
 */
export function search<Item>(
  items: readonly Item[],
  query: string,
  nameOf: (item: Item) => string,
  notesOf: (item: Item) => string = () => '',
): readonly Item[] {
  const phrase = query.trim().toLowerCase();
  if (phrase === '') return items;
  const words = phrase.split(/\s+/);
  const ranks: Item[][] = [[], [], [], [], []];
  for (const item of items) {
    const name = nameOf(item).toLowerCase();
    if (name.replace(/…$/, '') === phrase) ranks[0].push(item);
    else if (name.startsWith(phrase)) ranks[1].push(item);
    else if (words.every((word) => name.includes(word))) {
      const parts = name.split(/[^\p{L}\p{N}]+/u);
      const atStarts = words.every((word) => parts.some((part) => part.startsWith(word)));
      ranks[atStarts ? 2 : 3].push(item);
    } else {
      const text = `${name} ${notesOf(item).toLowerCase()}`;
      if (words.every((word) => text.includes(word))) ranks[4].push(item);
    }
  }
  return ranks.flat();
}
