import { createRequire } from 'node:module';
import { basename, extname, resolve } from 'node:path';
import { fnv1a, formatProblem, messageOf, ZfxError, type Warning } from '@zfx/core';
import type { Plugin, ResolvedConfig } from 'vite';
import { LevelFile } from './level-file.js';
import type { ZfxOptions } from './options.js';

const LEVEL = /\.(map|zfxmap|zfxlevel|bsp)$/i;
/** The dev server takes any URL that ends in `.map` for a source map, so the module gets another name. */
const PREFIX = '\0zfx-level:';
const SUFFIX = '.js';
const SERVED = '@zfx-level/';
const READER = '@zfx/level/compiled';
/** More would scroll the first, which is often the cause of the rest, off the screen. */
const MAX_PRINTED_WARNINGS = 10;

const idOf = (file: string): string => PREFIX + file + SUFFIX;
const nameOf = (file: string): string => `${basename(file, extname(file))}.zfxlevel`;

/** Turns an import of a level into a function that loads it, compiled. */
export function levelsPlugin({ light }: ZfxOptions): Plugin {
  /** By a hash of the file's path, which is all that a URL says. */
  const levels = new Map<number, LevelFile>();
  let config: ResolvedConfig;
  /** Vite watches only the project, and a level may lie outside it. */
  let watch: ((files: string[]) => void) | undefined;

  function onCompiled(name: string, warnings: readonly Warning[], seconds: number): void {
    const { logger, command } = config;
    const options = { timestamp: command === 'serve' };
    logger.info(`${name} is ready, in ${seconds.toFixed(1)} s`, options);
    for (const warning of warnings.slice(0, MAX_PRINTED_WARNINGS)) {
      logger.warn(formatProblem({ ...warning, file: warning.file ?? name }), options);
    }
    const rest = warnings.length - MAX_PRINTED_WARNINGS;
    if (rest > 0) logger.warn(`${name} has ${rest} more warnings`, options);
  }

  return {
    name: 'zfx:levels',
    enforce: 'pre',
    // The pages and the server then get one compile.
    sharedDuringBuild: true,
    // Vite's scan misses what a level's module imports, and would reload the page on meeting it.
    config: ({ root = '.' }) => ({ optimizeDeps: { include: isInstalled(root) ? [READER] : [] } }),
    configResolved(resolved) {
      config = resolved;
    },

    resolveId: {
      filter: { id: LEVEL },
      async handler(source, importer) {
        const found = await this.resolve(source, importer);
        return found && !found.external && LEVEL.test(found.id) ? idOf(found.id) : found;
      },
    },

    async load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      const key = fnv1a(file);
      const level =
        levels.get(key) ?? new LevelFile(file, { root: config.root, light, onCompiled });
      levels.set(key, level);
      const bytes = await level.bytes().catch((error: unknown) => {
        const line = error instanceof ZfxError ? error.line : undefined;
        const loc = line === undefined ? undefined : { file, line, column: 0 };
        // The fault is the level's, so a trace through the compiler would only hide it.
        return this.error({ message: messageOf(error), id: file, loc, stack: '' });
      });

      const { environment } = this;
      const sources = [file, ...level.reads];
      if (environment.mode === 'build') for (const source of sources) this.addWatchFile(source);
      else watch?.(sources);
      if (environment.config.consumer === 'server') return inlined(bytes);
      if (environment.mode !== 'build') {
        return fetched(JSON.stringify(`${config.base}${SERVED}${key}`), nameOf(file));
      }
      const asset = this.emitFile({ type: 'asset', name: nameOf(file), source: bytes });
      return fetched(`import.meta.ROLLUP_FILE_URL_${asset}`, nameOf(file));
    },

    configureServer(vite) {
      watch = (files) => void vite.watcher.add(files);
      vite.middlewares.use(`${config.base}${SERVED}`, ({ url = '' }, response, next) => {
        const level = levels.get(Number(url.slice(1)));
        if (!level) return next();
        const headers = { 'content-type': 'application/octet-stream', 'cache-control': 'no-store' };
        level.bytes().then((bytes) => response.writeHead(200, headers).end(bytes), next);
      });
    },

    hotUpdate({ file, type, modules }) {
      const stale = [...levels.values()].filter((each) => each.dependsOn(file, type === 'create'));
      if (stale.length === 0) return undefined;
      const { moduleGraph } = this.environment;
      for (const level of stale) level.forget();
      const found = stale.flatMap((level) => moduleGraph.getModuleById(idOf(level.file)) ?? []);
      for (const module of found) moduleGraph.invalidateModule(module);
      return [...modules, ...found];
    },

    watchChange(file, { event }) {
      if (config.command !== 'build') return;
      for (const level of levels.values()) {
        if (level.dependsOn(file, event === 'create')) level.forget();
      }
    },
  };
}

/** False for a package that is linked, whose sources must stay apart so that they hot reload. */
function isInstalled(root: string): boolean {
  try {
    return createRequire(resolve(root, 'package.json')).resolve(READER).includes('node_modules');
  } catch {
    return false;
  }
}

/** The game need not depend on @zfx/core, so a failure only has the fields of a `ZfxError`. */
function fetched(url: string, name: string): string {
  return `import { readCompiledLevel } from '${READER}';
export default async function loadLevel() {
  const file = ${JSON.stringify(name)};
  let bytes;
  try {
    const response = await fetch(${url});
    if (!response.ok) throw new Error('the server answered with status ' + response.status);
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const error = new Error(file + ': ' + cause.message, { cause });
    throw Object.assign(error, { code: 'vite/download-failed', file });
  }
  return readCompiledLevel(bytes, { file });
}`;
}

/** A server then needs no file beside it. */
function inlined(bytes: Uint8Array): string {
  return `import { readCompiledLevel } from '${READER}';
export default async function loadLevel() {
  return readCompiledLevel(Buffer.from('${Buffer.from(bytes).toString('base64')}', 'base64'));
}`;
}
