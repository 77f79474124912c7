export { describeModel, type ModelDescription } from './describe.js';
export { detectModelFormat, MODEL_EXTENSIONS, type ModelFormat } from './formats.js';
export type * from './model-data.js';
export type { ReadModelOptions } from './options.js';
export { readModel } from './read-model.js';
export { forEachPosedPart, modelBounds, type ModelBounds } from './rest-pose.js';
export { storedBounds } from './stored-bounds.js';
