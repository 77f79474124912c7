import { meshLevel } from '@zfx/level';
import { readMap } from '@zfx/level/map';

/** A brush between two corners, in engine space: metres, Y up. */
export function box([left, bottom, far], [right, top, near], texture) {
  const [x, y, z] = [left * 32, -near * 32, bottom * 32];
  const [X, Y, Z] = [right * 32, -far * 32, top * 32];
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

/** An image whose left and right halves each have one RGBA colour. */
export function image(left, right = left, { width = 64, height = 64, ...more } = {}) {
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(i % width < width / 2 ? left : right, i * 4);
  return { width, height, data, path: 'made.png', cutout: false, fullbright: false, ...more };
}

export const grey = (value) => image([value, value, value, 255]);

export function level(brushes, images = {}) {
  const textures = new Map(Object.entries(images));
  const { document } = readMap(`{\n"classname" "worldspawn"\n${brushes.join('\n')}\n}`);
  return { mesh: meshLevel(document, { textureSize: (name) => textures.get(name) }), textures };
}
