export { array, struct } from './composites.js';
export { angle, bool, fixed, float32, float64, int, oneOf, uint } from './scalars.js';
export { bytes, list, optional, string } from './sequences.js';
