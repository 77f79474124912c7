import { boxBrush, roomBrushes } from '../src/geometry/index.js';

const TEXTURES = { floor: 'tiles', wall: 'stone', ceiling: 'slate' };

/** The floor, the ceiling, then the walls. */
export const room = (inside = [0, 0, 0, 256, 256, 128]) =>
  roomBrushes(inside, { thickness: 16, textures: TEXTURES });

export const block = (box, texture = 'stone') => boxBrush(box, texture);

export const point = (classname, origin) => ({
  properties: [
    ['classname', classname],
    ['origin', origin],
  ],
  brushes: [],
  patches: [],
});

export const levelOf = (brushes, ...entities) => ({
  entities: [{ properties: [['classname', 'worldspawn']], brushes, patches: [] }, ...entities],
});

export const flatImage = (width, height, ...color) => ({
  width,
  height,
  data: Uint8Array.from({ length: width * height * 4 }, (_, i) => color[i % 4] ?? 255),
});
