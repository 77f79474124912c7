import { ZfxError, type Warning } from '@zfx/core';
import type { Commented } from '../comments.js';
import type { Brush, BrushFace, LevelDocument, Patch, SurfaceFlags } from '../document.js';
import { CommentWriter, type Spot } from '../zfxmap/comments.js';
import { mapLosses } from './losses.js';
import { inOneDialect } from './one-dialect.js';
import { QuotedText } from './quoted-text.js';

/** What can stand without quotes: no space, and nothing that starts a comment or an axis. */
const BARE_NAME = /^(?!\/[/*]|\[$)[^\s"\p{Cc}]+$/u;

export interface WriteMapOptions {
  /** With this, polygons, meshes, sectors, portals and images are left out and reported. */
  readonly onWarning?: (warning: Warning) => void;
  /** Where standard and Valve 220 faces are mixed, which few tools read, writes all as Valve's. */
  readonly oneDialect?: boolean;
}

/**
 * Writes a document as .map text, each face in its own dialect. Numbers keep every bit, so
 * `readMap` gives the same document back, but for line numbers, and comments that stood beside a line.
 * @throws ZfxError `map/unwritable`, for what the format cannot hold.
 */
export function writeMap(
  source: LevelDocument,
  { onWarning, oneDialect }: WriteMapOptions = {},
): string {
  const document = oneDialect ? inOneDialect(source) : source;
  if (document.entities.length === 0) throw unwritable('it has no entities');
  const losses = mapLosses(document);
  if (losses.length > 0 && !onWarning) {
    const all = losses.map(({ what }) => what).join(', ');
    throw unwritable(`it would lose ${all}; save it as a .zfxmap`, losses[0].line);
  }
  const lines: string[] = [];
  if (document.game) lines.push(`// Game: ${document.game.replace(/[\r\n]/g, ' ')}`);
  if (document.format) lines.push(`// Format: ${document.format.replace(/[\r\n]/g, ' ')}`);
  for (const line of commentLines(document, false)) lines.push(line);
  document.entities.forEach((entity, index) => {
    const commented = commenter(entity);
    lines.push(`// entity ${index}`, commented('{', {}));
    for (const pair of entity.properties) lines.push(commented(quotedLine(pair), { key: pair[0] }));
    let count = 0;
    for (const brush of entity.brushes) lines.push(`// brush ${count++}`, brushText(brush));
    for (const patch of entity.patches) lines.push(`// brush ${count++}`, patchText(patch));
    lines.push(commented('}', { atEnd: true }));
  });
  for (const line of commentLines(document, true)) lines.push(line);
  for (const { code, message, file, line } of losses) onWarning?.({ code, message, file, line });
  return `${lines.join('\n')}\n`;
}

/**
 * Gives a function that puts a thing's comments above its lines. Beside one, a quote or `TX1` in
 * them would change how it is read.
 */
function commenter({ comments }: Commented): (text: string, spot: Spot) => string {
  if (!comments) return (text) => text;
  const writer = new CommentWriter(comments.map((comment) => ({ ...comment, place: undefined })));
  return (text, spot) => writer.around(text, spot, spot.atEnd ?? false).join('\n');
}

/** Those at a thing's end, or all its others. */
function commentLines({ comments = [] }: Commented, atEnd?: boolean): string[] {
  return comments
    .filter((comment) => atEnd === undefined || (comment.atEnd ?? false) === atEnd)
    .flatMap(({ text }) => text.split(/\r\n?|\n/).map((line) => `//${line}`));
}

function block(thing: Commented, body: readonly string[]): string {
  return [...commentLines(thing, false), '{', ...body, ...commentLines(thing, true), '}'].join(
    '\n',
  );
}

function brushText(brush: Brush): string {
  const { faces, line } = brush;
  // They are told from flags only by how many there are.
  const fits = ({ flags, extra = [] }: BrushFace): boolean =>
    extra.length === 0 || extra.length === (flags ? 3 : 1);
  if (!faces.every(fits)) throw unwritable('a face has extra numbers that no game has', line);
  const matrices = faces.filter((face) => face.projection.type === 'matrix').length;
  const body = faces.flatMap((face) => [...commentLines(face), faceText(face)]);
  if (matrices === 0) return block(brush, body);
  if (matrices === faces.length) return block(brush, ['brushDef', '{', ...body, '}']);
  throw unwritable('a brush mixes matrix projections with others', line);
}

function faceText({ points, texture, projection, flags, extra }: BrushFace): string {
  const parts = points.map(group);
  if (projection.type === 'matrix') {
    parts.push(`( ${projection.rows.map(group).join(' ')} )`, nameText(texture));
  } else {
    const { offset, rotation, scale } = projection;
    parts.push(nameText(texture));
    if (projection.type === 'standard') parts.push(numbers(offset));
    else parts.push(...projection.axes.map((axis, i) => `[ ${numbers([...axis, offset[i]])} ]`));
    parts.push(numbers([rotation, ...scale]));
  }
  if (flags) parts.push(numbers(flagNumbers(flags)));
  if (extra?.length) parts.push(numbers(extra));
  return parts.join(' ');
}

function patchText(patch: Patch): string {
  const { texture, rows, flags, subdivisions, line } = patch;
  if (rows.some((row) => row.length !== rows[0].length)) {
    throw unwritable("a patch's rows differ in length", line);
  }
  return block(patch, [
    subdivisions ? 'patchDef3' : 'patchDef2',
    '{',
    nameText(texture),
    group([rows.length, rows[0]?.length ?? 0, ...(subdivisions ?? []), ...flagNumbers(flags)]),
    '(',
    ...rows.map((row) => `( ${row.map(group).join(' ')} )`),
    ')',
    '}',
  ]);
}

function flagNumbers({ contents, surface, value }: SurfaceFlags): number[] {
  return [contents, surface, value];
}

function group(values: readonly number[]): string {
  return `( ${numbers(values)} )`;
}

function numbers(values: readonly number[]): string {
  if (!values.every(Number.isFinite)) throw unwritable('a number is NaN or infinite');
  return values.join(' ');
}

function nameText(name: string): string {
  return BARE_NAME.test(name) ? name : quotedLine([name], ' 0');
}

/**
 * The format's quoting is ambiguous, so doubtful text is read back before it is trusted.
 * @param after Stands for what will follow on the line.
 */
function quotedLine(texts: readonly string[], after = ''): string {
  const line = texts.map((text) => `"${text.replaceAll('"', '\\"')}"`).join(' ');
  if (!texts.some((text) => /["\\\r\n\0]/.test(text))) return line;
  const reader = new QuotedText(line + after);
  let at = 0;
  for (const text of texts) {
    const found = reader.read(at);
    if (typeof found === 'string' || found.value !== text || /[\r\0]/.test(text)) {
      throw unwritable(`the text ${JSON.stringify(text)} would not read back the same`);
    }
    at = found.end + 1;
  }
  return line;
}

function unwritable(cause: string, line?: number): ZfxError {
  return new ZfxError('map/unwritable', `cannot be saved as a .map: ${cause}`, { line });
}
