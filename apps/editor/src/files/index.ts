// `createFiles({ editor, textures, compiler, ...host: FilesHost }): Files`
export type { Files, FilesHost, Notice, Question, Recoverable } from './types.js';
