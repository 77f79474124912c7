export { createFiles } from './files.js';
export type { Files, FilesHost, Notice, Question, Recoverable } from './types.js';
