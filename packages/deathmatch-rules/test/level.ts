import { readMap } from '@zfx/level/map';

/** A brush between two corners, in map units: 32 to the metre, with +Y to the north, which is -Z. */
export function box([x, y, z], [X, Y, Z], texture = 'stone') {
  const faces = [
    [x, y, z, x, y + 1, z, x, y, z + 1],
    [x, y, z, x, y, z + 1, x + 1, y, z],
    [x, y, z, x + 1, y, z, x, y + 1, z],
    [X, Y, Z, X, Y + 1, Z, X + 1, Y, Z],
    [X, Y, Z, X + 1, Y, Z, X, Y, Z + 1],
    [X, Y, Z, X, Y, Z + 1, X, Y + 1, Z],
  ].map((face) => [0, 3, 6].map((at) => `( ${face.slice(at, at + 3).join(' ')} )`).join(' '));
  return `{\n${faces.map((face) => `${face} ${texture} 0 0 0 1 1`).join('\n')}\n}`;
}

export function entity(classname, keys = {}, ...brushes) {
  const lines = Object.entries({ classname, ...keys }).map(([key, value]) => `"${key}" "${value}"`);
  return `{\n${[...lines, ...brushes].join('\n')}\n}\n`;
}

/** A point entity above a place on the floor, in metres. */
export const at = (classname, [x, z], keys = {}) =>
  entity(classname, { origin: `${x * 32} ${-z * 32} 25`, ...keys });

export const SPAWNS = [
  [-20, 20],
  [20, 20],
  [-20, -20],
  [20, -20],
].map((place) => at('info_player_deathmatch', place, { angle: 90 }));

/** An open floor of 64 by 64 m. The entities are numbered from 1. */
export function floor(entities = [], { brushes = [], spawns = SPAWNS } = {}) {
  const world = entity('worldspawn', {}, box([-1024, -1024, -16], [1024, 1024, 0]), ...brushes);
  return readMap(world + [...entities, ...spawns].join(''), { file: 'floor.map' }).document;
}

/** The same, closed in, and cut in two by a wall at x = 0. */
export const twoRooms = () =>
  floor([], {
    brushes: [
      box([-1024, -1024, 256], [1024, 1024, 272]),
      ...[-1024, -8, 1008].map((x) => box([x, -1024, 0], [x + 16, 1024, 256])),
      ...[-1024, 1008].map((y) => box([-1024, y, 0], [1024, y + 16, 256])),
    ],
  });
