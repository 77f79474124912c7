import { screenshot } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { colourCount, until, useBrowser } from './page.js';
import { ROOM } from './room.js';

/** Text and panels would count as colours. */
const CANVASES_ONLY = 'body * { visibility: hidden } canvas { visibility: visible !important }';
/** Far more than a blank view gives. */
const FEWEST_COLOURS = 15;

/**
 * Declares the proofs of one installation of the `zfx` command.
 * @param installation Gives the project and the command's path, once they are installed.
 */
export function provePlay(name, installation) {
  const open = useBrowser();

  async function play(path, viewport) {
    const { project, zfx } = installation();
    project.write('room.map', ROOM);
    const server = await project.serve(zfx, ['play', 'room.map', '--port', '0']);
    return { ...server, ...(await open(server.url + path, viewport)) };
  }

  async function expectDrawn({ page, errors, complaints }, app) {
    await page.addStyleTag({ content: CANVASES_ONLY });
    const colours = async () => colourCount(await screenshot(page, `installed/${name}-${app}`));
    await until(colours).toBeGreaterThan(FEWEST_COLOURS);
    expect(errors).toEqual([]);
    expect(complaints()).not.toMatch(/^error/m);
  }

  test('zfx compile lights a map on several threads', async () => {
    const { project, zfx } = installation();
    project.write('room.map', ROOM);
    const output = await project.exec(zfx, [
      'compile',
      'room.map',
      '-o',
      'room.zfxlevel',
      '--json',
    ]);
    const { sealed, warnings } = JSON.parse(output);
    expect(sealed).toBe(true);
    expect(JSON.stringify(warnings)).not.toMatch(/worker|thread/i);
    const info = JSON.parse(await project.exec(zfx, ['info', 'room.zfxlevel', '--json']));
    expect(info.entities).toBe(4);
  });

  test('the start page leads to the game, the editor and the viewer', async () => {
    const { page } = await play('');
    const paths = await page.$$eval('a', (links) => links.map(({ pathname }) => pathname));
    expect(paths).toEqual(expect.arrayContaining(['/deathmatch/', '/editor/', '/viewer/']));
  });

  test("the viewer draws the map, lit by the compiler's worker", async () => {
    const viewer = await play('viewer/?backend=webgpu&compile=draft');
    await until(() => viewer.body('compile')).toMatch(/done|failed/);
    expect(await viewer.body('level')).toBe('lit');
    expect(await viewer.answeringWorkers()).toEqual([expect.stringContaining('compile-worker')]);
    await expectDrawn(viewer, 'viewer');
  });

  test('the editor opens the map, and its workers compile and store it', async () => {
    const editor = await play('editor/?backend=webgl2', { width: 960, height: 540 });
    await until(() => editor.body('compile')).toMatch(/done|failed/);
    expect(await editor.body('compile')).toBe('done');
    await until(async () => (await editor.answeringWorkers()).length).toBeGreaterThanOrEqual(2);
    await expectDrawn(editor, 'editor');
  });

  test("the game plays the map against bots, with the server's and the sounds' workers", async () => {
    const game = await play('deathmatch/?backend=webgpu&play&script');
    await until(() => game.body('game')).toMatch(/playing|failed/);
    const match = () =>
      game.page.evaluate(() => {
        const { levelName, standings, view } = window.coldsnap.game.client.value;
        return { levelName, hasBots: standings.length > 1, tick: view.tick };
      });
    await until(match).toMatchObject({ levelName: 'room', hasBots: true });
    const { tick } = await match();
    await until(async () => (await match()).tick).toBeGreaterThan(tick + 30);
    // The server's worker answers on a port of its own, so the ticks are its proof.
    expect(game.page.workers().length).toBeGreaterThan(0);
    await until(async () => (await game.answeringWorkers()).length).toBeGreaterThan(0);
    await expectDrawn(game, 'game');
  });
}
