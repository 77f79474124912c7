import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import MarkdownIt, { type Token } from 'markdown-it';

/** The page that lists all the others. The site's navigation is read from it. */
export const INDEX = 'docs/README.md';

const HOMES = ['packages', 'apps', 'tools'];

export interface Problem {
  readonly file: string;
  readonly line?: number;
  readonly message: string;
}

export interface Heading {
  readonly depth: number;
  readonly text: string;
  /** The anchor that GitHub gives it. */
  readonly id: string;
}

export interface Page {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly title: string;
  readonly tokens: Token[];
  readonly headings: readonly Heading[];
}

/** The folder of each package, app and tool. */
export function listProjects(root: string): string[] {
  return HOMES.filter((home) => existsSync(join(root, home)))
    .flatMap((home) => readdirSync(join(root, home)).map((name) => `${home}/${name}`))
    .filter((folder) => existsSync(join(root, folder, 'package.json')))
    .sort();
}

/** The manual is the root's README, all of `docs`, and each project's README. */
export function readPages(root: string): Page[] {
  const docs = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join('docs', name.replaceAll('\\', '/')));
  return ['README.md', ...docs.sort(), ...listProjects(root).map((folder) => `${folder}/README.md`)]
    .filter((path) => existsSync(join(root, path)))
    .map((path) => parsePage(path, readFileSync(join(root, path), 'utf8')));
}

export function parsePage(path: string, text: string): Page {
  const tokens = new MarkdownIt({ html: true }).parse(text.replace(/^\uFEFF/, ''), {});
  const slugger = new GithubSlugger();
  const headings = tokens.flatMap((token, at) => {
    if (token.type !== 'heading_open') return [];
    const text = plainText(tokens[at + 1]);
    const id = slugger.slug(text);
    token.attrSet('id', id);
    return [{ depth: Number(token.tag.slice(1)), text, id }];
  });
  return { path, title: headings[0]?.text ?? path, tokens, headings };
}

/** An inline token's words, without their markup. */
export function plainText({ children }: Pick<Token, 'children'>): string {
  return (children ?? [])
    .map(({ type, content }) =>
      type === 'softbreak' ? ' ' : type === 'text' || type === 'code_inline' ? content : '',
    )
    .join('');
}
