import type { Warning } from '@zfx/core';
import type { Brush, LevelDocument, LevelEntity, Patch } from '../document.js';
import { entityOrigin, worldspawn } from '../entities.js';
import { combine } from '../geometry/plane.js';
import { parseFaces, type BrushSyntax } from './parse-brush.js';
import { parsePatch } from './parse-patch.js';
import { Scanner } from './scanner.js';
import { mapText, notAMap } from './text.js';

export interface ReadMapOptions {
  /** The name that errors and warnings give as their place. */
  readonly file?: string;
}

export interface ReadMapResult {
  readonly document: LevelDocument;
  /** About the text. Faults of shape come from `meshLevel` and `describeLevel`. */
  readonly warnings: Warning[];
}

/**
 * Reads a .map of any dialect; they may be mixed.
 * @throws ZfxError with a `map/` code and the line, if the text is cut off or malformed.
 */
export function readMap(source: Uint8Array | string, options: ReadMapOptions = {}): ReadMapResult {
  const { file } = options;
  const text = mapText(source, file);
  const scanner = new Scanner(text, file);
  const document: LevelDocument = { entities: [] };
  if (file !== undefined) document.file = file;

  const { comments } = scanner;
  comments.mark(0);
  parseHeader(scanner, text, document);
  while (scanner.peek() !== '') {
    if (!scanner.accept('{')) {
      const message = `expected "{" to open an entity, but found ${scanner.excerpt()}`;
      throw scanner.error('map/unexpected-token', message);
    }
    document.entities.push(comments.within(scanner.line, () => parseEntity(scanner)));
  }
  comments.mark(Infinity, { atEnd: true });
  comments.attach(document, false);
  if (!worldspawn(document)) {
    scanner.warn('map/no-worldspawn', 'the map has no worldspawn entity', 1);
  }
  return { document, warnings: scanner.warnings };
}

function parseHeader(scanner: Scanner, text: string, document: LevelDocument): void {
  if (scanner.peek() === 'V' && /^Version\s+\d/.test(scanner.ahead(16))) {
    scanner.word();
    scanner.number("the map's version");
  }
  const first = scanner.peek();
  if (first === '') throw scanner.error('map/empty', 'the file holds no entities');
  if (first !== '{') {
    const what = `text that starts with ${scanner.excerpt()} where a map has "{"`;
    throw notAMap(what, scanner.file, scanner.line);
  }
  if (/^\{\s*"[^"\n]*"\s*:/.test(scanner.ahead(256))) {
    throw notAMap("JSON, such as a script's source map", scanner.file, scanner.line);
  }
  const comments = text.slice(0, text.indexOf('{'));
  const game = /^\/\/ Game: (.*)/m.exec(comments)?.[1].trim();
  const format = /^\/\/ Format: (.*)/m.exec(comments)?.[1].trim();
  if (game) document.game = game;
  if (format) document.format = format;
}

function parseEntity(scanner: Scanner): LevelEntity {
  const inside = { what: 'entity', line: scanner.line };
  const entity: LevelEntity = { properties: [], brushes: [], patches: [], line: inside.line };
  const relative: Brush[] = [];
  for (scanner.inside = inside; !scanner.accept('}'); scanner.inside = inside) {
    if (scanner.peek() === '"') entity.properties.push(parseProperty(scanner));
    else if (scanner.accept('{')) {
      // What is left out takes its comments with it.
      scanner.comments.within(scanner.line, () => parsePrimitive(scanner, entity, relative) ?? {});
    } else {
      throw scanner.unexpected(
        `a quoted key, a brush, or "}" to close the entity of line ${inside.line}`,
      );
    }
  }
  scanner.comments.mark(scanner.line, { atEnd: true });
  // Only brushDef3 planes are saved relative to their entity.
  const origin = entityOrigin(entity);
  for (const { points } of relative.flatMap((brush) => brush.faces)) {
    for (let i = 0; i < 3; i++) points[i] = combine(points[i], 1, origin, 1);
  }
  return entity;
}

function parseProperty(scanner: Scanner): [string, string] {
  const { line } = scanner;
  const key = scanner.quoted();
  scanner.comments.mark(line, { key });
  const next = scanner.peek();
  if (next === '') throw scanner.cutOff();
  if (scanner.line !== line || next === '{' || next === '}') {
    throw scanner.error('map/missing-value', `the key "${key.slice(0, 64)}" has no value`, line);
  }
  return [key, scanner.name()];
}

function parsePrimitive(
  scanner: Scanner,
  entity: LevelEntity,
  relative: Brush[],
): Brush | Patch | undefined {
  const { line } = scanner;
  scanner.inside = { what: 'brush', line };
  let shape: Brush | Patch | undefined;
  const skipped = (what: string): void =>
    scanner.warn('map/not-finite', `the ${what} has a NaN or infinite point; it is left out`, line);
  const addBrush = (syntax: BrushSyntax): void => {
    const faces = parseFaces(scanner, syntax);
    if (!faces) return skipped('brush');
    const brush = (shape = { faces, line });
    entity.brushes.push(brush);
    if (syntax === 'brushDef3') relative.push(brush);
  };
  const close = (): typeof shape => {
    scanner.comments.mark(scanner.line, { atEnd: true });
    return shape;
  };

  const next = scanner.peek();
  if (next === '"') {
    const message =
      'a key stands where a face should: ' +
      `the entity of line ${entity.line} probably lacks its closing "}"`;
    throw scanner.error('map/unexpected-token', message);
  }
  if (!/^[a-z]/i.test(next)) {
    addBrush('plain');
    return close();
  }

  const keyword = scanner.word();
  scanner.expect('{', `after "${keyword.slice(0, 64)}"`);
  const kind = keyword.toLowerCase();
  if (kind === 'brushdef') addBrush('brushDef');
  else if (kind === 'brushdef2' || kind === 'brushdef3') addBrush('brushDef3');
  else if (kind === 'patchdef2' || kind === 'patchdef3') {
    scanner.inside = { what: 'patch', line };
    const patch = parsePatch(scanner, kind === 'patchdef3');
    if (patch) entity.patches.push((shape = { ...patch, line }));
    else skipped('patch');
  } else {
    skipBlock(scanner);
    const message = `"${keyword.slice(0, 64)}" is not a known kind of brush; it is left out`;
    scanner.warn('map/unknown-primitive', message, line);
  }
  scanner.expect('}', `to close the ${scanner.inside.what} of line ${line}`);
  return close();
}

function skipBlock(scanner: Scanner): void {
  for (let depth = 1; depth > 0;) {
    if (scanner.peek() === '') throw scanner.cutOff();
    const word = scanner.name();
    if (word === '{') depth++;
    else if (word === '}') depth--;
  }
}
