import type { Brush, BrushFace } from '../document.js';
import { planeFromPoints, type Plane } from './plane.js';
import { boxAround, facesSameWay, type Box, type Polygon } from './polygon.js';

/** The work grows with the square of this. Map compilers stop here or sooner. */
const MAX_BRUSH_FACES = 1024;

/** Map units from the origin: 32 km, where float32 still resolves 4 mm. */
export const MAX_COORDINATE = 2 ** 20;

/** Half the side of the square that each face is cut from: past the limit in every direction. */
const SEED_EXTENT = 4 * MAX_COORDINATE;

/** Map units. Well above the rounding left by cutting down so large a square. */
const ON_PLANE = 1e-6;

/** Map units. Editors save about six digits, which moves on-grid corners by less than this. */
const GRID_SNAP = 1 / 512;

/** Map units: a quarter of a millimetre. Closer corners are where several planes meant to meet. */
export const WELD_DISTANCE = 1 / 128;

/** A face of a brush, with its outline in map space. */
export interface Side {
  readonly face: BrushFace;
  readonly plane: Plane;
  readonly polygon: Polygon;
}

/** A brush's surface in map space. Sides that meet share exactly the same corners. */
export interface BrushShape {
  /** Without the faces that add nothing to the shape. */
  readonly sides: Side[];
  readonly box: Box;
}

/** Receives a fault of the brush or patch in hand. */
export type Report = (code: string, message: string) => void;

// A level has tens of thousands of faces, so each is cut in these. They are never shortened.
let outline = [0.5];
let spare = [0.5];
const heights = [0.5];
const used = [0];

/** Undefined, with a report, if the faces enclose no solid. */
export function brushShape(brush: Brush, report?: Report): BrushShape | undefined {
  const skip = (cause: string, code = 'level/degenerate-brush'): undefined => {
    report?.(code, `the brush ${cause}; it is skipped`);
    return undefined;
  };
  if (brush.faces.length > MAX_BRUSH_FACES) {
    const cause = `has ${brush.faces.length} faces, over the limit of ${MAX_BRUSH_FACES}`;
    return skip(cause, 'level/too-many-faces');
  }
  const faces: BrushFace[] = [];
  const planes: Plane[] = [];
  for (const face of brush.faces) {
    const plane = planeFromPoints(face.points);
    if (!plane) continue;
    faces.push(face);
    planes.push(plane);
  }
  const lacksPlane = faces.length < brush.faces.length;
  const noPlane = 'has a face whose three points lie on one line';
  if (faces.length < 4) {
    return skip(lacksPlane ? noPlane : `has ${faces.length} faces, and a solid needs 4`);
  }

  const corners: number[] = [];
  const sides: Side[] = [];
  for (let i = 0; i < faces.length; i++) {
    const length = cutFace(planes, i);
    if (length === 0) continue;
    const polygon = weld(length, corners);
    if (!polygon) {
      return skip(lacksPlane ? noPlane : `is open, or reaches past ${MAX_COORDINATE} units`);
    }
    if (polygon.length >= 9) sides.push({ face: faces[i], plane: planes[i], polygon });
  }
  if (sides.length < 4) return skip('has no volume');
  if (lacksPlane) report?.('level/degenerate-face', `the brush ${noPlane}; that face is skipped`);
  return { sides, box: boxAround(corners) };
}

/** Puts in `outline` what is left of one plane behind all the others. @returns How many numbers. */
function cutFace(planes: readonly Plane[], index: number): number {
  let length = seedOutline(planes[index]);
  for (let i = 0; i < planes.length; i++) {
    if (i === index) continue;
    const { x, y, z, distance } = planes[i];
    const points = outline;
    let isBefore = false;
    let isBehind = false;
    for (let at = 0, corner = 0; at < length; at += 3) {
      const height = points[at] * x + points[at + 1] * y + points[at + 2] * z - distance;
      heights[corner++] = height;
      if (height > ON_PLANE) isBefore = true;
      else if (height < -ON_PLANE) isBehind = true;
    }
    if (isBehind) {
      if (isBefore) length = clipOutline(length);
      // Of a repeated plane the first counts. Two that face each other leave nothing between them.
    } else if (isBefore || i < index || !facesSameWay(planes[i], planes[index])) return 0;
  }
  return length;
}

/** Keeps the part of `outline` whose `heights` are not above 0. @returns Its new length. */
function clipOutline(length: number): number {
  const points = outline;
  const kept = spare;
  let count = 0;
  let from = heights[length / 3 - 1];
  for (let a = length - 3, b = 0, corner = 0; b < length; a = b, b += 3) {
    const to = heights[corner++];
    if ((from > ON_PLANE && to < -ON_PLANE) || (from < -ON_PLANE && to > ON_PLANE)) {
      const t = from / (from - to);
      for (let i = 0; i < 3; i++)
        kept[count++] = points[a + i] + (points[b + i] - points[a + i]) * t;
    }
    if (to <= ON_PLANE) for (let i = 0; i < 3; i++) kept[count++] = points[b + i];
    from = to;
  }
  outline = kept;
  spare = points;
  return count;
}

/** A huge square in the two axes that the plane spans best, lifted onto it. */
function seedOutline({ x, y, z, distance }: Plane): number {
  const normal = [x, y, z];
  let w = Math.abs(x) > Math.abs(y) ? 0 : 1;
  if (Math.abs(z) > Math.abs(normal[w])) w = 2;
  const u = (w + 1) % 3;
  const v = (w + 2) % 3;
  const points = outline;
  while (points.length < 12) points.push(0);
  for (let corner = 0; corner < 4; corner++) {
    const alongU = corner === 1 || corner === 2 ? SEED_EXTENT : -SEED_EXTENT;
    const alongV = (corner >= 2 ? SEED_EXTENT : -SEED_EXTENT) * Math.sign(normal[w]);
    points[corner * 3 + u] = alongU;
    points[corner * 3 + v] = alongV;
    points[corner * 3 + w] = (distance - alongU * normal[u] - alongV * normal[v]) / normal[w];
  }
  return 12;
}

/**
 * Swaps each corner of `outline` for the brush's earlier one nearby, or adds it to `corners`.
 * Undefined if one is out of range.
 */
function weld(length: number, corners: number[]): Polygon | undefined {
  const points = outline;
  const welded = spare;
  let count = 0;
  for (let i = 0; i < length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_COORDINATE)) return undefined;
    let at = 0;
    while (
      at < corners.length &&
      (Math.abs(corners[at] - x) > WELD_DISTANCE ||
        Math.abs(corners[at + 1] - y) > WELD_DISTANCE ||
        Math.abs(corners[at + 2] - z) > WELD_DISTANCE)
    ) {
      at += 3;
    }
    if (at === corners.length) corners.push(snap(x), snap(y), snap(z));
    let earlier = 0;
    while (earlier < count && used[earlier / 3] !== at) earlier += 3;
    if (earlier < count) continue;
    used[count / 3] = at;
    for (let axis = 0; axis < 3; axis++) welded[count++] = corners[at + axis];
  }
  return welded.slice(0, count);
}

function snap(value: number): number {
  const nearest = Math.round(value) + 0;
  return Math.abs(value - nearest) < GRID_SNAP ? nearest : value;
}
