export { createSenses } from './senses/senses.js';
export type { Contact, Senses, SensesOptions, SensesTuning } from './senses/senses.js';
export { createFlock, type Flock, type FlockOptions, type FlockTuning } from './steering/flock.js';
export * as steering from './steering/forces.js';
export { createSpatialHash, type SpatialHash } from './steering/spatial-hash.js';
export type { Moving, Steered, Wanderer } from './steering/types.js';
