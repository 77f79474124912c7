import type { Brush, BrushFace, MapPoint, TextureProjection, TextureSize } from '@zfx/level';
import { textureRows, type TextureRow } from '@zfx/level/geometry';
import { rotationAbout } from './affine.js';
import {
  directionOf,
  flatAxes,
  projectionOf,
  rowsAfter,
  standardProjection,
  USUAL_SIZE,
  worldAxes,
} from './projections.js';
import { Refusal } from './refusal.js';
import { faceCorners, facePlane } from './shape.js';
import {
  add,
  along,
  cosineAndSine,
  cross,
  dot,
  length,
  normalOf,
  scale,
  tidy,
  tidyPoint,
  type Point,
} from './vectors.js';

/** Planes whose normals differ by a smaller sine meet too far away to wrap a texture around. */
const PARALLEL = 1e-4;

/** Any projection as an inspector shows it: texels, degrees, map units per texel. */
export interface FaceMapping {
  offset: [u: number, v: number];
  scale: [u: number, v: number];
  rotation: number;
}

/** Relative: offset and rotation are added, scale multiplies (-1 flips). */
export type MappingChange = Partial<FaceMapping>;

export function faceMapping({ projection }: BrushFace, size: TextureSize): FaceMapping {
  if (projection.type !== 'matrix') {
    const { offset, scale, rotation } = projection;
    return { offset: [...offset], scale: [scale[0] || 1, scale[1] || 1], rotation };
  }
  const [u, v] = projection.rows;
  const handedness = u[0] * v[1] - u[1] * v[0] < 0 ? -1 : 1;
  return {
    offset: [tidy(u[2] * size.width), tidy(v[2] * size.height)],
    scale: [
      tidy(1 / (Math.hypot(u[0], u[1]) * size.width || 1)),
      tidy(handedness / (Math.hypot(v[0], v[1]) * size.height || 1)),
    ],
    rotation: tidy(((Math.atan2(-u[1], u[0]) * 180) / Math.PI + 360) % 360),
  };
}

function turnAxes([u, v]: readonly Point[], degrees: number): [MapPoint, MapPoint] {
  const [cosine, sine] = cosineAndSine(degrees);
  return [
    tidyPoint(along(scale(u, cosine), v, -sine)),
    tidyPoint(along(scale(v, cosine), u, sine)),
  ];
}

export function setFaceMapping(
  face: BrushFace,
  mapping: Partial<FaceMapping>,
  size: TextureSize,
): BrushFace {
  const old = faceMapping(face, size);
  const { offset = old.offset, rotation = old.rotation, scale: units = old.scale } = mapping;
  if (![...offset, ...units, rotation].every(Number.isFinite)) {
    throw new Refusal('That is not a number.');
  }
  const next: FaceMapping = {
    offset: [...offset],
    rotation,
    scale: [units[0] || 1, units[1] || 1],
  };
  const turn = rotation - old.rotation;
  const { projection } = face;
  if (projection.type === 'standard') return { ...face, projection: { ...projection, ...next } };
  if (projection.type === 'valve') {
    const axes = turn === 0 ? projection.axes : turnAxes(projection.axes, turn);
    return { ...face, projection: { ...projection, ...next, axes } };
  }
  const texels = [size.width, size.height];
  const axes = projection.rows.map(([x, y], i) => scale([x, y, 0], old.scale[i] * texels[i]));
  const [u, v] = turnAxes(axes, turn).map(([x, y], i): MapPoint => {
    const image = next.scale[i] * texels[i];
    return [x / image + 0, y / image + 0, offset[i] / texels[i]];
  });
  return { ...face, projection: { type: 'matrix', rows: [u, v] } };
}

export function adjustFaceMapping(
  face: BrushFace,
  { offset = [0, 0], scale: factor = [1, 1], rotation = 0 }: MappingChange,
  size: TextureSize,
): BrushFace {
  const old = faceMapping(face, size);
  const mapping: FaceMapping = {
    offset: [tidy(old.offset[0] + offset[0]), tidy(old.offset[1] + offset[1])],
    scale: [tidy(old.scale[0] * factor[0]), tidy(old.scale[1] * factor[1])],
    rotation: rotation ? tidy((((old.rotation + rotation) % 360) + 360) % 360) : old.rotation,
  };
  return setFaceMapping(face, mapping, size);
}

/** One texel to the unit, unturned: along the nearest world axis, or flat on the face. */
export function resetFaceMapping(
  face: BrushFace,
  align: 'world' | 'face' = 'world',
  size = USUAL_SIZE,
): BrushFace {
  const plane = facePlane(face);
  const axes = align === 'face' ? flatAxes(plane) : worldAxes(plane);
  const free: TextureProjection = { ...standardProjection(), type: 'valve', axes };
  if (face.projection.type === 'valve') return { ...face, projection: free };
  const like = face.projection.type === 'matrix' ? face.projection : standardProjection();
  return { ...face, projection: projectionOf(textureRows(free, plane, size), plane, like, size) };
}

/** Stretches the image `repeat` times across the face, keeping its rotation. */
export function fitFace(
  brush: Brush,
  index: number,
  size: TextureSize,
  repeat: readonly [number, number] = [1, 1],
): BrushFace {
  const face = brush.faces[index];
  const corners = faceCorners(brush, index);
  if (corners.length === 0) return face;
  const plane = facePlane(face);
  const [u, v] = textureRows(face.projection, plane, size).map((row, i): TextureRow => {
    const values = corners.map((corner) => dot(row, corner));
    const least = Math.min(...values);
    const span = tidy(Math.max(...values) - least);
    if (span === 0) return row;
    const factor = (repeat[i] || 1) / span;
    return [...scale(directionOf(row), factor), -least * factor];
  });
  return { ...face, projection: projectionOf([u, v], plane, face.projection, size) };
}

/** Texture and mapping of `from` on `to`, wrapped around the edge where their planes meet. */
export function copyFaceStyle(from: BrushFace, to: BrushFace, size = USUAL_SIZE): BrushFace {
  const [source, target] = [facePlane(from), facePlane(to)];
  const [a, b] = [normalOf(source), normalOf(target)];
  let rows = textureRows(from.projection, source, size);
  const hinge = cross(b, a);
  const sine = length(hinge);
  if (sine > PARALLEL) {
    const both = add(
      scale(cross(a, hinge), target.distance),
      scale(cross(hinge, b), source.distance),
    );
    const onEdge = scale(both, 1 / sine ** 2);
    rows = [...rowsAfter(rows, rotationAbout(scale(hinge, 1 / sine), [dot(a, b), sine], onEdge))];
  }
  const kinds = [from, to].map(({ projection }) => projection.type === 'matrix');
  const like = kinds[0] === kinds[1] ? from.projection : to.projection;
  const styled = {
    ...to,
    texture: from.texture,
    projection: projectionOf(rows, target, like, size),
  };
  if (from.flags && to.flags) styled.flags = { ...from.flags, contents: to.flags.contents };
  return styled;
}

export function faceUv(face: BrushFace, point: Point, size: TextureSize): [number, number] {
  const [u, v] = textureRows(face.projection, facePlane(face), size);
  return [dot(u, point) + u[3], dot(v, point) + v[3]];
}
