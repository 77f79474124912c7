import ts from 'typescript';
import type { Page } from '../pages.js';

const EXTENSIONS: Record<string, string | undefined> = {
  ts: 'ts',
  typescript: 'ts',
  tsx: 'tsx',
  js: 'js',
  javascript: 'js',
};

/** A comment that declares what a page's fragments take for granted. */
const GIVEN = /^\s*<!-- given\n([^]*?)-->/;

/** An example, or the declarations in a `given` comment. Each is compiled as a module. */
export interface Block {
  readonly file: string;
  /** Where its first line stands in that file. */
  readonly line: number;
  readonly code: string;
  readonly extension: string;
  readonly isGiven: boolean;
  /** The names at its top level, and whether each can be assigned. */
  readonly declared: ReadonlyMap<string, { readonly isMutable: boolean }>;
  readonly exported: ReadonlySet<string>;
  /** Every identifier that may refer to something outside it. */
  readonly mentioned: ReadonlySet<string>;
  /** Lines within it, from 0, that switch checking off. */
  readonly escapes: readonly number[];
}

export function listBlocks({ path, tokens }: Page): Block[] {
  return tokens.flatMap(({ type, info, content, map }) => {
    const line = (map?.[0] ?? 0) + 2;
    const given = type === 'html_block' ? GIVEN.exec(content) : null;
    if (given) return [createBlock(path, line, given[1], 'ts', true)];
    const extension = type === 'fence' && EXTENSIONS[info.trim().split(' ')[0].toLowerCase()];
    return extension ? [createBlock(path, line, content, extension, false)] : [];
  });
}

export function createBlock(
  file: string,
  line: number,
  code: string,
  extension: string,
  isGiven: boolean,
): Block {
  const source = ts.createSourceFile(`block.${extension}`, code, ts.ScriptTarget.Latest, true);
  const declared = new Map<string, { isMutable: boolean }>();
  const exported = new Set<string>();
  const mentioned = new Set<string>();
  const escapes = code
    .split('\n')
    .flatMap((text, at) => (/@ts-(?:ignore|nocheck)/.test(text) ? [at] : []));

  const visit = (node: ts.Node): void => {
    if (node.kind === ts.SyntaxKind.AnyKeyword)
      escapes.push(source.getLineAndCharacterOfPosition(node.getStart()).line);
    if (ts.isIdentifier(node)) {
      const { parent } = node;
      const isName = (parent as ts.NamedDeclaration).name === node;
      if (!isName || ts.isShorthandPropertyAssignment(parent)) mentioned.add(node.text);
      else if (isTopLevel(parent)) {
        const isMutable =
          (ts.getCombinedNodeFlags(parent) & ts.NodeFlags.BlockScoped) === +ts.NodeFlags.Let;
        declared.set(node.text, { isMutable });
        if (ts.getCombinedModifierFlags(parent as ts.Declaration) & ts.ModifierFlags.Export)
          exported.add(node.text);
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  for (const name of declared.keys()) mentioned.delete(name);
  return { file, line, code, extension, isGiven, declared, exported, mentioned, escapes };
}

function isTopLevel(declaration: ts.Node): boolean {
  if (ts.isImportClause(declaration) || ts.isImportSpecifier(declaration)) return true;
  if (ts.isNamespaceImport(declaration)) return true;
  const whole = ts.isBindingElement(declaration)
    ? ts.walkUpBindingElementsAndPatterns(declaration)
    : declaration;
  if (!ts.isVariableDeclaration(whole)) return ts.isSourceFile(whole.parent);
  const statement = whole.parent.parent;
  return ts.isVariableStatement(statement) && ts.isSourceFile(statement.parent);
}
