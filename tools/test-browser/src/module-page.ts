import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

export interface ModulePageOptions extends BrowserContextOptions {
  /** Export conditions to bundle with. By default the packages' sources, in development mode. */
  readonly conditions?: readonly string[];
  /** Serves the page cross-origin isolated, which gives `performance.now` its finest steps. */
  readonly isolated?: boolean;
}

/** A page that has loaded one module. */
export interface ModulePage {
  readonly page: Page;
  /** Uncaught errors and console errors so far. */
  readonly errors: string[];
  /** Calls one of the module's exports in the page. Arguments and result are copied. */
  call<Result = unknown>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

const HTML = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body style="margin:0"><script type="module">
import * as loaded from '/module.js';
window.loadedModule = loaded;
</script>`;

/** Milliseconds. */
const LOAD_PATIENCE = 60_000;

const ISOLATION_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

type ModuleWindow = { loadedModule: Record<string, (...args: unknown[]) => unknown> };

/** Bundles `entry`, serves it on loopback and opens it in an otherwise empty page. */
export async function openModule(
  browser: Browser,
  entry: URL | string,
  options: ModulePageOptions = {},
): Promise<ModulePage> {
  const { conditions = ['zfx-source', 'development'], isolated, ...contextOptions } = options;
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
  const server = createServer((request, response) => {
    const isModule = request.url === '/module.js';
    response.writeHead(200, {
      'content-type': `text/${isModule ? 'javascript' : 'html'}; charset=utf-8`,
      ...(isolated ? ISOLATION_HEADERS : {}),
    });
    response.end(isModule ? bundle.outputFiles[0].contents : HTML);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  const context = await browser.newContext(contextOptions);
  const close = async (): Promise<void> => {
    await context.close();
    server.closeAllConnections();
    server.close();
  };
  const page = await context.newPage();
  const errors = collectErrors(page);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  // A module with a top-level await ends after the page's load event.
  const deadline = Date.now() + LOAD_PATIENCE;
  while (!(await page.evaluate(() => 'loadedModule' in window))) {
    if (errors.length > 0 || Date.now() > deadline) {
      await close();
      throw new Error(`The module did not load: ${errors.join('\n')}`);
    }
    await page.waitForTimeout(20);
  }
  const call = <Result>(name: string, ...args: unknown[]): Promise<Result> =>
    page.evaluate(
      ([name, args]) => (window as unknown as ModuleWindow).loadedModule[name](...args),
      [name, args] as const,
    ) as Promise<Result>;
  return { page, errors, call, close };
}

/** Returns a list that fills with the page's uncaught errors and console errors. */
export function collectErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return errors;
}
