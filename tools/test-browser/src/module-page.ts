import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { serveModule, type ModuleSiteOptions } from './module-site.js';

export interface ModulePageOptions extends BrowserContextOptions, ModuleSiteOptions {}

/** A page that has loaded one module. */
export interface ModulePage {
  readonly page: Page;
  /** Uncaught errors and console errors so far. */
  readonly errors: string[];
  /** Calls one of the module's exports in the page. Arguments and result are copied. */
  call<Result = unknown>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

/** Milliseconds. */
const LOAD_PATIENCE = 60_000;

type ModuleWindow = { loadedModule: Record<string, (...args: unknown[]) => unknown> };

/** Bundles `entry`, serves it on loopback and opens it in an otherwise empty page. */
export async function openModule(
  browser: Browser,
  entry: URL | string,
  options: ModulePageOptions = {},
): Promise<ModulePage> {
  const { conditions, isolated, ...contextOptions } = options;
  const site = await serveModule(entry, { conditions, isolated });
  const context = await browser.newContext(contextOptions);
  const close = async (): Promise<void> => {
    await context.close();
    site.dispose();
  };
  const page = await context.newPage();
  const errors = collectErrors(page);
  await page.goto(site.url);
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
