import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { collectErrors, paceFrames } from '@zfx/test-browser';
import { build } from 'vite';
import { expect, onTestFinished, vi } from 'vitest';
import { launchOnLoopback } from './loopback.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const PATIENCE = { timeout: 90_000, interval: 30 };

/** Waits on a condition, for as long as a loaded machine may need. */
export const soon = (read) => expect.poll(read, PATIENCE);

/** One file from the packages' sources, which starts much sooner than they would. */
function buildServer(folder) {
  symlinkSync(join(ROOT, '../../packages/network/node_modules'), join(folder, 'node_modules'));
  const resolve = { conditions: ['zfx-source', 'node'] };
  const rolldownOptions = { output: { entryFileNames: 'main.mjs' } };
  return build({
    root: ROOT,
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['ws', 'node-datachannel'], resolve },
    build: {
      ssr: 'src/main.ts',
      outDir: join(folder, 'server'),
      emptyOutDir: true,
      rolldownOptions,
    },
  });
}

/** The built pages, the samples' server in a process of its own, and a browser. */
export async function openSite() {
  const folder = mkdtempSync(join(tmpdir(), 'zfx-network-'));
  const outDir = join(folder, 'pages');
  const [{ browser, prefix, close }] = await Promise.all([
    launchOnLoopback(folder),
    buildServer(folder),
    build({ root: ROOT, logLevel: 'warn', build: { outDir, emptyOutDir: true } }),
  ]);
  const site = {
    folder,
    url: undefined,
    process: undefined,
    output: '',
    /** On the same port each time. */
    async start() {
      const port = site.url ? new URL(site.url).port : '0';
      const main = [join(folder, 'server/main.mjs'), '--port', port, '--pages', outDir];
      const [program, ...args] = [...prefix, process.execPath, ...main];
      site.output = '';
      site.process = spawn(program, args);
      for (const stream of [site.process.stdout, site.process.stderr]) {
        stream.on('data', (text) => (site.output += text));
      }
      await vi.waitFor(() => expect(site.output).toMatch(/^http:.*\n/m), PATIENCE);
      site.url = /^http:.*/m.exec(site.output)[0];
    },
    async kill() {
      if (site.process.kill('SIGKILL')) await once(site.process, 'exit');
    },
    async open(path, viewport = { width: 900, height: 520 }) {
      // Without this permission, Chromium's WebRTC does not use the loopback interface.
      const context = await browser.newContext({ viewport, permissions: ['microphone'] });
      onTestFinished(() => context.close());
      const page = await context.newPage();
      // Drawing in software at full speed would starve everything else.
      await page.addInitScript(paceFrames, 120);
      const errors = collectErrors(page);
      await page.goto(new URL(path, site.url).href);
      return Object.assign(page, { errors });
    },
    async close() {
      await Promise.all([site.kill(), close()]);
      rmSync(folder, { recursive: true });
    },
  };
  await site.start();
  return site;
}
