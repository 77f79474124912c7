export { createGameSound } from './sound.js';
export type * from './types.js';
