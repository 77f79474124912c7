import { messageOf, type TextSource } from '@zfx/core';
import { Mistake, type Problems } from '../problems.js';
import { Cursor, type Name } from './cursor.js';
import { readOutline, type Line } from './lines.js';

/** Gives the text of a file such as `guard-duties.plan`, or nothing if there is none. */
export type ReadLibrary = (fileName: string) => TextSource | undefined;

const MAX_LIBRARIES = 16;
const EXAMPLE = 'Write it as in "use guard duties", for the file guard-duties.plan.';

/**
 * Replaces each `use` line with the lines of its library, which come before those that use them.
 * A library is taken once, however many use it.
 */
export function withLibraries(
  own: readonly Line[],
  read: ReadLibrary | undefined,
  problems: Problems,
): Line[] {
  const taken = new Set<string>();
  const open = (name: Name): Line[] => {
    // A name is made of words, so it cannot lead to another folder.
    const fileName = `${name.name.replaceAll(' ', '-')}.plan`;
    if (taken.has(fileName)) return [];
    if (taken.add(fileName).size > MAX_LIBRARIES) {
      const message = `a plan can use at most ${MAX_LIBRARIES} libraries`;
      throw new Mistake(name, 'too-large', message, 'Join some of them.');
    }
    const lines = readOutline(sourceOf(name, fileName, read), problems, fileName) ?? [];
    // What it is for and where it starts are for the plan itself to say.
    return expand(lines.filter((line) => !opensWith(line, 'for') && !opensWith(line, 'start')));
  };
  const expand = (lines: readonly Line[]): Line[] => {
    const shared = lines.flatMap((line) =>
      opensWith(line, 'use') ? (problems.attempt(() => open(nameOf(line))) ?? []) : [],
    );
    const replaced = new Set(lines.map(settingOf).filter(Boolean));
    return [
      ...shared.filter((line) => !replaced.has(settingOf(line))),
      ...lines.filter((line) => !opensWith(line, 'use')),
    ];
  };
  return expand(own);
}

function opensWith({ tokens }: Line, word: string): boolean {
  return new Cursor(tokens).take(word);
}

function settingOf({ tokens }: Line): string {
  const at = new Cursor(tokens);
  return at.take('setting') ? at.words(['is', 'as']).join(' ') : '';
}

function nameOf({ tokens, children }: Line): Name {
  const at = new Cursor(tokens);
  at.take('use');
  const name = at.takeName(EXAMPLE);
  at.end(EXAMPLE);
  if (children.length > 0) new Cursor(children[0].tokens).end('Give each library its own line.');
  return name;
}

function sourceOf(name: Name, fileName: string, read: ReadLibrary | undefined): TextSource {
  let fault = `there is no library ${fileName}`;
  try {
    const source = read?.(fileName);
    if (source !== undefined) return source;
  } catch (error) {
    fault = `${fileName} cannot be read: ${messageOf(error)}`;
  }
  const suggestion = read
    ? 'Save it as plain text in the same folder as the plan.'
    : 'This game gives its plans no libraries, so copy the lines here.';
  throw new Mistake(name, 'no-library', fault, suggestion);
}
