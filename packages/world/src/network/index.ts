export { hostWorld, type HostWorldOptions, type WorldHost } from './host.js';
export { joinWorld, type JoinWorldOptions, type WorldLink } from './join.js';
export { defineWorldReplication } from './spec.js';
export type { WorldAvatar, WorldExtras, WorldSpec } from './spec.js';
export type { WorldActor, WorldRules } from './step.js';
