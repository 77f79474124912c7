// Pure geometry in map space. Nothing is changed in place, and what is unchanged is shared.
// An operation that would give an invalid brush throws a `Refusal`, whose message is for the user.
export {
  boxToBox,
  isMirror,
  mirroring,
  rotation,
  scaling,
  transformDirection,
  transformPoint,
  translation,
  type Transform,
} from './affine.js';
export { clipBrush, hollowBrush, intersectBrushes, mergeBrushes, subtractBrushes } from './csg.js';
export { cutDoorway, doorwayCorners, floorTexture, NO_WALL, planDoorway } from './doorway.js';
export type { Doorway, DoorwayBrushes, DoorwayRequest } from './doorway.js';
export {
  adjustFaceMapping,
  copyFaceStyle,
  faceMapping,
  faceUv,
  fitFace,
  resetFaceMapping,
  setFaceMapping,
  type FaceMapping,
  type MappingChange,
} from './face-mapping.js';
export {
  adjustPatchUvs,
  adjustPolygonUvs,
  planarMapFace,
  planarMapPatch,
  planarMapPolygon,
  type PlanarMap,
  type UvChange,
} from './planar-mapping.js';
export { brushPolygons, createPolygon, crossesItself } from './polygon.js';
export {
  boxBrush,
  MAX_SIDES,
  PRIMITIVES,
  type Primitive,
  type PrimitiveOptions,
} from './primitives.js';
export { Refusal } from './refusal.js';
export {
  brushAround,
  deleteVertices,
  extrudeFace,
  moveVertices,
  pushFace,
  snapBrush,
  transformVertices,
} from './reshape.js';
export { fitRoom, roomBrushes, type RoomOptions } from './room.js';
export {
  brushEdges,
  brushProblem,
  brushVertices,
  brushVolume,
  faceCorners,
  facePlane,
  samePoint,
  shapeOf,
} from './shape.js';
export { lowestStorey, openSpan, storeyAt, type Span } from './spans.js';
export { transformBrush, transformOutline, transformPatch, transformPolygon } from './transform.js';
export type { Axis, Point } from './vectors.js';
