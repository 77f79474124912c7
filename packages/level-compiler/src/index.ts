export { compileLevelInWorker } from './background/compile-in-worker.js';
export { compileLevel } from './compile-level.js';
export type {
  CompileFigures,
  CompileOptions,
  CompileOutput,
  CompilePreview,
  CompileProgress,
  CompileResult,
  CompileStage,
} from './compile-types.js';
export { lightLevel, type LightOptions } from './light/light-level.js';
export type { LightQuality } from './light/quality.js';
