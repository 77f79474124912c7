export type { Arena, ArenaOptions, ArenaPlace, Pickup } from './arena/types.js';
export type * from './client/types.js';
export type * from './match/bot-types.js';
export type * from './match/types.js';
export { RULES } from './rules.js';
export type * from './server/types.js';
export type * from './types.js';
