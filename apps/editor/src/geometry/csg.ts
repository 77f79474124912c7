import type { Brush, BrushFace } from '@zfx/level';
import { boxesTouch, type Plane } from '@zfx/level/geometry';
import { faceLike } from './projections.js';
import { Refusal } from './refusal.js';
import { donorsOf, hullBrush, offsetPoints } from './reshape.js';
import {
  brushVertices,
  facePlane,
  ON_SURFACE,
  requireShape,
  reversed,
  shapeOf,
  solidWith,
} from './shape.js';
import { dot, heightAbove, normalOf, type Point } from './vectors.js';

/** A normal's component above this means that it lies along that axis. */
const AXIAL = 1 - 1e-9;

/** A new face for a brush, like the one of its own that faces most nearly the same way. */
function ownFace(brush: Brush, points: BrushFace['points']): BrushFace {
  const normal = normalOf(facePlane({ points }));
  const { sides } = requireShape(brush);
  const scores = sides.map((side) => dot(normalOf(side.plane), normal));
  const source = { ...sides[scores.indexOf(Math.max(...scores))].face };
  delete source.comments;
  return faceLike(source, points);
}

/** Another brush's face. A `.map` cannot mix matrices with other projections in one brush. */
function adopt(brush: Brush, face: BrushFace): BrushFace {
  const isMatrix = ({ projection }: BrushFace): boolean => projection.type === 'matrix';
  if (isMatrix(face) === isMatrix(brush.faces[0])) return face;
  return { ...ownFace(brush, face.points), texture: face.texture };
}

function isBehind(brush: Brush, plane: Plane): boolean {
  return brushVertices(brush).every((vertex) => heightAbove(plane, vertex) <= ON_SURFACE);
}

/** The part behind a face. */
function behind(brush: Brush, face: BrushFace): Brush | undefined {
  const plane = facePlane(face);
  if (isBehind(brush, plane)) return brush;
  const heights = brushVertices(brush).map((vertex) => heightAbove(plane, vertex));
  return Math.min(...heights) < -ON_SURFACE ? solidWith(brush, [...brush.faces, face]) : undefined;
}

/** By the plane of three points, clockwise from the front. A side with nothing is undefined. */
export function clipBrush(
  brush: Brush,
  points: readonly [Point, Point, Point],
): { front?: Brush; back?: Brush } {
  const away = reversed(points);
  const front = behind(brush, ownFace(brush, away));
  return { front, back: behind(brush, ownFace(brush, reversed(away))) };
}

function overlapOf(brush: Brush, other: Brush): Brush | undefined {
  const [own, others] = [shapeOf(brush), shapeOf(other)];
  if (!own || !others || !boxesTouch(own.box, others.box, -ON_SURFACE)) return undefined;
  let overlap: Brush | undefined = brush;
  for (const { face } of others.sides) overlap &&= behind(overlap, adopt(brush, face));
  return overlap;
}

export function intersectBrushes(brushes: readonly Brush[]): Brush {
  return brushes.reduce((common, brush) => {
    const overlap = overlapOf(common, brush);
    if (!overlap) throw new Refusal('The brushes have no space in common.');
    return overlap;
  });
}

/** Cuts along the axes come first, so that slanted ones stay short. */
function carve(brush: Brush, cutter: Brush, first: 'walls' | 'floors'): Brush[] {
  const overlap = overlapOf(brush, cutter);
  if (!overlap) return [brush];
  const rank = ({ x, y, z }: Plane): number => {
    if (Math.abs(z) > AXIAL) return first === 'floors' ? 0 : 3;
    if (Math.abs(x) > AXIAL) return 1;
    return Math.abs(y) > AXIAL ? 2 : 4;
  };
  // A plane of the cutter that does not bound the hole would split pieces for nothing.
  const cuts = requireShape(overlap)
    .sides.filter(({ face }) => !brush.faces.includes(face))
    .sort((a, b) => rank(a.plane) - rank(b.plane));
  const pieces: Brush[] = [];
  let rest: Brush | undefined = brush;
  for (const { face } of cuts) {
    if (!rest) break;
    const piece = behind(rest, { ...face, points: reversed(face.points) });
    if (piece) pieces.push(piece);
    rest = piece === rest ? undefined : behind(rest, face);
  }
  return pieces;
}

/** Two pieces as one, if that is convex: each then lies behind all the other's faces but one. */
function rejoin(a: Brush, b: Brush): Brush | undefined {
  if (!boxesTouch(requireShape(a).box, requireShape(b).box, ON_SURFACE)) return undefined;
  const [between, across] = [
    requireShape(a).sides.filter(({ plane }) => !isBehind(b, plane)),
    requireShape(b).sides.filter(({ plane }) => !isBehind(a, plane)),
  ];
  if (between.length !== 1 || across.length !== 1) return undefined;
  const [one, other] = [between[0], across[0]];
  if (dot(normalOf(one.plane), normalOf(other.plane)) > -AXIAL) return undefined;
  if (Math.abs(one.plane.distance + other.plane.distance) > ON_SURFACE) return undefined;
  const faces = [
    ...a.faces.filter((face) => face !== one.face),
    ...b.faces.filter((face) => face !== other.face && !a.faces.includes(face)),
  ];
  return solidWith(a, faces);
}

function rejoinAll(pieces: readonly Brush[]): Brush[] {
  const done: Brush[] = [];
  for (let piece of pieces) {
    for (let i = 0; i < done.length; i++) {
      const joined = rejoin(done[i], piece);
      if (!joined) continue;
      piece = joined;
      done.splice(i, 1);
      i = -1;
    }
    done.push(piece);
  }
  return done;
}

/** What is left, with the cutters' textures on the cuts. `[brush]` if no cutter overlaps it. */
export function subtractBrushes(brush: Brush, cutters: readonly Brush[]): Brush[] {
  let pieces = [brush];
  for (const cutter of cutters) pieces = pieces.flatMap((piece) => carve(piece, cutter, 'walls'));
  return pieces.length > 1 ? rejoinAll(pieces) : pieces;
}

/** The convex hull of them all. */
export function mergeBrushes(brushes: readonly Brush[]): Brush {
  const [first] = brushes;
  const donors = brushes
    .flatMap(donorsOf)
    .map(({ face, corners }) => ({ face: adopt(first, face), corners }));
  return hullBrush(first, brushes.flatMap(brushVertices), donors);
}

/** Walls inside the brush's outline, which do not overlap. */
export function hollowBrush(brush: Brush, thickness: number): Brush[] {
  if (!(thickness > ON_SURFACE)) throw new Refusal('The walls need some thickness.');
  const faces = requireShape(brush).sides.map(({ face }) => ({
    ...face,
    points: offsetPoints(face, -thickness),
  }));
  const inside = solidWith(brush, faces);
  if (!inside) throw new Refusal(`The brush is too small for walls of ${thickness} units.`);
  return carve(brush, inside, 'floors');
}
