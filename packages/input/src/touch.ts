export { createTouchControls } from './touch/touch-controls.js';
export type { TouchButton, TouchOptions } from './touch/types.js';
