/** These commands save a line for each of their first arguments. */
const KEYED_BY_ARGUMENT = new Set(['bind', 'controls']);

/** What a line sets, such as `fov` or `controls jump`. */
function keyOf(line: string): string {
  const [command, first = ''] = line.replaceAll('"', '').trim().toLowerCase().split(/\s+/);
  return KEYED_BY_ARGUMENT.has(command) ? `${command} ${first}` : command;
}

/**
 * Carries the difference between two saves into the stored text. All else in that stays: comments,
 * damaged lines, those of a later program, and what another tab saved meanwhile.
 */
export function applyChanges(stored: string, before: string, after: string): string {
  const [old, now] = [before, after].map((text) => text.trimEnd().split('\n'));
  const added = now.filter((line) => !old.includes(line));
  const changed = new Set([...added, ...old.filter((line) => !now.includes(line))].map(keyOf));
  const [version] = now;
  const kept = stored
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() && !changed.has(keyOf(line)) && keyOf(line) !== keyOf(version));
  return `${[version, ...kept, ...added].join('\n')}\n`;
}
