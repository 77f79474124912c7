import ts from 'typescript';
import { byName } from './packages.js';

export interface Export {
  name: string;
  symbol: ts.Symbol;
  /** A class or constant that users can name, but not reach at run time. */
  typeOnly: boolean;
}

const isAlias = (symbol: ts.Symbol): boolean => (symbol.flags & ts.SymbolFlags.Alias) !== 0;

function isTypeOnly(checker: ts.TypeChecker, exported: ts.Symbol): boolean {
  let link: ts.Symbol | undefined = exported;
  for (; link && isAlias(link); link = checker.getImmediateAliasedSymbol(link)) {
    if (link.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration)) return true;
  }
  return false;
}

/** What a module exports, by name. */
export function exportsOf(checker: ts.TypeChecker, module: ts.Symbol): Export[] {
  return checker
    .getExportsOfModule(module)
    .map((exported) => {
      const symbol = isAlias(exported) ? checker.getAliasedSymbol(exported) : exported;
      const isValue = (symbol.flags & ts.SymbolFlags.Value) !== 0;
      return { name: exported.name, symbol, typeOnly: isValue && isTypeOnly(checker, exported) };
    })
    .sort((a, b) => byName(a.name, b.name));
}

export const isModule = (symbol: ts.Symbol): boolean =>
  symbol.declarations?.some(ts.isSourceFile) ?? false;

/** The top-level statements that declare a symbol: several for overloads, none for a member. */
export function statementsOf(symbol: ts.Symbol): ts.Node[] {
  return (symbol.declarations ?? [])
    .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
    .filter((node) => !ts.isSourceFile(node) && ts.isSourceFile(node.parent));
}

/** The strings that a type such as `keyof typeof TABLE` stands for. The table is no promise. */
function derivedChoices(checker: ts.TypeChecker, symbol: ts.Symbol): string[] | undefined {
  const [node] = statementsOf(symbol);
  if (!node || !ts.isTypeAliasDeclaration(node) || !/\btypeof\b/.test(node.getText())) return;
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (!type.isUnion() || !type.types.every((choice) => choice.isStringLiteral())) return;
  return type.types.map(({ value }) => `'${value}'`).sort(byName);
}

/** The top-level declarations that a symbol's own declaration mentions. */
export function mentionedBy(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol[] {
  if (derivedChoices(checker, symbol)) return [];
  const found: ts.Symbol[] = [];
  const visit = (node: ts.Node): void => {
    const named = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    if (named) found.push(isAlias(named) ? checker.getAliasedSymbol(named) : named);
    ts.forEachChild(node, visit);
  };
  statementsOf(symbol).forEach(visit);
  return found.filter((other) => statementsOf(other).length > 0);
}

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** A symbol's declarations without comments, keywords that all share, or private members. */
export function print(checker: ts.TypeChecker, symbol: ts.Symbol): string {
  const choices = derivedChoices(checker, symbol);
  if (choices) return `type ${symbol.name} = ${choices.join(' | ')};`;
  return statementsOf(symbol)
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()))
    .join('\n')
    .replace(/^(export )?(declare )?/gm, '')
    .replace(/^ +(#private|private (?!constructor).*);\n/gm, '')
    .replace(/import\("[^"]+"\)\./g, '')
    .replace(/\[\n[^[\]{}]*\]/g, (tuple) => `[${tuple.slice(1, -1).trim().replace(/\s+/g, ' ')}]`)
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
}
