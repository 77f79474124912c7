// `createTextureLibrary(): TextureLibrary` needs nothing else, so make it first.
export type { AddedTextures, TextureEntry, TextureLibrary, TextureOrigin } from './types.js';
