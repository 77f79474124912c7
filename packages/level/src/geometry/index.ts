// What the level compiler shares with this package, so that both read a document alike.
export { frameNames } from '../animation.js';
export { className, entityNumbers, entityOrigin, exportedEntities } from '../entities.js';
export {
  CONTENTS_LAVA,
  CONTENTS_MIST,
  CONTENTS_SLIME,
  isLiquid,
  isOrigin,
  isHint,
  type Fill,
  type Material,
} from '../materials.js';
export { brushFill, createMaterialLookup, isVolume, reportTo, type MaterialOf } from '../parts.js';
export { isLadder, isPassable, numberedEntities } from '../parts.js';
export {
  brushShape,
  MAX_COORDINATE,
  WELD_DISTANCE,
  type BrushShape,
  type Report,
} from './brush.js';
export {
  areaVector,
  blendNormals,
  cornerAngle,
  triangulatePolygons,
  type Corner,
} from './free-polygons.js';
export { tessellatePatch, type Triangles } from './patch.js';
export { planeFromPoints, type Plane } from './plane.js';
export {
  BACK,
  BOTH,
  boxAround,
  boxesTouch,
  emptyBox,
  FRONT,
  growBox,
  ON,
  sidesOf,
} from './polygon.js';
export type { Box, Polygon } from './polygon.js';
export { textureRows, type TextureRow } from './projection.js';
export { standInTexture } from '../textures/stand-in.js';
export { STOCK_PATTERNS } from '../lighting/stock-patterns.js';
