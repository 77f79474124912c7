// The two shapes that every statement is made of: named options, and a block of lines.
import type { Lexer } from './lexer.js';

type OptionReaders = Readonly<Record<string, (lexer: Lexer) => unknown>>;
type Options<Readers extends OptionReaders> = {
  -readonly [Name in keyof Readers]?: ReturnType<Readers[Name]>;
};

/** Reads the options that follow on this line, in any order. Those that are absent have no key. */
export function readOptions<Readers extends OptionReaders>(
  lexer: Lexer,
  what: string,
  readers: Readers,
): Options<Readers> {
  const options: Record<string, unknown> = {};
  for (let name; (name = lexer.peekWord()) !== '';) {
    if (!Object.hasOwn(readers, name)) {
      throw lexer.unexpected(
        `an option of the ${what} (${Object.keys(readers).join(', ')})`,
        'unknown-word',
      );
    }
    if (name in options) throw lexer.error('repeated', `the ${what} has "${name}" twice`);
    lexer.skipWord();
    options[name] = readers[name](lexer);
  }
  return options as Options<Readers>;
}

/** Calls `readLine` for each line between the braces of the statement that started on `line`. */
export function readBlock(lexer: Lexer, what: string, line: number, readLine: () => void): void {
  const outer = lexer.block;
  lexer.block = { what, line };
  lexer.nextLine();
  if (!lexer.accept('{')) throw lexer.unexpected(`"{" to open the ${what} of line ${line}`);
  while (lexer.nextLine() !== '}') {
    readLine();
    endLine(lexer);
  }
  lexer.comments.mark(lexer.line, { atEnd: true });
  lexer.accept('}');
  lexer.block = outer;
}

/** Reads a thing that can have comments. */
export function readThing<Thing extends object>(
  lexer: Lexer,
  read: (lexer: Lexer) => Thing,
): Thing {
  return lexer.comments.within(lexer.line, () => read(lexer));
}

export function endLine(lexer: Lexer): void {
  const next = lexer.peek();
  if (next !== '\n' && next !== '}' && next !== '') throw lexer.unexpected('the end of the line');
}

/** The error for a line that does not belong in the open block, which is often left unclosed. */
export function notInBlock(lexer: Lexer, expected: string): Error {
  return lexer.unexpected(
    `${expected}, or "}" to close the ${lexer.block?.what} of line ${lexer.block?.line}`,
  );
}

/** Reads the points that follow on this line, of `size` numbers each. */
export function readPoints<Point extends number[]>(
  lexer: Lexer,
  what: string,
  size: Point['length'],
  out: Point[],
): Point[] {
  while (lexer.peek() === '(') out.push(lexer.group(what, size) as Point);
  return out;
}

/** Reads a block of corners, any number to a line. */
export function readCorners<Point extends number[]>(
  lexer: Lexer,
  what: string,
  line: number,
  size: Point['length'],
): Point[] {
  const corners: Point[] = [];
  readBlock(lexer, what, line, () => {
    if (lexer.peek() !== '(') throw notInBlock(lexer, 'a corner');
    lexer.comments.mark(lexer.line, { index: corners.length });
    readPoints(lexer, `a ${what}'s corner`, size, corners);
  });
  return corners;
}
