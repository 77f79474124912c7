export { createTextureLibrary } from './library.js';
export type { AddedTextures, TextureEntry, TextureLibrary, TextureOrigin } from './types.js';
