import { spawnPoints } from '@zfx/level';
import { launchBrowser, openModule, pixelAt } from '@zfx/test-browser';
import { hasData } from '@zfx/test-browser/data';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { BUTTON, DOOR, house, lit, onWall, room } from './house.js';
import { image } from './levels.js';
import { randomViews, sampleLevel } from './samples.js';
import { pack } from './transfer.js';

const plain = await house();
const withGates = await house([
  { id: 1, corners: onWall(4, 4), targets: [2] },
  { id: 2, corners: onWall(4, -23), mirror: true },
]);
const paths = hasData('pictures of sample levels') ? ['lqdm9.map', 'lqdm9.bsp'] : [];
const samples = await Promise.all(paths.map((file) => sampleLevel(`librequake/${file}`)));

const facing = (position, [x, y, z]) => ({
  position,
  lookAt: [position[0] + x, position[1] + y, position[2] + z],
});
const decoded = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
/** The linear light in the middle of a picture. */
const middle = (picture) => pixelAt(picture, 32, 24).slice(0, 3).map(decoded);
const near = (...light) => light.map((value) => expect.closeTo(value, 1.6));
const hue = (picture) => [...'rgb'].filter((_, i) => middle(picture)[i] > 0.02).join('');

let browser;
let page;
beforeAll(async () => {
  browser = await launchBrowser();
  page = await openModule(browser, new URL('./compiled.page.ts', import.meta.url));
});
afterEach(() => expect(page.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await page?.close();
  await browser?.close();
});

describe.each(['webgl2', 'webgpu'])('on %s', (backend) => {
  async function draw(level, steps) {
    const pictures = await page.call('draw', backend, pack(level), steps);
    return pictures.map((text) => ({ width: 64, height: 48, data: Buffer.from(text, 'base64') }));
  }

  test('light maps add up by style, with sector ambient, probes and shadowed lamps', async () => {
    const level = lit(plain);
    level.sectors = level.sectors.map(({ name }) => ({ name, ambient: [0, 0, 0.125] }));
    const lamp = { color: [0, 0, 1], intensity: 0.5, attenuation: [1, 0, 0], range: 200 };
    const pictures = await draw(level, [
      { camera: facing(room(0), [1, 0, 0]) },
      { time: 0.15 },
      { time: 0.25 },
      { pattern: [5, 'a'] },
      { loss: true },
      // Its way to the wall is barred by faces that this camera has culled, then by the door.
      { lamp: { ...lamp, position: [-3, 1.5, -14] } },
      { lamp: { ...lamp, position: [-2, 1.5, -2.75] } },
      { move: [DOOR, [0, 3, 0]] },
      { thing: [2, 1.5, 4] },
    ]);
    const lights = pictures.map(middle);
    expect(lights.slice(0, 3)).toEqual([0, 0.25, 0.5].map((green) => near(0.25, green, 0.125)));
    expect(lights.slice(3, 7)).toEqual(Array(4).fill(near(0.25, 0, 0.125)));
    expect(lights[7]).toEqual(near(0.25, 0, 0.125 + 0.5 * (6 / Math.hypot(6, 6.75))));
    expect(lights[8].slice(0, 2)).toEqual([0, 0]);
    expect(lights[8][2]).toBeGreaterThan(0.25 + 0.125 - 0.01);
  });

  test('normal, gloss and glow maps answer baked light and lamps', async () => {
    const solid = (...rgb) => image([...rgb, 255], undefined, { width: 2, height: 2 });
    const [FLAT, UP, DOWN] = [128, 218, 38].map((green) =>
      solid(128, green, green === 128 ? 255 : 218),
    );
    /** Baked red comes from one side: 2 is above, 3 below, and 1 is where the camera is. */
    async function seen(maps, from, step = {}) {
      const level = lit(plain);
      level.textures = new Map(plain.textures).set('wall', {
        ...plain.textures.get('wall'),
        ...maps,
      });
      level.light.probes.data.fill(0, 0, 18).fill(255, from * 3, from * 3 + 3);
      const [picture] = await draw(level, [{ camera: facing(room(0), [1, 0, 0]), ...step }]);
      return middle(picture);
    }
    const lamp = {
      color: [0, 0, 1],
      intensity: 0.5,
      attenuation: [1, 0, 0],
      position: [2, 3.5, 4],
    };

    expect(await seen({ normalMap: FLAT }, 2)).toEqual(near(0.25, 0, 0));
    const up = await seen({ normalMap: UP }, 2, { lamp });
    const down = await seen({ normalMap: DOWN }, 2, { lamp });
    expect(up[0]).toBeGreaterThan(0.4);
    expect(up[2]).toBeGreaterThan(0.4);
    expect(down[0]).toBeLessThan(0.1);
    expect(down[2]).toBeLessThan(0.05);
    expect((await seen({ normalMap: DOWN }, 3))[0]).toBeGreaterThan(0.4);
    expect((await seen({ glossMap: solid(255, 255, 255) }, 1))[0]).toBeGreaterThan(0.35);
    expect(await seen({ glowMap: solid(0, 137, 0) }, 1)).toEqual(near(0.25, 0.45, 0));
  });

  test('a sky with a glow map is a dome, with the glow added', async () => {
    const glowMap = image([0, 0, 0, 255], [0, 0, 255, 255]);
    const level = {
      ...plain,
      materials: plain.materials.map((each) => ({ ...each, frames: ['sky'], kind: 'sky' })),
      textures: new Map([
        ...plain.textures,
        ['sky', image([255, 0, 0, 255], [0, 255, 0, 255], { glowMap })],
      ]),
    };
    const steps = [-1, 1].map((x) => ({ camera: facing(room(0), [x, 0.5, 0]) }));
    expect((await draw(level, steps)).map(hue)).toEqual(['r', 'gb']);
  });

  test('textures take turns, and a switched entity shows its others', async () => {
    const steps = [
      { camera: facing(room(0), [0, 0, 1]) },
      { time: 0.25 },
      { move: [BUTTON, [0, 0, 0.1]] },
      { time: 0.45 },
      { switched: BUTTON },
    ];
    expect((await draw(plain, steps)).map(hue)).toEqual(['r', 'b', 'b', 'r', 'rg']);
  });

  test('gates show a far room and a reflection, which the camera itself has culled', async () => {
    const views = [room(0), room(3)].map((eye) => ({ camera: facing(eye, [1, 0, 0]) }));
    expect((await draw(withGates, views)).map(hue)).toEqual(['g', 'g']);
  });

  test.each([['gates', withGates], ...paths.map((path, i) => [path, samples[i]])])(
    'pictures of %s are the same with and without culling',
    async (_, level) => {
      const eyes = spawnPoints(level).map(({ position: [x, y, z] }) => [x, y + 1.4, z]);
      const cameras = randomViews(level, 8).map(({ lookAt }, i) => ({
        position: eyes[i % eyes.length],
        lookAt,
        fov: 1.3,
      }));
      const steps = cameras.flatMap((camera) => [{ camera, culls: true }, { culls: false }]);
      const pictures = await draw(level, steps);
      expect(new Set(pictures.map(({ data }) => data.toString('hex'))).size).toBeGreaterThan(6);
      for (let i = 0; i < pictures.length; i += 2) {
        const [culled, whole] = [pictures[i].data, pictures[i + 1].data];
        const differing = culled.filter((byte, at) => byte !== whole[at]).length;
        // Where two faces meet in depth, a hidden one may win a pixel.
        expect(differing / 3, JSON.stringify(cameras[i / 2])).toBeLessThanOrEqual(2);
      }
    },
  );
});
