import { fileURLToPath } from 'node:url';
import { readMap } from '@zfx/level/map';
import { collectErrors, filesInBundle, launchBrowser, serveSite } from '@zfx/test-browser';
import { build } from 'vite';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { writeCompiledLevel } from '../../level/dist/compiled/index.js';
import { compileLevel } from '../dist/index.js';
import { openMap } from './support/open-map.js';

const MAP = openMap(2);
let browser, site, page, errors, missing;

beforeAll(async () => {
  const root = fileURLToPath(new URL('page', import.meta.url));
  const settings = { root, base: './', configFile: false, logLevel: 'error' };
  const { output } = await build({ ...settings, build: { write: false } });
  const files = filesInBundle(output);
  // A plain static host: a subfolder, and no headers for cross-origin isolation.
  site = await serveSite((path) => (missing?.test(path) ? undefined : files(path)), {
    base: '/game/',
  });
  browser = await launchBrowser();
  page = await browser.newPage();
  errors = collectErrors(page);
  await page.goto(site.url);
});
beforeEach(() => void (missing = undefined));
afterAll(async () => {
  await browser?.close();
  site?.dispose();
});

const compile = (text, options) =>
  page.evaluate((args) => globalThis.compile(...args), [text, options]);

it('compiles on workers while the page runs on, to the same bytes as in Node', async () => {
  expect(await page.evaluate(() => typeof SharedArrayBuffer)).toBe('undefined');
  const { events, turns, warnings, bytes } = await compile(MAP, { workers: 2 });
  expect(events).toEqual(['unlit: dark', 'draft: lit']);
  expect(Object.keys(turns)).toEqual(['geometry', 'visibility', 'draft', 'light']);
  expect(turns.light).toBeGreaterThan(0);
  const inNode = await compileLevel(readMap(MAP).document, { workers: 0 });
  expect(warnings).toEqual(inNode.warnings);
  expect(Buffer.compare(Buffer.from(bytes), writeCompiledLevel(inNode.level))).toBe(0);
  expect(errors).toEqual([]);
});

it('cancels a compile that would take minutes', async () => {
  const options = { workers: 1, visibilityBudget: Infinity, cancelAt: 'visibility' };
  expect(await compile(openMap(24), options)).toEqual({ events: [], error: 'AbortError' });
});

it('says so if the host lacks a script', async () => {
  missing = /compile-worker/;
  expect(await compile(MAP, {})).toEqual({ events: [], error: 'compile/no-workers' });
});
