export { prepareModel, type ModelAsset, type PrepareModelOptions } from './asset.js';
export { createModelCameras, createModelLights } from './fixtures.js';
export { createModel, type Model } from './model.js';
export {
  createModelPool,
  type ModelPool,
  type ModelPoolOptions,
  type ModelReader,
} from './pool.js';
