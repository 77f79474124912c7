export {
  createProgressiveGeometry,
  type ProgressiveGeometry,
  type ProgressiveGeometryOptions,
} from './progressive-geometry.js';
export {
  createProgressiveMesh,
  type ProgressiveMesh,
  type ProgressiveMeshOptions,
} from './progressive-mesh.js';
