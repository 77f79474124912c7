export { readLevelDocument } from './parse.js';
export { writeLevelDocument } from './write.js';
