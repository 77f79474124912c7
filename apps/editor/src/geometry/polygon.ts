import type { Brush, FreePolygon, TextureSize } from '@zfx/level';
import { areaVector, textureRows } from '@zfx/level/geometry';
import { mapCorner } from './planar-mapping.js';
import { standardProjection } from './projections.js';
import { Refusal } from './refusal.js';
import { pointsOf, requireShape, samePoint } from './shape.js';
import { cross, dot, length, normalize, subtract, type Point } from './vectors.js';

/** Square map units. A smaller polygon could not be seen or picked. */
const MIN_AREA = 1e-3;

/** Whether two edges of a flat outline pass through each other. Touching does not count. */
export function crossesItself(corners: readonly Point[], closed: boolean): boolean {
  const edges = corners.map((a, i) => [a, corners[(i + 1) % corners.length]]);
  if (!closed) edges.pop();
  const parts = ([a, b]: Point[], [c, d]: Point[]): boolean => {
    const line = subtract(b, a);
    return dot(cross(line, subtract(c, a)), cross(line, subtract(d, a))) < 0;
  };
  return edges.some((one, i) =>
    edges.slice(i + 2).some((two) => parts(one, two) && parts(two, one)),
  );
}

/** Mapped as a brush's face in its place would be. Refused if it has no area or crosses itself. */
export function createPolygon(
  outline: readonly Point[],
  texture: string,
  size: TextureSize,
): FreePolygon {
  const corners = outline.filter((a, i) => !samePoint(a, outline[(i + 1) % outline.length]));
  if (corners.length < 3) throw new Refusal('A polygon needs three corners.');
  if (crossesItself(corners, true)) throw new Refusal('The outline would cross itself.');
  const area = areaVector(corners.flat());
  if (length(area) < MIN_AREA) throw new Refusal('The polygon would have no area.');
  const [x, y, z] = normalize(area);
  const rows = textureRows(standardProjection(), { x, y, z, distance: 0 }, size);
  return { texture, corners: corners.map((corner) => mapCorner(corner, rows)) };
}

/** Its faces, each mapped as it was. */
export function brushPolygons(
  brush: Brush,
  sizeOf: (texture: string) => TextureSize,
): FreePolygon[] {
  return requireShape(brush).sides.map(({ face: { texture, projection }, plane, polygon }) => {
    const rows = textureRows(projection, plane, sizeOf(texture));
    return { texture, corners: pointsOf(polygon).map((corner) => mapCorner(corner, rows)) };
  });
}
