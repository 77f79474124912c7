import { relative } from 'node:path';
import ts from 'typescript';
import { ownerOf, type Entry, type Package } from './packages.js';

/** The settings of someone's project. None has the condition that leads to our source. */
export interface Consumer {
  name: string;
  options: ts.CompilerOptions;
  imports(owner: Package, entry: Entry): boolean;
}

const NODE_NEXT = {
  module: ts.ModuleKind.NodeNext,
  moduleResolution: ts.ModuleResolutionKind.NodeNext,
};
const BUNDLER = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };

/** Sees every entry, so the reports are made from it. */
export const FULL_STACK: Consumer = {
  name: 'nodenext with DOM and Node types',
  options: { ...NODE_NEXT, lib: ['lib.es2022.d.ts', 'lib.dom.d.ts'], types: ['node'] },
  imports: () => true,
};

export const SERVER: Consumer = {
  name: 'nodenext without DOM types',
  options: { ...NODE_NEXT, lib: ['lib.es2022.d.ts'], types: ['node'] },
  imports: (owner) => !owner.needsDom,
};

export const PAGE: Consumer = {
  name: 'bundler without Node types',
  options: { ...BUNDLER, lib: ['lib.es2022.d.ts', 'lib.dom.d.ts'], types: [] },
  imports: (_owner, entry) => !entry.needsNode,
};

/**
 * Loads the published declarations of all that a consumer can import.
 * @param userFiles Code that imports the packages by name, wherever it lies.
 */
export function compile(
  root: string,
  packages: Package[],
  consumer: Consumer,
  userFiles: string[],
): ts.Program {
  const paths = packages
    .flatMap(({ entries }) => entries)
    .flatMap(({ specifier, types }): [string, string[]][] => (types ? [[specifier, [types]]] : []));
  const files = packages.flatMap((owner) =>
    owner.entries.flatMap((entry) => (consumer.imports(owner, entry) && entry.types) || []),
  );
  const options: ts.CompilerOptions = {
    ...consumer.options,
    target: ts.ScriptTarget.ES2022,
    strict: true,
    exactOptionalPropertyTypes: true,
    noEmit: true,
    // Only then, since it passes over each package's `exports`.
    ...(userFiles.length > 0 && { paths: Object.fromEntries(paths) }),
  };
  const host = ts.createCompilerHost(options);
  host.getCurrentDirectory = () => root;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  return ts.createProgram([...files, ...userFiles], options, host);
}

const packageNameOf = (specifier: string): string => /^(@[^/]+\/)?[^/]+/.exec(specifier)![0];

/** Types that resolve in the workspace only because a dev dependency is installed there. */
function undeclaredTypes(program: ts.Program, file: ts.SourceFile, owner: Package): string[] {
  const { importedFiles, typeReferenceDirectives } = ts.preProcessFile(file.text);
  const options = program.getCompilerOptions();
  const modules = importedFiles
    .map(({ fileName }) => fileName)
    .filter((specifier) => !/^(\.|#|node:)/.test(specifier))
    .map(
      (specifier) =>
        ts.resolveModuleName(specifier, file.fileName, options, ts.sys).resolvedModule?.packageId
          ?.name ?? packageNameOf(specifier),
    );
  return [...modules, ...typeReferenceDirectives.map(({ fileName }) => fileName)]
    .filter((name) => name !== owner.name && !owner.dependencies.includes(name))
    .map((name) => `needs the types of ${name}, which is not installed with ${owner.name}.`);
}

/** What a consumer's compiler would say of our declarations, with `skipLibCheck` off. */
export function typeProblems(root: string, packages: Package[], program: ts.Program): string[] {
  return program.getSourceFiles().flatMap((file) => {
    if (file.fileName.includes('/node_modules/')) return [];
    const owner = ownerOf(packages, file.fileName);
    const place = relative(root, file.fileName);
    const errors = [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ].map(({ start = 0, messageText }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      return `${place}:${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
    const undeclared = owner ? undeclaredTypes(program, file, owner) : [];
    return [...errors, ...undeclared.map((problem) => `${place}: ${problem}`)];
  });
}
