import type { LevelDocument } from '../src/index.js';

/** A document with every field. */
export function fullDocument(): LevelDocument {
  const flags = { contents: 134217728, surface: 1, value: 300 };
  const face = (z: number, texture: string, projection) => ({
    points: [
      [0, 0, z],
      [1, 0, z],
      [0, 1, z + 0.1],
    ],
    texture,
    projection,
    flags,
    extra: [1, 2, 3],
  });
  const polygon = (z: number) => ({
    texture: 'wood/oak',
    corners: [
      [0, 0, z, 0, 0],
      [64, 0, z, 1, 0],
      [0, 64, z, 0, 1 / 3],
    ],
    sector: 'hall',
  });
  return {
    game: 'Quake',
    format: 'Valve',
    sectors: [
      { name: 'hall', ambient: [0.1, 0.2, 0.3] },
      { name: 'the "yard"', ambient: [0, 0, 0] },
    ],
    portals: [
      {
        id: 7,
        corners: [
          [0, 0, 0],
          [0, 64, 0],
          [0, 64, 96],
        ],
        sector: 'hall',
        mirror: true,
        targets: [7, 9],
        order: 'shuffle',
      },
    ],
    entities: [
      {
        properties: [
          ['classname', 'worldspawn'],
          ['message', 'Café {1} // "one"\n\ttwo'],
          ['wad', 'c:\\quake\\new\\'],
          ['wad', ''],
        ],
        sector: 'hall',
        brushes: [
          {
            faces: [
              face(0, '{grate', {
                type: 'standard',
                offset: [8, -7.5e-6],
                rotation: 15,
                scale: [0.5, -2],
              }),
              face(8, '128', {
                type: 'valve',
                axes: [
                  [1, 0, 0],
                  [0, -1, 1.2e-16],
                ],
                offset: [0, 0],
                rotation: 0,
                scale: [1, 1],
              }),
              face(16, 'old brick', {
                type: 'matrix',
                rows: [
                  [0.015625, 0, 0],
                  [0, 0.015625, 1e21],
                ],
              }),
            ],
            sector: 'hall',
          },
        ],
        patches: [
          {
            texture: 'base/arch',
            rows: [0, 1, 2].map((x) =>
              [0, 1, 2].map((y) => [x * 32, y * 32, (x % 2) * 64, x / 2, y / 2]),
            ),
            flags,
            subdivisions: [4, 2],
            sector: 'hall',
          },
        ],
        polygons: [polygon(0)],
        meshes: [
          {
            name: 'table',
            polygons: [polygon(30), polygon(32)],
            smoothing: 45,
            sector: 'the "yard"',
          },
        ],
      },
    ],
  };
}
