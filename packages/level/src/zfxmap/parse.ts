import { decodeText, ZfxError, type Warning } from '@zfx/core';
import type { LevelDocument, LevelEntity, MapPoint, Portal, Sector } from '../document.js';
import { worldspawn } from '../entities.js';
import type { ReadMapResult, ReadMapOptions } from '../map/parse.js';
import { FIRST_VERSION, MAX_SIZE, SIGNATURE, VERSION, VERSION_WITH_TEXTURES } from './format.js';
import { endLine, notInBlock, readBlock, readCorners, readOptions, readThing } from './grammar.js';
import { Lexer } from './lexer.js';
import { parseBrush, parseMesh, parsePatch, parsePolygon, sector } from './parse-shapes.js';
import { parseTexture } from './parse-texture.js';

const SECTOR_OPTIONS = {
  ambient: (lexer: Lexer): Sector['ambient'] => {
    const what = 'the ambient light';
    return [lexer.number(what), lexer.number(what), lexer.number(what)];
  },
};
const PORTAL_OPTIONS = {
  sector,
  mirror: () => true,
  targets: (lexer: Lexer) => lexer.group('the targets'),
  order: (lexer: Lexer): Portal['order'] => {
    const order = lexer.peekWord();
    if (order !== 'cycle' && order !== 'shuffle') throw lexer.unexpected('"cycle" or "shuffle"');
    lexer.skipWord();
    return order;
  },
};

/**
 * Reads a `.zfxmap` file. A shape that is not valid stays in the document, to be mended.
 * @throws ZfxError with a `zfxmap/` code and the line, if the text is cut off, malformed or newer.
 */
export function readLevelDocument(
  source: Uint8Array | string,
  { file }: ReadMapOptions = {},
): ReadMapResult {
  if (source.length > MAX_SIZE) {
    throw new ZfxError('zfxmap/too-large', 'the file is larger than the limit of 256 MB', { file });
  }
  const lexer = new Lexer(decodeText(source).trimEnd(), file);
  const keywords = ['game', 'format', 'sector', 'portal', 'entity'];
  lexer.version = parseHeader(lexer);
  if (lexer.version >= VERSION_WITH_TEXTURES) keywords.push('texture');
  const document: LevelDocument = file === undefined ? { entities: [] } : { entities: [], file };
  for (lexer.nextLine(); lexer.peekWord() !== 'end'; lexer.nextLine()) {
    parseStatement(lexer, document, keywords);
    endLine(lexer);
  }
  lexer.comments.mark(lexer.line, { atEnd: true });
  lexer.skipWord();
  if (lexer.nextLine() !== '')
    throw lexer.unexpected('nothing after "end", which must be the last line');
  lexer.comments.attach(document);

  const warnings: Warning[] = [];
  if (!worldspawn(document)) {
    const message = 'the level has no worldspawn entity';
    warnings.push({ code: 'map/no-worldspawn', message, file, line: 1 });
  }
  return { document, warnings };
}

/** @returns The version. */
function parseHeader(lexer: Lexer): number {
  const first = lexer.nextLine();
  if (first === '') throw lexer.error('empty', 'the file is empty');
  if (lexer.peekWord() !== SIGNATURE) {
    const advice = first === '{' ? '; if this is a Quake .map, convert it' : '';
    throw lexer.unexpected(
      `"${SIGNATURE} ${FIRST_VERSION}" to start a level document`,
      'not-a-document',
      advice,
    );
  }
  lexer.comments.mark(lexer.line);
  lexer.skipWord();
  const version = lexer.number('the version');
  if (!Number.isInteger(version) || version < FIRST_VERSION || version > VERSION) {
    const advice = version > VERSION ? 'update @zfx/level to read it' : 'there is no such version';
    throw lexer.error('unsupported-version', `the file has version ${version}; ${advice}`);
  }
  endLine(lexer);
  return version;
}

function parseStatement(lexer: Lexer, document: LevelDocument, keywords: string[]): void {
  const keyword = lexer.peekWord();
  if (!keywords.includes(keyword)) {
    throw lexer.unexpected(`${keywords.join(', ')} or end`, keyword ? 'unknown-word' : undefined);
  }
  lexer.skipWord();
  if (keyword === 'game' || keyword === 'format') {
    if (keyword in document) throw lexer.error('repeated', `the file has "${keyword}" twice`);
    document[keyword] = lexer.text(`the ${keyword}`);
    lexer.comments.mark(lexer.line, { key: keyword });
  } else if (keyword === 'sector') (document.sectors ??= []).push(readThing(lexer, parseSector));
  else if (keyword === 'portal') (document.portals ??= []).push(readThing(lexer, parsePortal));
  else if (keyword === 'texture') (document.textures ??= []).push(readThing(lexer, parseTexture));
  else document.entities.push(readThing(lexer, parseEntity));
}

function parseSector(lexer: Lexer): Sector {
  return { name: sector(lexer), ...readOptions(lexer, 'sector', SECTOR_OPTIONS), line: lexer.line };
}

function parsePortal(lexer: Lexer): Portal {
  const { line } = lexer;
  const id = lexer.number("the portal's id");
  const options = readOptions(lexer, 'portal', PORTAL_OPTIONS);
  return { id, corners: readCorners<MapPoint>(lexer, 'portal', line, 3), ...options, line };
}

function parseEntity(lexer: Lexer): LevelEntity {
  const { line } = lexer;
  const options = readOptions(lexer, 'entity', { sector });
  const entity: LevelEntity = { properties: [], brushes: [], patches: [], ...options, line };
  readBlock(lexer, 'entity', line, () => {
    if (lexer.peek() === '"') {
      const key = lexer.text('a key');
      entity.properties.push([key, lexer.text("the key's value")]);
      lexer.comments.mark(lexer.line, { key });
      return;
    }
    const keyword = lexer.peekWord();
    if (!['brush', 'patch', 'polygon', 'mesh'].includes(keyword)) {
      throw notInBlock(lexer, 'a quoted key, brush, patch, polygon, mesh');
    }
    lexer.skipWord();
    if (keyword === 'brush') entity.brushes.push(readThing(lexer, parseBrush));
    else if (keyword === 'patch') entity.patches.push(readThing(lexer, parsePatch));
    else if (keyword === 'polygon') (entity.polygons ??= []).push(readThing(lexer, parsePolygon));
    else (entity.meshes ??= []).push(readThing(lexer, parseMesh));
  });
  return entity;
}
