export { buildModel, findFinish, MODEL_NAMES, type ModelName } from './catalog.js';
export type { Finish } from './kit/paints.js';
export { createStokerDriver, type StokerDriver, type StokerMotion } from './stoker/driver.js';
export { ENAMELS, furnaceTint } from './tints.js';
