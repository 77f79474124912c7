import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readCompiledLevel } from '@zfx/level/compiled';
import { launchBrowser } from '@zfx/test-browser';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const PATIENCE = 120_000;
let browser, server, outDir;

beforeAll(async () => {
  outDir = mkdtempSync(join(tmpdir(), 'zfx-editor-'));
  const config = {
    root: fileURLToPath(new URL('files-page', import.meta.url)),
    configFile: fileURLToPath(new URL('../vite.config.js', import.meta.url)),
    logLevel: 'error',
    build: { outDir, minify: false, reportCompressedSize: false },
    preview: { host: '127.0.0.1', port: 0 },
  };
  [browser] = await Promise.all([launchBrowser(), build(config)]);
  server = await preview(config);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(outDir, { recursive: true });
});

const wait = (page, condition) => page.waitForFunction(condition, undefined, { polling: 20 });
const ready = (page) => wait(page, () => window.drawn).then(() => page);
const read = (page, expression) => page.evaluate(expression);

/** A browser profile of its own. @returns A function that opens a tab in it. */
async function profile(beforeLoad, argument) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  context.on('dialog', (dialog) => void dialog.accept());
  if (beforeLoad) await context.addInitScript(beforeLoad, argument);
  return async (query = '') => {
    const page = await context.newPage();
    await page.goto(server.resolvedUrls.local[0] + query);
    return ready(page);
  };
}

async function drawAndAutosave(page, texture) {
  await read(page, `window.before = files.autosavedAt.value, draw('${texture}')`);
  await wait(page, () => files.autosavedAt.value !== before);
}

async function reload(page) {
  await page.reload();
  return ready(page);
}

describe('autosave', () => {
  it('brings back the last edit and its texture after a reload, and after a crash', async () => {
    const open = await profile();
    const page = await open();
    await read(page, `take({ 'brick.png': png(8, 4, 200, 0, 0) })`);
    await read(page, `draw('brick'), window.drawn = undefined, location.reload()`);
    await ready(page);
    const state = `[drawn(), editor.dirty.value, textures.get('brick').data[0], files.recoverable.value]`;
    expect(await read(page, state)).toEqual([['brick'], true, 200, []]);

    await drawAndAutosave(page, 'stone');
    const session = await page.context().newCDPSession(page);
    session.send('Page.crash').catch(() => {});
    await page.waitForEvent('crash');
    const next = await open();
    await wait(next, () => (dispatchEvent(new Event('focus')), files.recoverable.value.length));
    expect(await read(next, 'files.recoverable.value')).toMatchObject([
      { name: 'Untitled', brushes: 2 },
    ]);
    await read(next, 'files.recover(files.recoverable.value[0].id)');
    expect(await read(next, state)).toEqual([['brick', 'stone'], true, 200, []]);
  });

  it('of version 1 is offered, and comes back with its texture', async () => {
    const fixture = readFileSync(new URL('fixtures/autosave-v1.json', import.meta.url), 'utf8');
    const open = await profile((stores) => {
      if (!location.host) return;
      const request = indexedDB.open('zfx-editor', 1);
      request.onupgradeneeded = () => {
        for (const [name, entries] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of entries) store.put(value, key);
        }
      };
      request.onsuccess = () => request.result.close();
    }, JSON.parse(fixture));
    const page = await open();
    await wait(page, () => files.recoverable.value.length);
    expect(await read(page, 'files.recoverable.value')).toMatchObject([
      { name: 'cellar.zfxmap', brushes: 1, savedAt: 1790000000000 },
    ]);
    await read(page, 'files.recover(files.recoverable.value[0].id)');
    const state = `[drawn(), editor.dirty.value, [...textures.get('lamp').data], textures.source('lamp').entry]`;
    expect(await read(page, state)).toMatchObject([
      ['lamp'],
      true,
      [255, 0, 0, 255, 0, 0, 255, 255],
      { origin: 'added', collection: 'lamps.wad' },
    ]);
  });

  it('keeps a copy of a download, which may have been cancelled', async () => {
    const page = await (await profile(() => (window.showSaveFilePicker = undefined)))();
    await read(page, `take({ 'brick.png': png(2, 2, 200) }).then(() => draw('brick'))`);
    await read(page, 'files.save().then(() => files.newLevel())');
    expect(await read(page, '[drawn(), files.recoverable.value]')).toMatchObject([
      [],
      [{ name: 'Untitled.zfxmap', downloaded: true }],
    ]);
    await read(await reload(page), 'files.recover(files.recoverable.value[0].id)');
    expect(await read(page, `[drawn(), textures.get('brick').data[0]]`)).toEqual([['brick'], 200]);
  });

  it('keeps two tabs apart, though one is a duplicate of the other', async () => {
    const open = await profile();
    const first = await open();
    await drawAndAutosave(first, 'both');
    // As duplicating does, this copies the tab's session storage.
    const [copy] = await Promise.all([
      first.waitForEvent('popup'),
      read(first, 'void open(location.href)'),
    ]);
    await drawAndAutosave(await ready(copy), 'copy');
    await drawAndAutosave(first, 'first');
    expect(await read(await reload(copy), 'drawn()')).toEqual(['both', 'copy']);
    expect(await read(await reload(first), '[drawn(), files.recoverable.value]')).toEqual([
      ['both', 'first'],
      [],
    ]);

    await copy.close();
    await wait(first, () => (dispatchEvent(new Event('focus')), files.recoverable.value.length));
    await read(first, 'answers.push(0), files.discard(files.recoverable.value[0].id)');
    expect(await read(first, 'files.recoverable.value')).toEqual([]);
  });

  it('warns at once of blocked storage', async () => {
    const open = await profile(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
    });
    expect(await read(await open(), 'files.storageWarning.value')).toMatch(
      /blocked \(Access is denied\)/,
    );
  });

  it('warns of full storage until there is room, and leaves that of a newer editor alone', async () => {
    const page = await (await profile())();
    await read(
      page,
      `window.put = IDBObjectStore.prototype.put, IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }, draw('a')`,
    );
    await wait(page, () => files.storageWarning.value?.includes('is full'));
    await read(page, 'void (IDBObjectStore.prototype.put = put)');
    await drawAndAutosave(page, 'b');
    expect(await read(page, 'files.storageWarning.value')).toBeUndefined();

    await read(page, `void indexedDB.open('zfx-editor', 2)`);
    await wait(page, () => files.storageWarning.value?.includes('a newer editor'));
    expect(await read(page, 'drawn()')).toEqual(['a', 'b']);
  });
});

describe('files', () => {
  it('E3 are saved in place, ask about unsaved changes, and refuse the damaged', async () => {
    const open = await profile(() => {
      const handle = async () =>
        (await navigator.storage.getDirectory()).getFileHandle('hall.zfxmap', { create: true });
      window.picks = 0;
      window.showSaveFilePicker = () => (picks++, handle());
      window.showOpenFilePicker = async () => [await handle()];
    });
    const page = await open();
    await read(page, `draw('brass'), files.save()`);
    await read(page, `draw('pad'), take({ 'new.zfxmap': 'zfxmap 9' })`);
    expect(await read(page, '[notices.at(-1).text, questions, drawn()]')).toEqual([
      expect.stringContaining('new.zfxmap:1: the file has version 9'),
      [],
      ['brass', 'pad'],
    ]);
    expect(await read(page, 'files.newLevel()')).toBe(false);
    expect(await read(page, 'answers.push(0), files.newLevel()')).toBe(true);
    expect(await read(page, '[drawn(), picks, files.name.value]')).toEqual([[], 1, 'Untitled']);
    await read(page, 'files.open()');
    const state = `[drawn(), files.name.value, editor.dirty.value, textures.source('pad').entry.origin]`;
    expect(await read(page, state)).toEqual([['brass', 'pad'], 'hall.zfxmap', false, 'level']);
    expect(await read(await reload(page), state)).toEqual([
      ['brass', 'pad'],
      'hall.zfxmap',
      false,
      'level',
    ]);
  });

  it("are downloaded in each format where there is no picker, and the game's arenas open", async () => {
    const page = await (
      await profile(() => (window.showSaveFilePicker = undefined))
    )('?arena=hearth');
    expect(await read(page, '[files.name.value, notices, drawn().length > 10]')).toEqual([
      'hearth.zfxmap',
      [],
      true,
    ]);
    await read(page, 'files.newLevel()');
    await read(
      page,
      `draw('brass'), editor.addPolygon([[0, 0, 32], [64, 0, 32], [0, 64, 32]]), answers.push(0)`,
    );
    const exported = async (format) => {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        read(page, `files.exportAs('${format}')`),
      ]);
      expect(download.suggestedFilename()).toBe(`Untitled.${format}`);
      return readFileSync(await download.path());
    };
    expect(String(await exported('map'))).toContain(' brass ');
    expect(await read(page, 'questions[0].text')).toContain('1 free polygon is left out');
    expect(String((await exported('glb')).subarray(0, 4))).toBe('glTF');
    const level = readCompiledLevel(await exported('zfxlevel'));
    expect([level.textures.get('brass').height, level.light !== undefined]).toEqual([32, true]);
  });
});
