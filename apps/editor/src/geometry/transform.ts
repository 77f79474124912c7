import type { Brush, BrushFace, FreePolygon, MapPoint, Patch, PatchPoint } from '@zfx/level';
import { planeFromPoints, textureRows } from '@zfx/level/geometry';
import { inverse, isMirror, transformPoint, type Transform } from './affine.js';
import { projectionOf, rowsAfter, squareness, USUAL_SIZE } from './projections.js';
import { Refusal } from './refusal.js';
import { brushProblem, reversed, shapeOf } from './shape.js';
import type { Point } from './vectors.js';

/** A loss of squareness below this is rounding. */
const SAME_SLANT = 1e-6;

/** With the lock, a standard projection that cannot follow becomes a Valve one. */
export function transformBrush(brush: Brush, by: Transform, textureLock: boolean): Brush {
  const back = inverse(by);
  const mirrored = isMirror(by);
  const faces = brush.faces.map((face): BrushFace => {
    const [a, b, c] = face.points.map((point) => transformPoint(by, point));
    const points: BrushFace['points'] = mirrored ? reversed([a, b, c]) : [a, b, c];
    const { projection } = face;
    const before = planeFromPoints(face.points);
    const after = planeFromPoints(points);
    if (!before || !after) return { ...face, points };
    const locked = (): BrushFace['projection'] => {
      const rows = rowsAfter(textureRows(projection, before, USUAL_SIZE), back);
      return projectionOf(rows, after, projection, USUAL_SIZE);
    };
    if (textureLock) return { ...face, points, projection: locked() };
    if (projection.type !== 'valve') return { ...face, points };
    // Free axes must turn with their face even so, or they would end up edge-on to it.
    const loss = squareness(projection.axes, before) - squareness(projection.axes, after);
    const turned = loss > SAME_SLANT ? locked() : projection;
    const axes = turned.type === 'valve' ? turned.axes : projection.axes;
    return { ...face, points, projection: { ...projection, axes } };
  });
  const moved = { ...brush, faces };
  // One that came in broken may still be moved with the rest.
  if (!shapeOf(moved) && shapeOf(brush)) throw new Refusal(brushProblem(moved) ?? '');
  return moved;
}

function transformCorner([x, y, z, u, v]: Readonly<PatchPoint>, by: Transform): PatchPoint {
  return [...transformPoint(by, [x, y, z]), u, v];
}

/** A mirror reverses the winding, so that the same side still faces out. */
function rewound<Item>(items: Item[], by: Transform): Item[] {
  return isMirror(by) ? items.reverse() : items;
}

export function transformPatch(patch: Patch, by: Transform): Patch {
  const rows = patch.rows.map((row) => row.map((point) => transformCorner(point, by)));
  return { ...patch, rows: rewound(rows, by) };
}

export function transformPolygon(polygon: FreePolygon, by: Transform): FreePolygon {
  const corners = polygon.corners.map((corner) => transformCorner(corner, by));
  return { ...polygon, corners: rewound(corners, by) };
}

export function transformOutline(corners: readonly Point[], by: Transform): MapPoint[] {
  const moved = corners.map((corner) => transformPoint(by, corner));
  return rewound(moved, by);
}
