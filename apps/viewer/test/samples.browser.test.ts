import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  differingShare,
  launchBrowser,
  makeMeshesSkippable,
  openModule,
  pictureFromDataUrl,
  pixelAt,
  savePicture,
} from '@zfx/test-browser';
import { afterAll, beforeAll, expect, it } from 'vitest';

/** A check that counts pixels, or looks at fine detail, exports a `scale` of 2. */
const SIZE = [320, 200];

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const names = readdirSync(pathOf('../src/samples'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replace(/\.ts$/, ''));

let browser, folder;
beforeAll(async () => {
  browser = await launchBrowser();
  folder = mkdtempSync(join(tmpdir(), 'zfx-samples-'));
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Each is bundled alone, as it would be once copied. */
function openSample(name) {
  const entry = join(folder, `${name}.js`);
  writeFileSync(
    entry,
    `import sample from ${JSON.stringify(pathOf(`../src/samples/${name}.ts`))};
     import { stage } from ${JSON.stringify(pathOf('sample-support/stage.ts'))};
     export const play = stage(sample);`,
  );
  return openModule(browser, entry);
}

it.each(names)(
  '%s shows what it claims on both back ends, and again after a loss',
  async (name) => {
    const { default: check, scale = 1 } = await import(`./samples/${name}.ts`);
    const [width, height] = SIZE.map((pixels) => pixels * scale);
    const page = await openSample(name);
    const runs = [];
    try {
      await page.page.evaluate(makeMeshesSkippable, false);
      for (const backend of ['webgl2', 'webgpu']) {
        const { before, after, ...run } = await page.call('play', backend, width, height);
        const picture = pictureFromDataUrl(before);
        savePicture(picture, `samples/${name}-${backend}`);
        runs.push({ ...run, backend, picture, restored: pictureFromDataUrl(after) });
      }
    } finally {
      await page.close();
    }

    expect(page.errors).toEqual([]);
    for (const { backend, picture, restored, stats, faults, text } of runs) {
      expect(faults, backend).toEqual([]);
      expect(differingShare(picture, restored), `${backend}, after the loss`).toBe(0);
      check({
        stats,
        picture,
        text,
        at: (x, y) => pixelAt(picture, x * width, y * height).slice(0, 3),
      });
    }
    expect(differingShare(runs[0].picture, runs[1].picture)).toBeLessThan(0.01);
  },
);
