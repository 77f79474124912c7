export { readMap, type ReadMapResult, type ReadMapOptions } from './parse.js';
export { writeMap, type WriteMapOptions } from './write.js';
