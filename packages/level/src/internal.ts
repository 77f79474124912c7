// What the level compiler shares with this package, so that both read a document alike.
// Not for users: any release may change it.
export { exportedEntities } from './entities.js';
export { blendNormals, cornerAngle, type Corner } from './geometry/free-polygons.js';
export { BACK, BOTH, FRONT, ON, sidesOf } from './geometry/polygon.js';
export { LightKeys } from './lighting/light-keys.js';
export { DEFAULT_BRIGHTNESS, isGlowing, lightBrightness } from './lighting/light-rules.js';
export { lightDialect, lightEnd, lightFade, type LightDialect } from './lighting/light-rules.js';
export { STOCK_PATTERNS } from './lighting/stock-patterns.js';
export { CONTENTS_LAVA, CONTENTS_MIST, CONTENTS_SLIME, isHint, isOrigin } from './materials.js';
export { isLadder, reportTo } from './parts.js';
