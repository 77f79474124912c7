import { differingShare } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { expectLight, usePictures } from './support/pictures.js';
import { find, isRed } from './support/pixels.js';

const draw = usePictures(new URL('./portals.page.ts', import.meta.url));

test.each([
  ['mirror', 'reflected', 'plain', { sampleCount: 4 }],
  ['mirror', 'reflected', 'flat', {}],
  ['portal', 'turned', 'inset', {}],
  ['portal', 'turned', 'close', {}],
  ['portal', 'turned', 'post', {}],
])(
  'a %s looks as the things do when %s, to a camera that is %s',
  async (through, real, lens, options) => {
    const seen = await draw('sameView', { ...options, argument: `${through}-${lens}` });
    const [wanted] = await draw('sameView', { ...options, argument: `${real}-${lens}` });
    expect(find(wanted, ([r, g]) => r > g + 40).count).toBeGreaterThan(50);
    for (const picture of seen) expect(differingShare(picture, wanted)).toBeLessThan(0.01);
  },
);

test.each([
  ['map', 'mirror', 'reflected'],
  ['volumes', 'mirror', 'reflected'],
  ['volumes', 'portal', 'turned'],
])("a sun's shadow by %s lies in a %s where it does when %s", async (kind, through, real) => {
  const seen = await draw('shadowed', { argument: `${through}-${kind}` });
  const [wanted] = await draw('shadowed', { argument: `${real}-${kind}` });
  const shadow = find(wanted, ([r, g]) => r === g && r > 60 && r < 200).count / 64 ** 2;
  expect(shadow).toBeGreaterThan(0.05);
  for (const picture of seen) expect(differingShare(picture, wanted)).toBeLessThan(shadow / 10);
});

test('facing mirrors end at their depth, and come back after a loss', async () => {
  for (const maxDepth of [1, 3]) {
    for (const { at } of await draw('corridor', { argument: maxDepth, loss: maxDepth === 3 })) {
      expectLight(at(-0.5, 0), 0.5 ** maxDepth);
      expectLight(at(0.5, 0), 0);
    }
  }
});

test('portals that overlap on the screen each show their own place', async () => {
  for (const picture of await draw('overlapping')) {
    expectLight(picture.at(-0.1, 0), [0, 1, 0]);
    expectLight(picture.at(0.3, 0), [0, 0, 1]);
    expect(find(picture, isRed)).toMatchObject({ left: 0, top: 16, width: 19, height: 32 });
  }
});

test('an ambient cube lights one mesh of a batch, by its normals, beside live light', async () => {
  for (const { at, stats } of await draw('cubes', { loss: true })) {
    expect(stats.draws).toBe(1);
    for (const x of [-0.75, 0.75]) expectLight(at(x, 0), [0, 0.25, 0.5]);
    expectLight(at(-0.25, 0), [0.5, 0.25, 0]);
    expectLight(at(0.25, 0), [0.75, 0.25 * Math.SQRT1_2, 0]);
  }
});
