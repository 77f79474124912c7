import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { serveSite, type Site } from './site.js';

export interface ModuleSiteOptions {
  /** Export conditions to bundle with. By default the packages' sources, in development mode. */
  readonly conditions?: readonly string[];
  /** Serves the page cross-origin isolated, which gives `performance.now` its finest steps. */
  readonly isolated?: boolean;
}

const HTML = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body style="margin:0"><script type="module">
import * as loaded from '/module.js';
window.loadedModule = loaded;
</script>`;

const ISOLATION_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Bundles `entry`, and serves an otherwise empty page that has it as `window.loadedModule`. */
export async function serveModule(
  entry: URL | string,
  { conditions = ['zfx-source', 'development'], isolated }: ModuleSiteOptions = {},
): Promise<Site> {
  const bundle = await build({
    entryPoints: [typeof entry === 'string' ? entry : fileURLToPath(entry)],
    conditions: [...conditions],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    external: ['node:*'],
    loader: { '.plan': 'text', '.map': 'text' },
    write: false,
  });
  return serveSite((path) => (path === 'module.js' ? bundle.outputFiles[0].contents : HTML), {
    headers: isolated ? ISOLATION_HEADERS : {},
  });
}
