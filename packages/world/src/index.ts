export type {
  Dialect,
  EntityBehaviour,
  EntityDefinition,
  EntityKind,
  EntitySelf,
  FlagDefinition,
  KeyDefinition,
} from './kind.js';
export { entityKinds } from './kinds/index.js';
export type {
  Actor,
  EntityRoute,
  World,
  WorldEntity,
  WorldEvent,
  WorldEventType,
  WorldOptions,
  WorldState,
  WorldTracer,
} from './types.js';
export { createWorld } from './world.js';
