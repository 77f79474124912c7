import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { launchBrowser } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';
import { regenerateOnChange } from '../src/regenerate.js';
import { startDevServer } from '../src/server.js';

const FILES = {
  'pnpm-workspace.yaml': '',
  'packages/words/package.json': JSON.stringify({
    scripts: { generate: `node -e "fs.copyFileSync('assembly/word.js', 'src/made.js')"` },
  }),
  'packages/words/assembly/word.js': "export default 'kernel'",
  'packages/words/src/made.js': "export default 'kernel'",
  'packages/words/src/page.js': "export default 'page'",
  'packages/words/src/job.js': "export default 'job'",
  'packages/words/src/worker.js': "import job from './job.js'; postMessage(job);",
  'packages/words/src/index.js': `import made from './made.js'; import page from './page.js';
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) =>
      (document.body.textContent = [page, data, made].join(' '));`,
};
const appFiles = (name) => ({
  [`apps/${name}/package.json`]: JSON.stringify({ description: `All about <${name}>` }),
  [`apps/${name}/index.html`]: '<body><script type="module" src="/main.js"></script>',
  [`apps/${name}/main.js`]: "import '../../packages/words/src/index.js';",
});

test("apps reload on a change to a package's code, its worker's and its kernels'", async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'zfx-dev-')));
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }));
  const save = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  save({ ...FILES, ...appFiles('first') });
  const server = await startDevServer({ root, port: 0, logLevel: 'warn' });
  onTestFinished(() => server.dispose());
  onTestFinished(regenerateOnChange(root, () => {}));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());

  save(appFiles('later'));
  const pages = [];
  for (const name of ['first', 'later']) {
    const page = await browser.newPage({ viewport: { width: 320, height: 400 } });
    page.setDefaultTimeout(100_000);
    await page.goto(server.url);
    const isListening = page.waitForEvent('console', (line) => line.text() === '[vite] connected.');
    await Promise.all([page.getByText(`All about <${name}>`).click(), isListening]);
    pages.push(page);
  }
  const allShow = (text) => Promise.all(pages.map((page) => page.getByText(text).waitFor()));
  await allShow('page job kernel');
  save({ 'packages/words/src/page.js': "export default 'leaf'" });
  await allShow('leaf job kernel');
  save({ 'packages/words/src/job.js': "export default 'task'" });
  await allShow('leaf task kernel');
  save({ 'packages/words/assembly/word.js': "export default 'seed'" });
  await allShow('leaf task seed');

  expect((await fetch(`${server.url}first?a=1`)).url).toBe(`${server.url}first/?a=1`);
  expect((await fetch(`${server.url}first/missing.json`)).status).toBe(404);
  const { port } = new URL(server.url);
  await expect(startDevServer({ root, port: Number(port) })).rejects.toThrow(/in use/);
});
