export { readCompiledLevel, type ReadCompiledOptions } from './read.js';
export { validateLevel } from './validate.js';
export { writeCompiledLevel } from './write.js';
