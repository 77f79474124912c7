// What importers share. None of it is exported from the package, but for `ReadModelOptions`.
export { beginModel } from './begin.js';
export { createMaterial, createNode, linearColor, srgbToLinear } from './defaults.js';
export { finishModel, type ModelDraft } from './finish.js';
export { createImageTable, type ImageTable } from './image-table.js';
export { checkLimit, LIMITS } from './limits.js';
export { buildMeshes, buildParts } from './mesh/build-parts.js';
export type * from './mesh/polygon-mesh.js';
export { packWeights } from './mesh/weights.js';
export type * from './model-data.js';
export { createNeighbourReader, type FoundFile, type ReadNeighbour } from './neighbours.js';
export type { ReadModelOptions } from './options.js';
export { baseName, extensionOf, stemOf } from './paths.js';
export { createWarnings, type Warnings } from './warnings.js';
