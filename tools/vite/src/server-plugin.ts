import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf, ZfxError } from '@zfx/core';
import { createServerModuleRunner, normalizePath } from 'vite';
import type { HttpServer, Logger, Plugin, UserConfig, ViteDevServer } from 'vite';
import { LazyHost, type LoadedModule } from './lazy-host.js';

const DEFAULT_SERVER = 'src/server.ts';
const OUTPUT = 'dist-server';
const MAIN = '\0zfx-server-main';
/** Relative to the page, so that it holds under any base. */
const PATH = 'connect';

/** Runs the game's server on the port of `vite` and `vite preview`, and builds it with the pages. */
export function serverPlugin(server: string | undefined): Plugin {
  const name = server ?? DEFAULT_SERVER;
  let file: string;
  let pages: string;
  let host: LazyHost | undefined;
  let detach: (() => Promise<void>) | undefined;

  function attach(http: HttpServer, base: string, logger: Logger, load: () => LoadedModule): void {
    const onError = (error: unknown): void => {
      const words = error instanceof ZfxError ? error.message : (error as Error | null)?.stack;
      logger.error(`The game's server stopped: ${words ?? messageOf(error)}`, { timestamp: true });
    };
    const path = (base.startsWith('/') ? base : '/') + PATH;
    const { upgrade } = (host = new LazyHost({ path, file: name, load, onError }));
    http.on('upgrade', upgrade);
    const attached = host;
    detach = () => {
      http.off('upgrade', upgrade);
      return attached.stop();
    };
  }

  return {
    name: 'zfx:server',
    config({ root = '.', build }, { command }) {
      file = normalizePath(resolve(root, name));
      pages = build?.outDir ?? 'dist';
      const exists = existsSync(file);
      if (server !== undefined && !exists) {
        throw new ZfxError('vite/no-server', 'the option "server" names no file', { file });
      }
      if (command !== 'build') return { server: { watch: { ignored: [`**/${OUTPUT}/**`] } } };
      return exists ? serverBuild(file) : undefined;
    },

    resolveId: (id) => (id === MAIN ? id : undefined),
    load(id) {
      if (id !== MAIN) return undefined;
      // With no extension, it is found among the sources too.
      const standalone = fileURLToPath(new URL('standalone', import.meta.url));
      const { root } = this.environment.config;
      const way = normalizePath(relative(resolve(root, OUTPUT), resolve(root, pages)));
      return `import { host } from ${JSON.stringify(file)};
import { serve } from ${JSON.stringify(normalizePath(standalone))};
await serve(host, '/${PATH}', import.meta.url, ${JSON.stringify(way)});`;
    },

    configureServer(vite) {
      const http = httpOf(vite);
      if (!http) return;
      attach(http, vite.config.base, vite.config.logger, () => {
        const runner = createServerModuleRunner(vite.environments.ssr, { hmr: false });
        const exports = existsSync(file) ? runner.import(file) : Promise.reject(missing(name));
        return { exports, close: () => runner.close() };
      });
    },

    configurePreviewServer({ httpServer, config }) {
      const built = pathToFileURL(join(config.root, OUTPUT, 'host.mjs')).href;
      if (!existsSync(file)) return;
      attach(httpServer, config.base, config.logger, () => ({
        exports: import(built),
        close: () => Promise.resolve(),
      }));
      httpServer.on('close', () => void detach?.());
    },

    hotUpdate({ modules, server: vite }) {
      if (this.environment.name !== 'ssr' || modules.length === 0) return undefined;
      if (host?.isRunning)
        vite.config.logger.info("the game's server restarts", { timestamp: true });
      void host?.stop();
      // The next start evaluates every module anew, so there is nothing to pass on.
      return [];
    },

    async closeBundle() {
      await detach?.();
    },
  };
}

function missing(file: string): ZfxError {
  return new ZfxError('vite/no-server', 'a page wants to connect, and this is missing', { file });
}

/** As middleware, Vite has no HTTP server of its own. */
function httpOf({ httpServer, config }: ViteDevServer): HttpServer | undefined {
  const { middlewareMode } = config.server;
  return httpServer ?? (typeof middlewareMode === 'object' ? middlewareMode.server : undefined);
}

function serverBuild(file: string): UserConfig {
  return {
    builder: {},
    environments: {
      ssr: {
        // All is bundled, so that the build runs with no node_modules. A native module cannot be.
        resolve: { noExternal: true, external: ['node-datachannel'] },
        build: {
          outDir: OUTPUT,
          target: 'node20',
          copyPublicDir: false,
          rolldownOptions: {
            input: { main: MAIN, host: file },
            output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
          },
        },
      },
    },
  };
}
