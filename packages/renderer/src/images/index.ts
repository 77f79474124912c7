export { createKeyedTexture, type ColorKey, type KeyOptions } from './color-keys.js';
export { loadTexture, type ImageSource, type LoadTextureOptions } from './load.js';
export { heightsToNormalMap, type HeightMapOptions } from './normal-map.js';
export { imageToPng } from './png.js';
export { createTexturePool, type TexturePool } from './pool.js';
export type { ReadableImage, RgbaImage } from './texels.js';
export { unpackTexels, type PackedImage, type TexelLayout } from './unpack.js';
