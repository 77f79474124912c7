export { createBloom, type Bloom, type BloomSettings } from './bloom.js';
export type { PostEffect, ScreenInputs } from './effect.js';
export { createGreyscale } from './greyscale.js';
export { createPostProcess } from './post-process.js';
export type { PostProcess, PostSettings } from './types.js';
export { createScreenFade } from './screen-fade.js';
export type { ScreenFade, ScreenFadeOptions, StencilMask } from './screen-fade.js';
export { createScreenPass } from './screen-pass.js';
export type { ScreenPass, ScreenPassInputs, ScreenPassOptions } from './screen-pass.js';
export {
  acesToneMapping,
  agxToneMapping,
  neutralToneMapping,
  reinhardToneMapping,
} from './tone-mapping.js';
export { createVignette } from './vignette.js';
