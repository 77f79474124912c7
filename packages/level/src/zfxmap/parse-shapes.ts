// Each function starts after its statement's keyword.
import type {
  Brush,
  BrushFace,
  FreePolygon,
  MapPoint,
  Patch,
  PatchPoint,
  PolygonMesh,
  SurfaceFlags,
  TextureProjection,
} from '../document.js';
import { VERSION_WITH_BRUSH_SECTORS } from './format.js';
import {
  notInBlock,
  readBlock,
  readCorners,
  readOptions,
  readPoints,
  readThing,
} from './grammar.js';
import type { Lexer } from './lexer.js';

const point = (lexer: Lexer, what: string): MapPoint => lexer.group(what, 3) as MapPoint;
const twoPoints = (lexer: Lexer, what: string): [MapPoint, MapPoint] => [
  point(lexer, what),
  point(lexer, what),
];
const pair = (lexer: Lexer, what: string): [number, number] => [
  lexer.number(what),
  lexer.number(what),
];

export const sector = (lexer: Lexer): string => lexer.text("a sector's name");

function brushSector(lexer: Lexer): string {
  if (lexer.version >= VERSION_WITH_BRUSH_SECTORS) return sector(lexer);
  const advice = `start the file with "zfxmap ${VERSION_WITH_BRUSH_SECTORS}"`;
  throw lexer.error('unknown-word', `a brush or patch has no "sector" in this version; ${advice}`);
}

function flags(lexer: Lexer): SurfaceFlags {
  const what = 'the flags';
  return { contents: lexer.number(what), surface: lexer.number(what), value: lexer.number(what) };
}

const FACE_OPTIONS = {
  axes: (lexer: Lexer) => twoPoints(lexer, 'a texture axis'),
  matrix: (lexer: Lexer) => twoPoints(lexer, 'a row of the matrix'),
  offset: (lexer: Lexer) => pair(lexer, 'the offset'),
  rotation: (lexer: Lexer) => lexer.number('the rotation'),
  scale: (lexer: Lexer) => pair(lexer, 'the scale'),
  flags,
  extra: (lexer: Lexer) => lexer.group('the extra numbers'),
};
const BRUSH_OPTIONS = { sector: brushSector };
const PATCH_OPTIONS = {
  flags,
  subdivisions: (lexer: Lexer) => pair(lexer, 'the subdivisions'),
  sector: brushSector,
};
const MESH_OPTIONS = { smoothing: (lexer: Lexer) => lexer.number('the smoothing'), sector };

export function parseBrush(lexer: Lexer): Brush {
  const { line } = lexer;
  const brush = { faces: [] as BrushFace[], ...readOptions(lexer, 'brush', BRUSH_OPTIONS), line };
  readBlock(lexer, 'brush', line, () => {
    if (lexer.peek() !== '(') throw notInBlock(lexer, 'a face');
    brush.faces.push(readThing(lexer, parseFace));
  });
  return brush;
}

function parseFace(lexer: Lexer): BrushFace {
  const what = 'a plane point';
  const points: BrushFace['points'] = [point(lexer, what), point(lexer, what), point(lexer, what)];
  const texture = lexer.text("the face's texture");
  const options = readOptions(lexer, 'face', FACE_OPTIONS);
  const { axes, matrix, offset = [0, 0], rotation = 0, scale = [1, 1] } = options;
  let projection: TextureProjection;
  if (matrix) {
    const other = ['axes', 'offset', 'rotation', 'scale'].find((name) => name in options);
    if (other) throw lexer.error('bad-face', `a face with a matrix cannot have "${other}" too`);
    projection = { type: 'matrix', rows: matrix };
  } else if (axes) projection = { type: 'valve', axes, offset, rotation, scale };
  else projection = { type: 'standard', offset, rotation, scale };

  const face: BrushFace = { points, texture, projection };
  if (options.flags) face.flags = options.flags;
  if (options.extra) face.extra = options.extra;
  return face;
}

export function parsePatch(lexer: Lexer): Patch {
  const { line } = lexer;
  const texture = lexer.text("the patch's texture");
  const options = readOptions(lexer, 'patch', PATCH_OPTIONS);
  const rows: PatchPoint[][] = [];
  readBlock(lexer, 'patch', line, () => {
    if (lexer.peekWord() !== 'row') throw notInBlock(lexer, '"row"');
    lexer.skipWord();
    lexer.comments.mark(lexer.line, { index: rows.length });
    rows.push(readPoints<PatchPoint>(lexer, "a patch's point", 5, []));
  });
  return { texture, rows, flags: { contents: 0, surface: 0, value: 0 }, ...options, line };
}

export function parsePolygon(lexer: Lexer): FreePolygon {
  const { line } = lexer;
  const texture = lexer.text("the polygon's texture");
  const options = readOptions(lexer, 'polygon', { sector });
  return { texture, corners: readCorners<PatchPoint>(lexer, 'polygon', line, 5), ...options, line };
}

export function parseMesh(lexer: Lexer): PolygonMesh {
  const { line } = lexer;
  const name = lexer.text("the mesh's name");
  const options = readOptions(lexer, 'mesh', MESH_OPTIONS);
  const polygons: FreePolygon[] = [];
  readBlock(lexer, 'mesh', line, () => {
    if (lexer.peekWord() !== 'polygon') throw notInBlock(lexer, '"polygon"');
    lexer.skipWord();
    polygons.push(readThing(lexer, parsePolygon));
  });
  return { name, polygons, ...options, line };
}
