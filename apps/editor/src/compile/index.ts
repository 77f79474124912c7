export { createCompiler } from './compiler.js';
export type { Compiled, Compiler, CompilerStage, CompileWarning } from './types.js';
