import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import type { EntryPoint } from '../entry-points.js';

/** Examples are compiled as if they lay here, where Node's and three.js's types can be found. */
export const TOOL_FOLDER = fileURLToPath(new URL('../..', import.meta.url)).replaceAll('\\', '/');

/** Those of a strict project that runs in a page or in Node. */
export function createProgramOptions(
  entries: readonly EntryPoint[],
  fromSource: boolean,
): ts.CompilerOptions {
  const json = {
    target: 'ES2022',
    module: 'ESNext',
    moduleResolution: 'Bundler',
    moduleDetection: 'force',
    customConditions: fromSource ? ['zfx-source'] : [],
    paths: Object.fromEntries(entries.map(({ specifier, file }) => [specifier, [file]])),
    lib: ['ES2023', 'DOM', 'DOM.Iterable', 'DOM.AsyncIterable'],
    typeRoots: [`${TOOL_FOLDER}../../node_modules/@types`],
    types: ['node'],
    jsx: 'preserve',
    strict: true,
    checkJs: true,
    skipLibCheck: true,
    noEmit: true,
  };
  return ts.convertCompilerOptionsFromJson(json, TOOL_FOLDER).options;
}

export interface Compiler {
  /** For each name that the packages export, the entry points that have it. */
  listExports(): Map<string, EntryPoint[]>;
  /** Gives the errors in these files, which need not exist, and none from the packages. */
  compile(files: ReadonlyMap<string, string>): ts.Diagnostic[];
}

export function createCompiler(entries: readonly EntryPoint[], fromSource: boolean): Compiler {
  const options = createProgramOptions(entries, fromSource);
  const disk = ts.createCompilerHost(options);
  const parsed = new Map<string, ts.SourceFile | undefined>();

  function createProgram(roots: string[], files: ReadonlyMap<string, string>): ts.Program {
    return ts.createProgram(roots, options, {
      ...disk,
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
      fileExists: (name) => files.has(name) || disk.fileExists(name),
      getSourceFile(name, version) {
        const text = files.get(name);
        if (text !== undefined) return ts.createSourceFile(name, text, version);
        if (!parsed.has(name)) parsed.set(name, disk.getSourceFile(name, version));
        return parsed.get(name);
      },
    });
  }

  return {
    listExports() {
      const offered = entries.filter(({ isPublic }) => isPublic);
      const program = createProgram(
        offered.map(({ file }) => file),
        new Map(),
      );
      const checker = program.getTypeChecker();
      const exports = new Map<string, EntryPoint[]>();
      for (const entry of offered) {
        const module = checker.getSymbolAtLocation(program.getSourceFile(entry.file)!);
        for (const { name } of module ? checker.getExportsOfModule(module) : [])
          exports.set(name, [...(exports.get(name) ?? []), entry]);
      }
      return exports;
    },
    compile(files) {
      const program = createProgram([...files.keys()], files);
      const inFiles = [...files.keys()].flatMap((name) => {
        const source = program.getSourceFile(name);
        const syntax = program.getSyntacticDiagnostics(source);
        return syntax.length > 0 ? syntax : program.getSemanticDiagnostics(source);
      });
      return [...program.getOptionsDiagnostics(), ...inFiles];
    },
  };
}
