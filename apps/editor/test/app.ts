// Builds the editor from its sources, serves it on loopback, and opens it as a user would.
import { createServer } from 'node:http';
import { once } from 'node:events';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { collectErrors, launchBrowser } from '@zfx/test-browser';
import { build } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** The editor must work under any path. */
const BASE = '/some/editor/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};
export const PATIENCE = 120_000;

/** @param files More to serve, by URL path. */
export async function serveEditor(files = {}) {
  const { output } = await build({
    root: ROOT,
    logLevel: 'error',
    build: { write: false, minify: false, reportCompressedSize: false },
  });
  const served = new Map(Object.entries(files));
  for (const file of output) served.set(BASE + file.fileName, file.code ?? file.source);
  const server = createServer((request, response) => {
    const path = decodeURI(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    const body = served.get(path);
    response.writeHead(body === undefined ? 404 : 200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/**
 * One server and one browser. `open({ query, viewport, context, guide })` gives a driver for a
 * page that is ready, in a profile of its own unless `context` is given. In the page,
 * `window.zfxEditor` holds `editor`, `views`, `files` and the rest. Call `close()` after.
 */
export async function startEditor(files) {
  const [server, browser] = await Promise.all([serveEditor(files), launchBrowser()]);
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
      server.close();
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
