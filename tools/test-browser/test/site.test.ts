import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../src/site.js';

test('a site serves only what lies under its base, and counts it as it is sent', async () => {
  const files = { 'index.html': 'a'.repeat(1000), 'größe 1.bin': Buffer.of(1, 2), '../up': 'no' };
  const site = await serveSite((path) => files[path], { base: '/game/', gzip: true });
  onTestFinished(site.dispose);
  const get = (path) => fetch(new URL(path, site.url));

  expect(await (await get('')).text()).toBe(files['index.html']);
  expect(site.bytes).toBeLessThan(100);
  expect([...new Uint8Array(await (await get('größe 1.bin')).arrayBuffer())]).toEqual([1, 2]);
  for (const path of ['/index.html', 'none', '..%2Fup', '%']) {
    expect((await get(path)).status, path).toBe(404);
  }
});
