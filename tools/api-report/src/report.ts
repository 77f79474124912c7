import ts from 'typescript';
import { byName, ownerOf, type Entry, type Package } from './packages.js';
import { exportsOf, isModule, mentionedBy, print, type Export } from './symbols.js';

const section = (title: string, blocks: string[]): string =>
  `## ${title}\n\n\`\`\`ts\n${blocks.join('\n')}\n\`\`\`\n`;

/** All that one package promises, as Markdown that changes only when the promise does. */
export function writeReport(program: ts.Program, packages: Package[], subject: Package): string {
  const checker = program.getTypeChecker();
  const text = (symbol: ts.Symbol): string => print(checker, symbol);
  const moduleOf = ({ types }: Entry): ts.Symbol | undefined =>
    types ? checker.getSymbolAtLocation(program.getSourceFile(types)!) : undefined;
  const homeOf = (symbol: ts.Symbol): Package | undefined =>
    ownerOf(packages, symbol.declarations?.[0].getSourceFile().fileName ?? '');
  /** Where each declaration was printed. An entry's own module has its own section. */
  const printedIn = new Map(subject.entries.map((entry) => [moduleOf(entry), entry.specifier]));

  function describe({ name, symbol, typeOnly }: Export, specifier: string): string {
    const home = homeOf(symbol);
    const elsewhere = printedIn.get(symbol) ?? (home === subject ? undefined : home?.name);
    const alias = symbol.name === name ? name : `${symbol.name} as ${name}`;
    if (elsewhere && isModule(symbol)) return `export * as ${name} from '${elsewhere}';`;
    const isShort = home === subject && (symbol.flags & ts.SymbolFlags.Function) !== 0;
    if (elsewhere && !isShort)
      return `export ${typeOnly ? 'type ' : ''}{ ${alias} } from '${elsewhere}';`;
    printedIn.set(symbol, specifier);
    if (isModule(symbol)) {
      const members = exportsOf(checker, symbol).map((member) => describe(member, specifier));
      return `namespace ${name} {\n${members.join('\n').replace(/^/gm, '  ')}\n}`;
    }
    const renamed = alias === name ? '' : `// Exported as ${name}.\n`;
    return `${renamed}${typeOnly ? '// Exported as a type only.\n' : ''}${text(symbol)}`;
  }

  const sections = subject.entries.map((entry) => {
    const module = moduleOf(entry);
    if (!entry.types) return `## ${entry.specifier}\n\nFiles, without types.\n`;
    // It declares other modules, and is none itself.
    if (!module) return section(entry.specifier, [program.getSourceFile(entry.types)!.text.trim()]);
    const blocks = exportsOf(checker, module).map((one) => describe(one, entry.specifier));
    return section(entry.specifier, blocks);
  });

  const reachable = new Set([...printedIn.keys()].filter((symbol) => symbol !== undefined));
  for (const symbol of reachable) {
    for (const other of mentionedBy(checker, symbol)) {
      if (homeOf(other) === subject) reachable.add(other);
    }
  }
  const unnamed = [...reachable]
    .filter((symbol) => !printedIn.has(symbol))
    .sort((a, b) => byName(a.name, b.name) || byName(text(a), text(b)));
  if (unnamed.length > 0) sections.push(section('Reachable, but not exported', unnamed.map(text)));

  return [`# ${subject.name}\n\nWritten by \`npm run api\`. Do not edit.\n`, ...sections].join(
    '\n',
  );
}
