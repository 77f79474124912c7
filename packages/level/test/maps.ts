import { readMap } from '../src/map/index.js';

/** Plane points of a box, in the order -X, -Y, -Z, +Z, +Y, +X. */
export function boxPlanes([x, y, z] = [0, 0, 0], [X, Y, Z] = [64, 64, 64]) {
  return [
    `( ${x} 0 0 ) ( ${x} 1 0 ) ( ${x} 0 1 )`,
    `( 0 ${y} 0 ) ( 0 ${y} 1 ) ( 1 ${y} 0 )`,
    `( 0 0 ${z} ) ( 1 0 ${z} ) ( 0 1 ${z} )`,
    `( 0 0 ${Z} ) ( 0 1 ${Z} ) ( 1 0 ${Z} )`,
    `( 0 ${Y} 0 ) ( 1 ${Y} 0 ) ( 0 ${Y} 1 )`,
    `( ${X} 0 0 ) ( ${X} 0 1 ) ( ${X} 1 0 )`,
  ];
}

export const brush = (planes, tail = 'wall 0 0 0 1 1') =>
  `{\n${planes.map((plane) => `${plane} ${tail}\n`).join('')}}\n`;

export const box = (texture = 'wall', min?, max?, numbers = '0 0 0 1 1') =>
  brush(boxPlanes(min, max), `${texture} ${numbers}`);

export const brushDef = (matrix = '( 0.015625 0 0 ) ( 0 0.015625 0 )') =>
  `{\nbrushDef\n${brush(boxPlanes(), `( ${matrix} ) base/wall 0 0 0`)}}\n`;

/** An arch over X, 64 wide and 32 high, that faces up. */
export const patch = (texture = 'base/arch') => `{
patchDef2
{
${texture}
( 3 3 0 0 0 )
(
( ( 0 0 0 0 0 ) ( 0 32 0 0 0.5 ) ( 0 64 0 0 1 ) )
( ( 32 0 64 0.5 0 ) ( 32 32 64 0.5 0.5 ) ( 32 64 64 0.5 1 ) )
( ( 64 0 0 1 0 ) ( 64 32 0 1 0.5 ) ( 64 64 0 1 1 ) )
)
}
}
`;

export function entity(classname, keys = {}, ...parts) {
  const lines = Object.entries({ classname, ...keys }).map(([key, value]) => `"${key}" "${value}"`);
  return `{\n${lines.join('\n')}\n${parts.join('')}}\n`;
}

export const world = (...parts) => entity('worldspawn', {}, ...parts);

export const read = (...entities) => readMap(entities.join('')).document;

export const mixedMap =
  entity(
    'worldspawn',
    { message: 'Café {1} // “one”', wad: 'c:\\quake\\' },
    box('a', [0, 0, 0], [32, 32, 32], '1 2 30 0.5 -2'),
    box('{b', [64, 0, 0], [96, 32, 32], '[ 1 0 0 4 ] [ 0 0.5 -1 8 ] 15 1 2'),
    box('e1u1/c', [128, 0, 0], [160, 32, 32], '0 0 0 1 1 134217728 1 300'),
    box('e1u1/d', [192, 0, 0], [224, 32, 32], '[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 32 8 0'),
    box('hexen', [256, 0, 0], [288, 32, 32], '0 0 0 1 1 -1'),
    brushDef(),
    patch(),
  ) + entity('info_player_start', { origin: '8 16 88', angle: 90 });

export const withoutLines = (document) =>
  JSON.parse(JSON.stringify(document, (key, value) => (key === 'line' ? undefined : value)));

export function failure(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
}

export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** A mesh's triangles, back in map space. `across` is the normal by winding, of twice the area. */
export function triangles(mesh) {
  const toMap = (array, i, scale) =>
    [array[i * 3], -array[i * 3 + 2], array[i * 3 + 1]].map((value) => value * scale + 0);
  const result = [];
  for (let i = 0; i < mesh.indices.length; i += 3) {
    const corners = [...mesh.indices.subarray(i, i + 3)];
    const points = corners.map((corner) => toMap(mesh.positions, corner, 32));
    result.push({
      points,
      across: cross(subtract(points[1], points[0]), subtract(points[2], points[0])),
      normals: mesh.normals && corners.map((corner) => toMap(mesh.normals, corner, 1)),
      uvs: mesh.uvs && corners.map((corner) => [mesh.uvs[corner * 2], mesh.uvs[corner * 2 + 1]]),
    });
  }
  return result;
}

/** In square map units. */
export const area = (surfaces) =>
  surfaces.flatMap(triangles).reduce((sum, { across }) => sum + Math.hypot(...across) / 2, 0);

/** In cubic map units; positive if the fronts face out. */
export const volume = (mesh) =>
  triangles(mesh).reduce((sum, { points, across }) => sum + dot(points[0], across), 0) / 6;
