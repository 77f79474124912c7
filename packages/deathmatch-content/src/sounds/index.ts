export { buildSound, SOUND_NAMES, type BuiltSound, type SoundName } from './catalog.js';
export type { SoundDefaults } from './recipe.js';
