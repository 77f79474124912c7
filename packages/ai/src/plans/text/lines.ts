import { decodeText, type TextSource } from '@zfx/core';
import type { Problems } from '../problems.js';
import { tokenize, type Token } from './tokens.js';

/** A line, with those that are indented under it or follow its colon. It has at least one token. */
export interface Line {
  readonly tokens: readonly Token[];
  readonly children: Line[];
}

export const MAX_PLAN_BYTES = 256 * 1024;
const VERSION = 1;
const TAB_WIDTH = 4;
const MAX_DEPTH = 16;
/** After these, `then` does the work of a colon. */
const OPENERS = ['if', 'unless', 'otherwise', 'when', 'on', 'after', 'every', 'score', 'chance'];
export const FILE_START = { line: 1, column: 1, length: 1 };

/** The outermost lines, or nothing if this is no plan that can be read. */
export function readOutline(
  source: TextSource,
  problems: Problems,
  library?: string,
): Line[] | undefined {
  const start = { ...FILE_START, library };
  if ((typeof source === 'string' ? source.length : source.byteLength) > MAX_PLAN_BYTES) {
    problems.error(start, 'too-large', 'a plan can be at most 256 kB', 'Split it up.');
    return undefined;
  }
  const text = decodeText(source);
  if (text.includes('\0') || text.startsWith('{\\rtf')) {
    problems.error(start, 'not-text', 'this is not plain text', 'Save the plan as plain text.');
    return undefined;
  }
  const tabs = text.includes('\t') ? ` A tab counts as ${TAB_WIDTH} spaces.` : '';
  const open = [{ indent: -1, inner: -1, lines: [] as Line[] }];
  for (const [index, content] of text.split('\n').entries()) {
    const tokens = tokenize(content, index + 1, library, problems);
    if (tokens.length === 0) continue;
    if (tokens[0].kind === 'word' && tokens[0].text === 'zfx-plan') {
      if (tokens.length === 2 && Number(tokens[1].text) === VERSION) continue;
      const message = `this program reads only version ${VERSION} of the language`;
      const isNewer = Number(tokens.at(1)?.text) > VERSION;
      const suggestion = isNewer ? 'Update the program.' : `Write "zfx-plan ${VERSION}".`;
      problems.error(tokens[1] ?? tokens[0], 'unsupported-version', message, suggestion);
      return undefined;
    }
    const indent = indentOf(content);
    while (indent <= open[open.length - 1].indent) open.pop();
    const parent = open[open.length - 1];
    if (parent.inner < 0) parent.inner = indent;
    if (indent !== parent.inner) {
      const suggestion = `Line it up with the lines that it belongs with.${tabs}`;
      problems.error(tokens[0], 'indentation', 'this line is indented unevenly', suggestion);
    }
    if (open.length > MAX_DEPTH) {
      const message = `lines can be nested at most ${MAX_DEPTH} deep`;
      problems.error(tokens[0], 'too-deep', message, 'Move the inner ones to a routine.');
      continue;
    }
    open.push({ indent, inner: -1, lines: addParts(parent.lines, tokens) });
  }
  return open[0].lines;
}

function indentOf(content: string): number {
  let indent = 0;
  for (const space of /^\s*/.exec(content)?.[0] ?? '')
    indent += space === '\t' ? TAB_WIDTH - (indent % TAB_WIDTH) : 1;
  return indent;
}

/**
 * Splits `when hurt: shout, then become flee` into a line with two children.
 * @returns Where lines that are indented under this one go.
 */
function addParts(siblings: Line[], tokens: readonly Token[]): Line[] {
  let [lines, under] = [siblings, siblings];
  let part: Token[] = [];
  const finish = (opens: boolean): void => {
    if (part.length === 0) return;
    const line: Line = { tokens: part, children: [] };
    lines.push(line);
    if (opens || lines === siblings) under = line.children;
    if (opens) lines = line.children;
    part = [];
  };
  for (const token of tokens) {
    if (token.kind === 'symbol' && token.text === ':') finish(true);
    else if (token.kind === 'word' && token.text === 'then') {
      if (part.at(-1)?.kind === 'symbol' && part.at(-1)?.text === ',') part.pop();
      finish(OPENERS.includes(part[0]?.text));
    } else part.push(token);
  }
  finish(false);
  return under;
}
