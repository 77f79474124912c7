import type { MapPoint, StandardProjection, TextureProjection } from '../document.js';
import { combine, planeAxes, type Plane } from './plane.js';

/** At 45 degrees the formats prefer Z, then X, then Y; rounding must not break that tie. */
const AXIS_TIE = 1e-6;

/** In texels. */
export interface TextureSize {
  readonly width: number;
  readonly height: number;
}

/** A coordinate in whole images is p · (x, y, z) + offset, for p in map space. */
export type TextureRow = readonly [x: number, y: number, z: number, offset: number];

/** The rows for u and for v, which grows downward from the image's top. */
export function textureRows(
  projection: TextureProjection,
  plane: Plane,
  size: TextureSize,
): [TextureRow, TextureRow] {
  if (projection.type === 'matrix') {
    const [right, down] = planeAxes(plane);
    const [u, v] = projection.rows;
    return [
      [...combine(right, u[0], down, u[1]), u[2]],
      [...combine(right, v[0], down, v[1]), v[2]],
    ];
  }
  const axes = projection.type === 'valve' ? projection.axes : standardAxes(projection, plane);
  const { scale, offset } = projection;
  return [
    row(axes[0], scale[0], offset[0], size.width),
    row(axes[1], scale[1], offset[1], size.height),
  ];
}

function row(axis: MapPoint, scale: number, offset: number, texels: number): TextureRow {
  const unitsPerImage = (scale || 1) * texels;
  return [
    axis[0] / unitsPerImage,
    axis[1] / unitsPerImage,
    axis[2] / unitsPerImage,
    offset / texels,
  ];
}

export function standardAxes(
  { rotation }: StandardProjection,
  plane: Pick<Plane, 'x' | 'y' | 'z'>,
): [MapPoint, MapPoint] {
  const radians = ((rotation % 360) * Math.PI) / 180;
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  const x = Math.abs(plane.x);
  const y = Math.abs(plane.y);
  if (Math.abs(plane.z) + AXIS_TIE >= Math.max(x, y)) {
    return [
      [cos, sin, 0],
      [sin, -cos, 0],
    ];
  }
  if (x + AXIS_TIE >= y) {
    return [
      [0, cos, sin],
      [0, sin, -cos],
    ];
  }
  return [
    [cos, 0, sin],
    [sin, 0, -cos],
  ];
}
