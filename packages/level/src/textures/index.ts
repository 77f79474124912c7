export { decodeEmbeddedTexture, embedTexture } from './embedded.js';
export { loadLevelTextures, type LevelTextures, type LoadLevelTexturesOptions } from './load.js';
export type { LevelTexture } from './texture.js';
