import {
  filesInFolder,
  pictureFromDataUrl,
  pixelAt,
  savePicture,
  serveSite,
} from '@zfx/test-browser';
import { launchFirefox, openFirefoxPage } from '@zfx/test-browser/firefox';
import { expect, onTestFinished, test } from 'vitest';
import { APP, until } from './game/pages.js';

const [WIDTH, HEIGHT] = [800, 450];

test('a match against bots is played by real keys and the mouse, and outlives a GPU loss', async () => {
  const site = await serveSite(filesInFolder(APP), { base: '/some/folder/' });
  onTestFinished(site.dispose);
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const { page, errors } = await openFirefoxPage(browser);
  await page.setViewport({ width: WIDTH, height: HEIGHT });
  await page.evaluateOnNewDocument(() => {
    // Every effect, on few pixels, since they are drawn in software.
    if (location.host) localStorage['coldsnap.settings'] ??= 'resolution 0.5\nquality high';
  });
  const read = (use) =>
    page.evaluate(
      `(${use})({ ...coldsnap, client: coldsnap.game.client.value, view: coldsnap.game.view.value })`,
    );
  async function picture(name) {
    const png = await page.screenshot({ encoding: 'base64' });
    const taken = pictureFromDataUrl(`data:image/png;base64,${png}`);
    savePicture(taken, `firefox/${name}`);
    return taken;
  }
  async function colorsAcross(name) {
    const taken = await picture(name);
    const row = Array.from({ length: 20 }, (_, i) => [((i + 0.5) * WIDTH) / 20, HEIGHT * 0.63]);
    return new Set(row.map((at) => String(pixelAt(taken, ...at)))).size;
  }

  // No back end is asked for: the game has to find the one that Firefox has.
  await page.goto(`${site.url}?script`);
  await page.waitForSelector('body[data-state=ready][data-game=menu]');
  expect(await read(({ game }) => game.backend.value)).toBe('webgl2');
  await picture('menu');
  await page.locator('>>> [data-do=play]').click();
  await page.waitForSelector('body[data-game=playing]');
  expect(await read(({ client }) => client.standings.filter(({ isBot }) => isBot).length)).toBe(5);
  await until(() => read(({ view }) => view.progress.phase)).toBe('playing');
  await until(() => colorsAcross('match')).toBeGreaterThan(8);

  // On a slow machine the first click is stale by the time that the game asks for the mouse.
  const isLocked = () => read(({ game }) => game.input.pointerLocked);
  if (!(await isLocked())) await page.mouse.click(WIDTH / 2, HEIGHT / 2);
  await until(isLocked).toBe(true);
  const yaw = await read(({ client }) => client.input.yaw);
  await page.mouse.move(WIDTH / 2 + 100, HEIGHT / 2, { steps: 4 });
  await until(() => read(({ client }) => client.input.yaw)).not.toBe(yaw);
  await page.keyboard.down('w');
  await until(() =>
    read(({ view }) => view.players.find((it) => it.isSelf).forwardSpeed),
  ).toBeGreaterThan(1);
  await page.keyboard.up('w');
  await page.mouse.down();
  await until(() => read(({ view }) => view.self.readyAt)).toBeGreaterThan(0);
  await page.mouse.up();
  const speeds = ({ view }) => view.players.map((it) => (it.isSelf ? 0 : it.forwardSpeed));
  await until(async () => Math.max(...(await read(speeds)))).toBeGreaterThan(3);

  await read(({ stage }) => stage.renderer.device.simulateLoss());
  await until(() => read(({ stage }) => stage.isStale || stage.isLost.value)).toBe(false);
  await until(() => colorsAcross('restored')).toBeGreaterThan(8);
  expect(errors).toEqual([]);
});
