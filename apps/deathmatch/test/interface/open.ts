import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openModule } from '@zfx/test-browser';
import { build } from 'vite';

/** Opens page.ts, built by the app's own settings. */
export async function openInterface(browser, options) {
  const outDir = await mkdtemp(join(tmpdir(), 'zfx-'));
  try {
    await build({
      root: fileURLToPath(new URL('../..', import.meta.url)),
      logLevel: 'error',
      define: { 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir,
        minify: false,
        lib: { entry: 'test/interface/page.ts', formats: ['es'], fileName: () => 'page.js' },
      },
    });
    return await openModule(browser, join(outDir, 'page.js'), options);
  } finally {
    await rm(outDir, { recursive: true });
  }
}
