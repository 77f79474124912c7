import type { Cutter, Piece } from './pieces.js';

/** `start` is left, or right in a right-to-left paragraph. */
export type TextAlign = 'start' | 'left' | 'center' | 'right';
/** With `auto`, each paragraph's first letter decides. */
export type TextDirection = 'auto' | 'ltr' | 'rtl';

/** @internal A font at the size that it is measured in. */
export interface Metrics {
  readonly ascent: number;
  readonly descent: number;
  widthOf(text: string): number;
}

/** @internal Lengths are in the font's pixels. */
export interface Paragraphing {
  readonly maxWidth: number;
  readonly lineHeight: number;
  readonly align: TextAlign;
  readonly direction: TextDirection;
}

/** @internal What the browser shapes in one go. */
export interface Run {
  readonly text: string;
  /** From its line's left. */
  readonly x: number;
}

/** @internal */
export interface Line {
  readonly runs: readonly Run[];
  readonly rtl: boolean;
  readonly width: number;
  x: number;
  baseline: number;
}

/** @internal Y runs down from the top of the box. */
export interface Layout {
  readonly lines: readonly Line[];
  /** Of the longest line. */
  readonly width: number;
  /** What the lines are aligned in: the width to wrap at, if there is one. */
  readonly boxWidth: number;
  readonly height: number;
}

const NEWLINE = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
/** The blocks of right-to-left scripts, and the marks that turn text that way. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const FIRST_STRONG = /[\p{L}\u200e\u200f]/u;
const SPACES_PER_TAB = 4;
/** A width that was measured, and given back as the limit, must fit despite rounding. */
const SLACK = 1e-4;

function advance(x: number, { text }: Piece, font: Metrics): number {
  if (text !== '\t') return x + font.widthOf(text);
  const stop = font.widthOf(' ') * SPACES_PER_TAB;
  return (Math.floor(x / stop + SLACK) + 1) * stop;
}

/** Cuts a word that no line can hold into parts that fit, between characters. */
function splitWord(piece: Piece, font: Metrics, cutter: Cutter, maxWidth: number): Piece[] {
  const parts: Piece[] = [];
  for (const character of cutter.characters(piece.text)) {
    const last = parts.at(-1);
    if (last && font.widthOf(last.text + character) <= maxWidth) last.text += character;
    else parts.push({ text: character, space: false, startsLine: last ? true : piece.startsLine });
  }
  return parts;
}

function wrap(pieces: Piece[], font: Metrics, cutter: Cutter, maxWidth: number): Piece[][] {
  if (maxWidth === Infinity) return [pieces];
  pieces = pieces.flatMap((piece) =>
    !piece.space && font.widthOf(piece.text) > maxWidth
      ? splitWord(piece, font, cutter, maxWidth)
      : piece,
  );
  const lines: Piece[][] = [];
  for (let start = 0, end; start < pieces.length || lines.length === 0; start = end) {
    let lastBreak = start;
    let x = 0;
    for (end = start; end < pieces.length; end++) {
      if (pieces[end].startsLine) lastBreak = end;
      x = advance(x, pieces[end], font);
      if (x > maxWidth && !pieces[end].space && end > start) break;
    }
    if (end < pieces.length && lastBreak > start) end = lastBreak;
    const line = pieces.slice(start, end);
    // Spaces at a break hang outside the line.
    while (end < pieces.length && line.at(-1)?.space) line.pop();
    lines.push(line);
  }
  return lines;
}

function setLine(pieces: readonly Piece[], font: Metrics, mixed: boolean, rtl: boolean): Line {
  // Only the browser knows the order of words that run both ways, so it gets such a line whole.
  if (mixed) {
    const text = pieces.map((piece) => piece.text).join('');
    return { runs: [{ text, x: 0 }], rtl, width: font.widthOf(text), x: 0, baseline: 0 };
  }
  const runs: Run[] = [];
  let x = 0;
  for (const piece of pieces) {
    if (!piece.space) runs.push({ text: piece.text, x });
    x = advance(x, piece, font);
  }
  return { runs, rtl, width: x, x: 0, baseline: 0 };
}

/** @internal */
export function layOut(text: string, font: Metrics, cutter: Cutter, options: Paragraphing): Layout {
  const { maxWidth, lineHeight, align, direction } = options;
  const lines: Line[] = [];
  let width = 0;
  for (const paragraph of text.split(NEWLINE)) {
    const mixed = direction === 'rtl' || RIGHT_TO_LEFT.test(paragraph);
    const rtl =
      mixed &&
      (direction === 'auto'
        ? RIGHT_TO_LEFT.test(FIRST_STRONG.exec(paragraph)?.[0] ?? '')
        : direction === 'rtl');
    for (const pieces of wrap(cutter.pieces(paragraph), font, cutter, maxWidth + SLACK)) {
      const line = setLine(pieces, font, mixed, rtl);
      line.baseline = (lines.length + 0.5) * lineHeight + (font.ascent - font.descent) / 2;
      width = Math.max(width, line.width);
      lines.push(line);
    }
  }
  const boxWidth = maxWidth === Infinity ? width : maxWidth;
  for (const line of lines) {
    const share =
      align === 'center' ? 0.5 : align === 'right' || (align === 'start' && line.rtl) ? 1 : 0;
    line.x = (boxWidth - line.width) * share;
  }
  return { lines, width, boxWidth, height: lines.length * lineHeight };
}
