export { enamelOf } from './colors.js';
export { createEffects } from './effects.js';
export { CASTERS } from './layers.js';
export { loadEffectModels } from './models.js';
export type * from './types.js';
