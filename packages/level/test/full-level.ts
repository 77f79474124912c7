import type { Level, LevelBrushes } from '../src/index.js';

const f32 = (...values: number[]) => Float32Array.from(values);
const u32 = (...values: number[]) => Uint32Array.from(values);
const pixels = (count: number, colours: number) =>
  Uint8Array.from(
    { length: count * 4 },
    (_, i) => (((i >> 2) % colours) * [1, 7, 0.5, 3][i & 3]) & 255,
  );

function box(half: number): LevelBrushes {
  const normals = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];
  return {
    contents: Uint8Array.of(1),
    bounds: f32(-half, -half, -half, half, half, half),
    firstPlane: u32(0, 6),
    planes: f32(...normals.flatMap((normal) => [...normal, -half])),
  };
}

/** A small level with every field. */
export function fullLevel(): Level {
  const model = (firstFace: number) => ({
    bounds: {
      min: [-4, 0, -0.1],
      max: [4, 3, 4],
    },
    firstFace,
    faceCount: 1,
    collision: {
      brushes: box(1),
      positions: f32(0, 0, 0, 1, 0, 0, 0, 0, 1),
      indices: u32(0, 2, 1),
      hulls: [{ halfExtents: [0.5, 0.875, 0.5], brushes: box(1.5) }],
    },
  });
  return {
    entities: [
      {
        properties: [
          ['classname', 'worldspawn'],
          ['message', 'Größe "1"\n\u{1f5fa}'],
          ['message', ''],
        ],
        model: 0,
      },
      { properties: [['classname', 'func_door']], model: 1 },
    ],
    models: [model(0), model(1)],
    textures: new Map([
      [
        '+0lamp',
        {
          width: 16,
          height: 8,
          data: pixels(128, 5),
          path: 'lamps.wad',
          cutout: true,
          fullbright: false,
        },
      ],
      [
        '__proto__',
        {
          width: 20,
          height: 15,
          data: pixels(300, 300),
          path: 'art/a.png',
          cutout: false,
          fullbright: true,
          normalMap: { width: 20, height: 15, data: pixels(300, 290) },
          glossMap: { width: 2, height: 1, data: pixels(2, 2) },
          glowMap: { width: 4, height: 3, data: pixels(12, 3) },
        },
      ],
    ]),
    materials: [
      { frames: ['+0lamp', '__proto__'], switchedFrames: ['__proto__'], kind: 'cutout' },
      { frames: ['__proto__'], switchedFrames: ['+0lamp'], kind: 'teleport' },
    ],
    vertices: {
      positions: f32(-4, 0, 0, 4, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 4, 0, 3, 0, 0, 3, 4),
      normals: f32(0, 0, 1, 0, 0, 1, 0, 0, 1, -1, -0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0),
      uvs: f32(0, 0, 1, 0, 0.5, 1, 0, 0, 0.1, 0, 0, 1e-7, 0.1, 1),
    },
    indices: u32(0, 1, 2, 3, 4, 5, 5, 4, 6),
    faces: {
      materials: Uint16Array.of(1, 0),
      firstVertex: u32(0, 3, 7),
      firstIndex: u32(0, 3, 9),
      gridWidths: Uint16Array.of(0, 2),
    },
    tree: {
      planes: f32(0, 0, 1, 0, 1, 0, 0, 0),
      children: Int32Array.of(1, ~0, ~1, ~2),
      leafCells: Int32Array.of(-1, 0, 1),
    },
    cells: {
      bounds: f32(0, 0, 0, 4, 3, 4, -4, 0, 0, 0, 3, 4),
      sectors: Uint16Array.of(0, 1),
      firstFace: u32(0, 1, 2),
      faces: u32(0, 0),
      visibility: u32(3, 2),
    },
    portals: {
      cells: Int32Array.of(0, 1),
      planes: f32(1, 0, 0, 0),
      firstCorner: u32(0, 3),
      corners: f32(0, 0, 0, 0, 3, 0, 0, 0, 4),
      gates: [
        {
          id: 70,
          portals: [0],
          corners: [
            [0, 0, 0],
            [0, 3, 0],
            [0, 0, 4.1],
          ],
          doors: [1],
          mirror: false,
          targets: [0, 0],
          order: 'shuffle',
        },
      ],
    },
    sectors: [
      { name: 'hall', ambient: [0, 0, 0] },
      { name: '', ambient: [0.1, 0.2, 0.3] },
    ],
    light: {
      lightmap: { width: 17, height: 17, data: pixels(289, 289) },
      range: 4,
      uvs: f32(0, 0, 0.25, 0, 0, 0.25, 0.5, 0.5, 0.75, 0.5, 0.5, 0.75, 0.75, 0.75),
      styles: Uint8Array.of(0, 32, 255, 255, 0, 255, 255, 255),
      layerSteps: f32(0.25, 0),
      colors: Float32Array.from({ length: 21 }, (_, i) => i / 20),
      patterns: new Map([
        [32, 'az'],
        [0, 'm'],
      ]),
      probes: {
        origin: [-4, 0, 0],
        spacing: [8, 1, 1],
        counts: [2, 1, 1],
        data: Uint8Array.from({ length: 38 }, (_, i) => (i % 19 === 18 ? 1 : i * 5)),
      },
    },
    sealed: true,
    chunks: new Map([['navigation', { version: 3, bytes: Uint8Array.of(1, 2, 3, 4, 5) }]]),
  };
}
