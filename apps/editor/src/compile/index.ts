// `createCompiler({ editor, textures }): Compiler`
export type { Compiled, Compiler, CompilerStage, CompileWarning } from './types.js';
