import { launchBrowser } from '@zfx/test-browser';
import { hasData } from '@zfx/test-browser/data';
import type { Result } from '../result.js';
import { editingRows } from './editor/editing.js';
import { openingRow } from './editor/opening.js';
import { playRows } from './editor/play.js';
import { serveEditor } from './editor/site.js';

export async function run(): Promise<Result[]> {
  if (!hasData('the editor’s rows')) return [];
  const [site, browser] = await Promise.all([serveEditor(), launchBrowser()]);
  try {
    return [
      await openingRow(browser, site.url),
      ...(await editingRows(browser, site.url)),
      ...(await playRows(browser, site.url)),
    ];
  } finally {
    await browser.close();
    site.dispose();
  }
}
