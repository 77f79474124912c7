export { createPlay } from './play.js';
export type { Play, Viewpoint } from './types.js';
