import ts from 'typescript';
import { listEntryPoints, type EntryPoint, type Workspace } from '../entry-points.js';
import type { Page, Problem } from '../pages.js';
import { listBlocks, type Block } from './blocks.js';
import { createCompiler, TOOL_FOLDER } from './compiler.js';

/** Its `given` comments hold for every page. */
const SHARED_GIVENS = 'tools/manual/README.md';

/** Its steps edit a project's files, so a proof of its own follows them. */
const TUTORIAL = 'docs/first-game.md';

/** Compiles all the pages' examples as one program. */
export function checkExamples(
  workspace: Workspace,
  pages: readonly Page[],
): { problems: Problem[]; count: number } {
  const blocks = pages.filter(({ path }) => path !== TUTORIAL).flatMap(listBlocks);
  const compiler = createCompiler(listEntryPoints(workspace), workspace.fromSource);
  const exports = compiler.listExports();
  const names = blocks.map(({ extension }, at) => `${TOOL_FOLDER}example-${at}.${extension}`);
  const files = new Map(blocks.map((block, at) => [names[at], asModule(block, blocks, exports)]));

  const problems: Problem[] = blocks.flatMap(({ file, line, escapes }) =>
    escapes.map((at) => ({
      file,
      line: line + at,
      message: 'this hides mistakes: give a real type',
    })),
  );
  for (const { file, start = 0, messageText } of compiler.compile(files)) {
    const message = ts.flattenDiagnosticMessageText(messageText, '\n');
    const block = file && blocks[names.indexOf(file.fileName)];
    if (!block) throw new Error(message);
    const lastLine = block.code.split('\n').length - 1;
    const line = block.line + Math.min(file.getLineAndCharacterOfPosition(start).line, lastLine);
    problems.push({ file: block.file, line, message });
  }
  return { problems, count: blocks.filter(({ isGiven }) => !isGiven).length };
}

/** Adds what the block lacks after its end, so that its lines keep their numbers. */
function asModule(block: Block, all: readonly Block[], exports: Map<string, EntryPoint[]>): string {
  const page = all.filter(({ file }) => file === block.file);
  const place = page.indexOf(block);
  const lenders = [
    ...page.slice(0, place).reverse(),
    ...page.slice(place + 1).filter(({ isGiven }) => isGiven),
    ...all.filter(({ file, isGiven }) => isGiven && file === SHARED_GIVENS),
  ];
  // A README's first example is the one that gets copied, so it must show all its imports.
  const showsImports =
    block.file.endsWith('README.md') && block === page.find(({ isGiven }) => !isGiven);

  const lines = [...block.mentioned].flatMap((name) => {
    const homes = (exports.get(name) ?? []).filter(({ isMain }) => isMain || block.isGiven);
    const lender = lenders.find(({ declared }) => declared.has(name));
    if (lender && !(showsImports && homes.length > 0)) {
      const from = `'./example-${all.indexOf(lender)}.js'`;
      const isAssigned = lender.declared.get(name)?.isMutable && block.extension !== 'js';
      if (isAssigned) return `declare let ${name}: typeof import(${from}).${name};`;
      return `import { ${name} } from ${from};`;
    }
    const mains = homes.filter(({ isMain }) => isMain);
    const [home, rival] = mains.length > 0 ? mains : homes;
    return home && !rival && !showsImports ? `import { ${name} } from '${home.specifier}';` : [];
  });
  const lent = [...block.declared.keys()].filter((name) => !block.exported.has(name));
  return `${block.code}\n;${lines.join('')} export { ${lent.join(', ')} };`;
}
