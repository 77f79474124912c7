import type { BrushFace, MapPoint, MatrixProjection, TextureProjection } from '../document.js';
import { combine, dot, planeAxes } from '../geometry/plane.js';
import type { Scanner } from './scanner.js';

/** `plain` has no keyword. `brushDef3` gives each plane as an equation. */
export type BrushSyntax = 'plain' | 'brushDef' | 'brushDef3';

/** How many numbers may follow the projection: none, Hexen 2's, Quake 2's, Daikatana's. */
const TRAILING_COUNTS = [0, 1, 3, 6];

/** QuArK puts a face's plane points this many texels apart. */
const QUARK_TEXELS = 128;

/** Map units between the points that stand for a plane equation. */
const PLANE_POINT_SPACING = 128;

/** Reads faces up to and including the closing brace. Undefined if a plane is not finite. */
export function parseFaces(scanner: Scanner, syntax: BrushSyntax): BrushFace[] | undefined {
  const faces: BrushFace[] = [];
  let isFinite = true;
  while (!scanner.accept('}')) {
    const ordinary = syntax === 'plain' ? scanner.faceLine() : undefined;
    if (ordinary) {
      faces.push(ordinary);
      continue;
    }
    if (scanner.peek() !== '(') {
      throw scanner.unexpected(`a face, or "}" to close the brush of line ${scanner.inside.line}`);
    }
    const start = scanner.line;
    scanner.sawNotFinite = false;
    const points: BrushFace['points'] =
      syntax === 'brushDef3'
        ? parsePlaneEquation(scanner)
        : [parseTriple(scanner), parseTriple(scanner), parseTriple(scanner)];
    if (scanner.sawNotFinite) isFinite = false;
    scanner.sawNotFinite = false;
    const { line } = scanner;
    faces.push(scanner.comments.within(start, () => parseFaceTexture(scanner, points, syntax)));
    if (scanner.sawNotFinite) {
      scanner.warn('map/not-finite', 'a texture number is NaN or infinite; 0 is used', line);
    }
  }
  return isFinite ? faces : undefined;
}

function parseFaceTexture(
  scanner: Scanner,
  points: BrushFace['points'],
  syntax: BrushSyntax,
): BrushFace {
  const { line } = scanner;
  let projection: TextureProjection | undefined;
  if (syntax !== 'plain') projection = parseMatrix(scanner);
  const texture = scanner.nameIsMissing() ? '' : scanner.name();
  projection ??= parseProjection(scanner);
  const face: BrushFace = { points, texture, projection };

  const trailing: number[] = [];
  for (;;) {
    if (projection.type === 'standard') applyQuarkComment(scanner, face);
    const next = scanner.peek();
    if (next === '' || !'+-.0123456789'.includes(next)) break;
    trailing.push(scanner.number("the face's flags"));
  }
  if (!TRAILING_COUNTS.includes(trailing.length)) {
    if (scanner.peek() === '') throw scanner.cutOff();
    const message = `the face ends in ${trailing.length} extra numbers, where flags are 3`;
    throw scanner.error('map/bad-face', message, line);
  }
  if (trailing.length >= 3) {
    const [contents, surface, value] = trailing.splice(0, 3);
    face.flags = { contents, surface, value };
  }
  if (trailing.length > 0) face.extra = trailing;
  return face;
}

function parseTriple(scanner: Scanner, what = 'a plane point'): MapPoint {
  if (!scanner.accept('(')) throw scanner.unexpected(`"(" to open ${what}`);
  const triple: MapPoint = [scanner.number(what), scanner.number(what), scanner.number(what)];
  if (!scanner.accept(')')) throw scanner.unexpected(`")" after the 3 numbers of ${what}`);
  return triple;
}

function parseMatrix(scanner: Scanner): MatrixProjection {
  scanner.expect('(', 'to open the texture matrix');
  const u = parseTriple(scanner, 'a texture matrix row');
  const v = parseTriple(scanner, 'a texture matrix row');
  scanner.expect(')', 'to close the texture matrix');
  return { type: 'matrix', rows: [u, v] };
}

function parseProjection(scanner: Scanner): TextureProjection {
  const axes: MapPoint[] = [];
  const offset: [number, number] = [0, 0];
  const hasAxes = scanner.peek() === '[';
  for (let i = 0; i < 2; i++) {
    if (hasAxes) {
      const what = 'a texture axis';
      scanner.expect('[', 'to open a texture axis');
      axes.push([scanner.number(what), scanner.number(what), scanner.number(what)]);
    }
    offset[i] = scanner.number('the texture offset');
    if (hasAxes) scanner.expect(']', 'to close a texture axis');
  }
  const { line } = scanner;
  const rotation = parseOnFace(scanner, 'the texture rotation', line);
  const scale: [number, number] = [
    parseOnFace(scanner, 'the texture scale', line),
    parseOnFace(scanner, 'the texture scale', line),
  ];
  return hasAxes
    ? { type: 'valve', axes: [axes[0], axes[1]], offset, rotation, scale }
    : { type: 'standard', offset, rotation, scale };
}

/** Blames a face that stops short on its own line, not on the next one. */
function parseOnFace(scanner: Scanner, what: string, line: number): number {
  const next = scanner.peek();
  if (next === '(' || next === '}') {
    throw scanner.error('map/bad-face', `the face ends before ${what}`, line);
  }
  return scanner.number(what);
}

/** After `//TX1` or `//TX2`, QuArK's mark, the plane points also place the texture. */
function applyQuarkComment(scanner: Scanner, face: BrushFace): void {
  const ahead = scanner.ahead(12);
  if (!ahead.includes('//TX')) return;
  const style = /^[ \t]*\/\/TX([12])/.exec(ahead)?.[1];
  if (style === undefined) return;
  const [origin, second, third] = face.points;
  const step = (to: MapPoint): MapPoint => combine(to, 1 / QUARK_TEXELS, origin, -1 / QUARK_TEXELS);
  const right = step(style === '1' ? third : second);
  const up = step(style === '1' ? second : third);
  const skew = dot(right, up);
  const determinant = dot(right, right) * dot(up, up) - skew * skew;
  // The dual basis: each axis counts steps along its own edge and ignores the other.
  const u = combine(right, dot(up, up) / determinant, up, -skew / determinant);
  const v = combine(up, -dot(right, right) / determinant, right, skew / determinant);
  const offset: [number, number] = [0 - dot(u, origin), 0 - dot(v, origin)];
  if (![...u, ...v, ...offset].every(Number.isFinite)) return;
  face.projection = { type: 'valve', axes: [u, v], offset, rotation: 0, scale: [1, 1] };
}

function parsePlaneEquation(scanner: Scanner): BrushFace['points'] {
  scanner.expect('(', 'to open a plane');
  const [a, b, c, d] = [0, 1, 2, 3].map(() => scanner.number('a plane'));
  scanner.expect(')', 'after the 4 numbers of a plane');
  const length = Math.hypot(a, b, c) || 1;
  const plane = { x: a / length, y: b / length, z: c / length, distance: -d / length };
  if (!Number.isFinite(plane.distance)) scanner.sawNotFinite = true;
  const [right, down] = planeAxes(plane);
  const centre = combine([plane.x, plane.y, plane.z], plane.distance, right, 0);
  return [
    combine(centre, 1, down, PLANE_POINT_SPACING),
    centre,
    combine(centre, 1, right, PLANE_POINT_SPACING),
  ];
}
