import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { findProgram } from './programs.js';

const MAC_FIREFOX = '/Applications/Firefox.app/Contents/MacOS/firefox';

/** Headless on Linux, Firefox has no WebGL. There it gets a screen that nobody sees. */
export const NEEDS_SCREEN = process.platform === 'linux';

/** Milliseconds. */
const PATIENCE = 240_000;

const PREFERENCES = {
  // Software drivers are on its block list.
  'webgl.force-enabled': true,
  // A mouse, which a screen that nobody sees does not have.
  'ui.primaryPointerCapabilities': 6,
  'ui.allPointerCapabilities': 6,
  // Tests stay on loopback: no name is looked up, and no other interface is tried.
  'network.dns.disabled': true,
  'media.peerconnection.enabled': false,
};

/** Looks at `FIREFOX_PATH`, then on the `PATH`, then where its installer puts it. */
export function findFirefox(): string | undefined {
  if (process.env.FIREFOX_PATH) return process.env.FIREFOX_PATH;
  return findProgram(['firefox-esr', 'firefox']) ?? [MAC_FIREFOX].find((path) => existsSync(path));
}

async function startScreen(): Promise<{ display: string; dispose(): void }> {
  // It picks a free number, and prints it once it is ready.
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x800x24'];
  const child = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [said] = (await Promise.race([once(child.stdout, 'data'), once(child, 'close')])) as [
    unknown,
  ];
  if (!Buffer.isBuffer(said)) throw new Error('Xvfb, which Firefox draws on, did not start.');
  return { display: `:${parseInt(String(said))}`, dispose: () => void child.kill() };
}

/** Starts Firefox with WebGL2. Playwright cannot drive a stock Firefox, so Puppeteer does. */
export async function launchFirefox(): Promise<Browser> {
  const executablePath = findFirefox();
  if (!executablePath) {
    throw new Error('Firefox was not found. Run `npm run test:firefox`, or set FIREFOX_PATH.');
  }
  const screen = NEEDS_SCREEN ? await startScreen() : undefined;
  try {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: !screen,
      env: { ...process.env, ...(screen && { DISPLAY: screen.display, MOZ_ENABLE_WAYLAND: '0' }) },
      extraPrefsFirefox: PREFERENCES,
      timeout: PATIENCE,
      protocolTimeout: PATIENCE,
    });
    browser.process()?.once('exit', () => screen?.dispose());
    return browser;
  } catch (error) {
    screen?.dispose();
    throw error;
  }
}

/** @returns A page, and a list that fills with its uncaught errors and console errors. */
export async function openFirefoxPage(browser: Browser): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return { page, errors };
}

/**
 * A script for a page. Firefox tells only its own console of a WebGL call that it refuses, so this
 * asks after each call, and logs an error that the test can hear.
 */
export function reportGlErrors(): void {
  type Method = (this: WebGL2RenderingContext, ...args: unknown[]) => unknown;
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, Method>;
  const { getError } = methods;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(methods))) {
    if (typeof value !== 'function' || /^(getError|isContextLost|constructor)$/.test(name))
      continue;
    methods[name] = function (...args) {
      const result = (value as Method).apply(this, args);
      const code = getError.call(this) as number;
      if (code !== 0 && !this.isContextLost()) console.error(`WebGL refused ${name}: ${code}`);
      return result;
    };
  }
}
