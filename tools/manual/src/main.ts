import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Workspace } from './entry-points.js';
import { readPages, type Problem } from './pages.js';

const USAGE = 'Usage: main.js check|site|check-site ROOT [--out FOLDER] [--source]';

const commands: Record<string, (workspace: Workspace, site: string) => Promise<Problem[]>> = {
  async check(workspace) {
    const { checkIndex, checkLinks } = await import('./check/check-links.js');
    const { checkExamples } = await import('./check/check-examples.js');
    const { root } = workspace;
    const pages = readPages(root);
    const { problems, count } = checkExamples(workspace, pages);
    console.log(`Compiled ${count} examples, and followed the links of ${pages.length} pages.`);
    return [...problems, ...checkLinks(root, pages), ...checkIndex(root, pages)];
  },
  async site(workspace, site) {
    const { buildSite } = await import('./site/build-site.js');
    await buildSite(workspace, site);
    console.log(`The site is in ${relative('.', site)}. Serve it from any folder of any server.`);
    return [];
  },
  async 'check-site'(_, site) {
    const { checkSite } = await import('./check/check-site.js');
    return checkSite(site);
  },
};

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { out: { type: 'string' }, source: { type: 'boolean' } },
  });
  const [name, root] = positionals;
  if (positionals.length !== 2 || !Object.hasOwn(commands, name)) throw new Error(USAGE);
  const workspace = { root: resolve(root), fromSource: values.source ?? false };
  const problems = await commands[name](workspace, resolve(values.out ?? join(root, 'site')));
  for (const { file, line, message } of problems)
    console.error(`${file}${line ? `:${line}` : ''}: ${message}`);
  if (problems.length > 0) process.exitCode = 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
