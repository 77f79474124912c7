export type { BrushEntity } from './compiled/brush-entity.js';
export type { GateView } from './compiled/gates.js';
export type { CompiledLevelView, CompiledViewOptions } from './compiled/view.js';
export type { Culling, CullingCounts } from './culling/culler.js';
export { createLevelLights, type LevelLights, type LevelLightsOptions } from './dynamic-lights.js';
export { createLevelView, type LevelView } from './level-view.js';
export type { ViewedLevel } from './mesh-view.js';
export type { LevelViewOptions } from './options.js';
export { createWorldView, type WorldView } from './world-view.js';
