// Lets plain Node load the packages' TypeScript sources.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { version } = createRequire(import.meta.url)('vite/package.json');
const CACHE = new URL(`../node_modules/.cache/zfx-source-${version}/`, import.meta.url);

export function resolve(specifier, context, nextResolve) {
  if (/^(?:\.|file:).*\.js$/.test(specifier)) {
    const source = new URL(specifier.replace(/js$/, 'ts'), context.parentURL);
    if (existsSync(source)) return { url: source.href, shortCircuit: true };
  }
  return nextResolve(specifier, { ...context, conditions: ['zfx-source', ...context.conditions] });
}

export async function load(url, context, nextLoad) {
  if (!url.startsWith('file:') || !url.endsWith('.ts')) return nextLoad(url, context);
  const file = fileURLToPath(url);
  const text = readFileSync(file, 'utf8');
  const kept = new URL(createHash('sha256').update(file).update(text).digest('hex'), CACHE);
  if (!existsSync(kept)) keep(kept, await compile(text, file));
  return { format: 'module', source: readFileSync(kept), shortCircuit: true };
}

async function compile(text, file) {
  // Loading Vite takes longer than most workers live, so it waits until the cache misses.
  const { transformWithOxc } = await import('vite');
  const { code, map } = await transformWithOxc(text, file, { target: 'es2022', sourcemap: true });
  const encoded = Buffer.from(JSON.stringify({ ...map, sourcesContent: [] })).toString('base64');
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
}

/** Another process may read the file at any moment, so it appears whole. */
function keep(file, code) {
  const draft = new URL(randomUUID(), CACHE);
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(draft, code);
  renameSync(draft, file);
}
