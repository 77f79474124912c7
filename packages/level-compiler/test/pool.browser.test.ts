import { fileURLToPath } from 'node:url';
import { launchBrowser, serveSite } from '@zfx/test-browser';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { openMap } from './support/open-map.js';

it('hands all work to module workers that Vite bundled, or does without them', async () => {
  const input = fileURLToPath(new URL('support/pool-page.ts', import.meta.url));
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['zfx-source', 'browser'] },
    build: { write: false, minify: false, rolldownOptions: { input } },
  });
  const files = new Map(output.map((file) => [file.fileName, file.code ?? file.source]));
  files.set('index.html', `<script type="module" src="/${output[0].fileName}"></script>`);
  const headers = { 'cache-control': 'no-store' };
  const site = await serveSite((path) => files.get(path), { headers });
  onTestFinished(site.dispose);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  const light = (workers) =>
    page.evaluate((args) => globalThis.light(...args), [openMap(1), workers]);

  const { hash } = await light(0);
  expect(await light(2)).toEqual({ hash, helped: false, warnings: [] });
  files.delete([...files.keys()].find((path) => path.includes('job-worker')));
  expect(await light(2)).toEqual({ hash, helped: true, warnings: ['compile/no-workers'] });
});
