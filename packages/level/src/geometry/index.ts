// For tools that work on a document's shapes, and must read them as the compiler does.
export { frameNames } from '../animation.js';
export { isLiquid, type Fill, type Material } from '../materials.js';
export { brushFill, createMaterialLookup, type MaterialOf } from '../parts.js';
export { isPassable, isVolume, numberedEntities } from '../parts.js';
export { standInTexture } from '../textures/stand-in.js';
export { brushShape, MAX_COORDINATE, WELD_DISTANCE } from './brush.js';
export type { BrushShape, Report, Side } from './brush.js';
export { areaVector, triangulatePolygons } from './free-polygons.js';
export { tessellatePatch, type Grid, type Triangles } from './patch.js';
export { planeFromPoints, type Plane } from './plane.js';
export { boxAround, boxesTouch, emptyBox, growBox, type Box, type Polygon } from './polygon.js';
export { textureRows, type TextureRow } from './projection.js';
