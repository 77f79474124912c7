import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { collectErrors, launchBrowser, type Browser, type Page } from '@zfx/test-browser';
import sirv from 'sirv';
import type { Problem } from '../pages.js';
import { APP_PAGES } from '../site/start-page.js';
import { checkSiteLinks } from './site-links.js';

/** Deep, and with characters that must be escaped. Nothing is served outside it. */
const BASE = '/~ann/zfx%20v1.0/caf%C3%A9/';

/** Milliseconds. Software rendering on a busy machine is slow to start. */
const PATIENCE = 120_000;

type Visit = (page: Page) => Promise<unknown>;

async function untilReady(page: Page): Promise<void> {
  const body = page.locator('body:is([data-state=ready], [data-state=error])');
  const state = await body.getAttribute('data-state');
  if (state !== 'ready') throw new Error(`it failed: ${await body.innerText()}`);
}

/** Each starts from the start page, and gets there by its links. */
const VISITS: Record<string, Visit> = {
  async 'the manual'(page) {
    await page.getByRole('searchbox').fill('shadow volumes');
    await page.locator('.results a[href$="renderer/shadow-volumes.html"]').click();
    await page.locator('.code a', { hasText: 'createShadowVolumes' }).click();
    await page.locator('#tsd-nav-container a.current').waitFor({ state: 'attached' });
    await page.locator('#tsd-toolbar-links').getByText('Manual').click();
    await page.locator('.chapters').waitFor({ state: 'attached' });
    await untilReady(page);
  },
  ...Object.fromEntries(
    APP_PAGES.map(({ url }): [string, Visit] => [
      url,
      async (page) => {
        await page.locator(`.card[href="${url}"]`).click();
        await page.waitForURL(`**/${url}*`);
        await untilReady(page);
        if (!url.startsWith('deathmatch/')) return;
        // The match runs in a worker, which only now is asked for.
        await page.getByRole('button', { name: 'Play now' }).click();
        await page.locator('body[data-game=playing]').waitFor({ state: 'attached' });
      },
    ]),
  ),
};

/** Follows the built site's links, then serves it under a sub-path and uses it in Chromium. */
export async function checkSite(site: string): Promise<Problem[]> {
  const problems = checkSiteLinks(site);
  const serve = sirv(site, { extensions: ['html'] });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(BASE)) return void response.writeHead(404).end();
    request.url = request.url.slice(BASE.length - 1);
    serve(request, response);
  });
  const browser = await launchBrowser();
  try {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`;
    for (const [file, visit] of Object.entries(VISITS)) {
      const faults = await faultsOf(browser, home, visit);
      console.log(`${faults.length > 0 ? 'Failed' : 'Opened'}: ${file}`);
      problems.push(...faults.map((message) => ({ file, message })));
    }
  } finally {
    await browser.close();
    server.close();
  }
  return problems;
}

async function faultsOf(browser: Browser, home: string, visit: Visit): Promise<string[]> {
  const context = await browser.newContext({
    viewport: { width: 800, height: 450 },
    reducedMotion: 'reduce',
  });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults = collectErrors(page);
  await context.route(
    ({ protocol, href }) => protocol.startsWith('http') && !href.startsWith(home),
    (route) => {
      faults.push(`${route.request().url()} is outside the site`);
      return route.abort();
    },
  );
  context.on('response', (response) => {
    if (response.status() >= 400) faults.push(`${response.url()} gives ${response.status()}`);
  });
  try {
    await page.goto(home);
    await untilReady(page);
    await visit(page);
  } catch (error) {
    faults.push(String(error));
  }
  const found = [...faults];
  await context.close();
  return found;
}
