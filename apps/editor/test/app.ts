// Builds the editor from its sources, serves it on loopback, and opens it as a user would.
import { fileURLToPath } from 'node:url';
import {
  collectErrors,
  filesInBundle,
  launchBrowser,
  paceFrames,
  serveSite,
} from '@zfx/test-browser';
import { build } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** The editor must work under any path. */
const BASE = '/some/editor/';
/** Milliseconds. Frames are drawn in software. */
const FRAME_GAP = 100;
export const PATIENCE = 120_000;

/** Test files that take turns in one process share a build. */
let building;

async function serveEditor() {
  building ??= build({
    root: ROOT,
    logLevel: 'error',
    build: { write: false, minify: false, reportCompressedSize: false },
  });
  return serveSite(filesInBundle((await building).output), { base: BASE });
}

/**
 * One server and one browser. `open({ query, viewport, context, guide })` gives a driver for a
 * page that is ready, in a profile of its own unless `context` is given. In the page,
 * `window.zfxEditor` holds `editor`, `views`, `files` and the rest. Call `close()` after.
 */
export async function startEditor() {
  const [server, browser] = await Promise.all([serveEditor(), launchBrowser()]);
  return {
    url: server.url,
    browser,
    async open({ query = '', viewport = { width: 960, height: 540 }, context, guide } = {}) {
      context ??= await browser.newContext({ viewport, reducedMotion: 'reduce' });
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE);
      // Catching pickers takes a moment to begin, which a key press would not wait for.
      page.on('filechooser', () => {});
      const app = drive(page);
      await page.addInitScript(paceFrames, FRAME_GAP);
      await page.addInitScript((guide) => {
        if (!guide) localStorage.setItem('zfx-editor/preferences/1/guide', 'false');
        // No script can work the system's own pickers. Without them, the page uploads and downloads.
        window.showOpenFilePicker =
          window.showSaveFilePicker =
          window.showDirectoryPicker =
            undefined;
      }, guide);
      const parameters = new URLSearchParams(query);
      if (!parameters.has('backend')) parameters.set('backend', 'webgl2');
      await page.goto(`${server.url}?expose&${parameters}`);
      await app.ready();
      return app;
    },
    async close() {
      await browser.close();
      server.dispose();
    },
  };
}

function drive(page) {
  const errors = collectErrors(page);
  const app = {
    page,
    errors,

    async ready() {
      await page.waitForSelector('body:not([data-state="loading"])');
      if ((await page.getAttribute('body', 'data-state')) === 'ready') return;
      throw new Error([await page.textContent('#splash-text'), ...errors].join('\n'));
    },

    /** Calls a function of `zfxEditor` in the page. */
    read: (reader, argument) =>
      page.evaluate(`(${reader})(window.zfxEditor, ${JSON.stringify(argument)})`),

    drawn: () => app.read(({ views }) => views.drawn()),

    /** Where a point of the map is in the window. */
    async locate(view, point) {
      const found = await app.read(
        ({ views }, [id, point]) => {
          const area = document.getElementById('views').getBoundingClientRect();
          const inView = (x, y) => views.pointerAt(x, y)?.view.id === id;
          let [x, y] = [0.25, 0.75]
            .flatMap((u) => [0.25, 0.75].map((v) => [u, v]))
            .map(([u, v]) =>
              [area.left + u * area.width, area.top + v * area.height].map(Math.round),
            )
            .find(([x, y]) => inView(x, y));
          while (inView(x - 1, y)) x--;
          while (inView(x, y - 1)) y--;
          const [u, v] = views.all[id].project(point) ?? [-1, -1];
          return inView(x + u, y + v) ? [x + u, y + v] : undefined;
        },
        [view, point],
      );
      if (!found) throw new Error(`The ${view} view does not show ${point.join(' ')}`);
      return found;
    },

    async click(view, point, options) {
      await page.mouse.click(...(await app.locate(view, point)), options);
    },

    async drag(view, from, to) {
      const [start, end] = [await app.locate(view, from), await app.locate(view, to)];
      await page.mouse.move(...start);
      await page.mouse.down();
      await page.mouse.move(...end, { steps: 2 });
      await page.mouse.up();
    },

    async menu(...titles) {
      for (const name of titles) {
        const role = page.getByRole('menuitem', { name, exact: true });
        await role
          .or(page.getByRole('menuitemcheckbox', { name, exact: true }))
          .last()
          .click();
      }
    },

    /** Through the palette. */
    async command(words) {
      await page.keyboard.press('F3');
      await page.getByRole('combobox', { name: 'Command' }).waitFor();
      await page.keyboard.type(words);
      await page.keyboard.press('Enter');
    },

    async type(label, text) {
      await page.getByLabel(label, { exact: true }).and(page.locator('input')).click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    },

    tab: (name) => page.getByRole('tab', { name }).click(),
    message: () => page.getByRole('status', { name: 'Message' }).textContent(),
  };
  return app;
}
