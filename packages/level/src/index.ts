export type { LevelComment } from './comments.js';
export type { LevelDescription } from './describe.js';
export type {
  Brush,
  BrushFace,
  EmbeddedTexture,
  FreePolygon,
  LevelDocument,
  LevelEntity,
  MapPoint,
  MatrixProjection,
  Patch,
  PatchPoint,
  PolygonMesh,
  Portal,
  Sector,
  StandardProjection,
  SurfaceFlags,
  TextureProjection,
  ValveProjection,
} from './document.js';
export { entityClass, entityNumbers, entityOrigin, entityValue } from './entities.js';
export type { TextureSize } from './geometry/projection.js';
export { Contents } from './level.js';
export type {
  Level,
  LevelBrushes,
  LevelCells,
  LevelChunk,
  LevelCollision,
  LevelFaces,
  LevelGate,
  LevelLighting,
  LevelMaterial,
  LevelModel,
  LevelPortals,
  LevelProbes,
  LevelSector,
  LevelTree,
  LevelVertices,
  PlacedEntity,
} from './level.js';
export { levelLights, type LevelLight } from './lights.js';
export type { SurfaceKind } from './materials.js';
export { collisionMesh, type CollisionMesh, type CollisionOptions } from './mesh/collision.js';
export {
  meshLevel,
  type LevelBounds,
  type LevelMesh,
  type LevelSurface,
  type MeshLevelOptions,
} from './mesh/mesh-level.js';
export { canSee, cellAt } from './queries/cells.js';
export { describeLevel, type CompiledLevelDescription } from './queries/describe.js';
export { createLevelTracer, type LevelTracer, type LevelTracerOptions } from './queries/tracer.js';
export { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from './space.js';
export { spawnPoints, type SpawnPoint } from './spawn-points.js';
export type { LevelTexture } from './textures/texture.js';
export { evaluateStyles } from './lighting/evaluate-styles.js';
export { sampleLight, sampleLightCube } from './lighting/sample-light.js';
