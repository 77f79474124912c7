// Polygons and patches have UVs at their corners, where a brush's face has a projection.
import type { FreePolygon, Patch, PatchPoint, TextureSize } from '@zfx/level';
import type { UvSettings } from '../commands.js';
import { numberText } from '../keys.js';
import { normalOf, placeOf } from '../nodes.js';

export const PLAIN_UV: UvSettings = { offsetU: 0, offsetV: 0, scaleU: 1, scaleV: 1, rotation: 0 };

const RADIANS = Math.PI / 180;
/** At 45 degrees, faces prefer Z, then X. Rounding must not break that tie. */
const AXIS_TIE = 1e-6;

/** The two axes along which a brush's face in its place would be mapped. */
function axesOf({ corners }: FreePolygon): [number, number] {
  const [x, y, z] = normalOf(corners.map(placeOf)).map(Math.abs);
  if (z + AXIS_TIE >= Math.max(x, y)) return [0, 1];
  return x + AXIS_TIE >= y ? [1, 2] : [0, 2];
}

/** The settings that come nearest to its UVs, by its largest triangle at the first corner. */
export function polygonUv(polygon: FreePolygon, { width, height }: TextureSize): UvSettings {
  const [s, t] = axesOf(polygon);
  const [first, ...rest] = polygon.corners;
  const edges = rest.map((corner) => corner.map((value, i) => value - first[i]));
  let [a, b, area] = [edges[0], edges[0], 0];
  for (let i = 1; i < edges.length; i++) {
    const own = edges[i - 1][s] * edges[i][t] - edges[i - 1][t] * edges[i][s];
    if (Math.abs(own) > Math.abs(area)) [a, b, area] = [edges[i - 1], edges[i], own];
  }
  if (!area) return PLAIN_UV;
  const slope = (k: number, texels: number): [number, number] => [
    ((a[k] * b[t] - b[k] * a[t]) / area) * texels,
    ((b[k] * a[s] - a[k] * b[s]) / area) * texels,
  ];
  const [u, v] = [slope(3, width), slope(4, height)];
  const angle = Math.atan2(u[1], u[0]);
  const tidy = (value: number): number => (Number.isFinite(value) ? Number(numberText(value)) : 1);
  return {
    offsetU: tidy(first[3] * width - u[0] * first[s] - u[1] * first[t]),
    offsetV: tidy(first[4] * height - v[0] * first[s] - v[1] * first[t]),
    scaleU: tidy(1 / Math.hypot(...u)),
    scaleV: tidy(1 / (v[0] * Math.sin(angle) - v[1] * Math.cos(angle))),
    rotation: tidy(angle / RADIANS),
  };
}

export function mapPolygon(polygon: FreePolygon, uv: UvSettings, size: TextureSize): FreePolygon {
  const [s, t] = axesOf(polygon);
  const [cos, sin] = [Math.cos(uv.rotation * RADIANS), Math.sin(uv.rotation * RADIANS)];
  const corners = polygon.corners.map((at): PatchPoint => {
    const u = (at[s] * cos + at[t] * sin) / (uv.scaleU || 1) + uv.offsetU;
    const v = (at[s] * sin - at[t] * cos) / (uv.scaleV || 1) + uv.offsetV;
    return [...placeOf(at), u / size.width + 0, v / size.height + 0];
  });
  return { ...polygon, corners };
}

/** Keeps the way that the image lies on it. */
export function fitPolygon(
  polygon: FreePolygon,
  repeat: readonly [number, number],
  size: TextureSize,
): FreePolygon {
  const { corners } = mapPolygon(polygon, polygonUv(polygon, size), size);
  const [u, v] = [3, 4].map((k) => {
    const values = corners.map((corner) => corner[k]);
    const least = values.reduce((a, b) => Math.min(a, b));
    const span = values.reduce((a, b) => Math.max(a, b)) - least || 1;
    return values.map((value) => ((value - least) / span) * repeat[k - 3] + 0);
  });
  return { ...polygon, corners: corners.map((at, i) => [...placeOf(at), u[i], v[i]]) };
}

export function fitPatch(patch: Patch, [across, down]: readonly [number, number]): Patch {
  const share = (i: number, count: number): number => i / Math.max(1, count - 1);
  const rows = patch.rows.map((row, r) =>
    row.map((at, c): PatchPoint => {
      return [...placeOf(at), share(r, patch.rows.length) * across, share(c, row.length) * down];
    }),
  );
  return { ...patch, rows };
}
