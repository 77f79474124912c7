import { expect, it } from 'vitest';
import { cubeDirection } from '../src/environment/cube.js';
import { toHalfFloats } from '../src/environment/half-floats.js';
import * as z from '../src/index.js';
import { headless } from './support/headless.js';
import { faces, gradient, panorama } from './support/surroundings.js';

const fromHalf = (bits) =>
  bits < 1024 ? bits * 2 ** -24 : (1 + (bits & 1023) / 1024) * 2 ** ((bits >> 10) - 15);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** A level's texels: the way to each in the world, its solid angle and its light. */
function texelsOf({ size, levels }, level) {
  const side = size >> level;
  return Array.from({ length: 6 * side * side }, (_, i) => {
    const toward = new Float64Array(3);
    const face = Math.floor(i / side ** 2);
    cubeDirection(toward, side, face, (i % side) + 0.5, (Math.floor(i / side) % side) + 0.5);
    toward[2] *= -1;
    const angle = (4 / side ** 2) * Math.abs(toward[face >> 1]) ** 3;
    return { toward, angle, light: [0, 1, 2].map((c) => fromHalf(levels[level][i * 4 + c])) };
  });
}

const worst = (texels, error) => texels.reduce((most, texel) => Math.max(most, error(texel)), 0);

it('stores light as the nearest half float', () => {
  for (let bits = 0; bits < 0x7bff; bits += 7) {
    const [low, high] = [fromHalf(bits), fromHalf(bits + 1)];
    const halves = toHalfFloats(
      Float32Array.of(low, low * 0.6 + high * 0.4, low * 0.4 + high * 0.6),
    );
    if (String(halves) !== String([bits, bits, bits + 1])) expect.fail(`${bits} gave ${halves}`);
  }
  expect([...toHalfFloats(Float32Array.of(-1, NaN, Infinity, 7e4))]).toEqual([0, 0, 31743, 31743]);
});

it.each([
  ['a small panorama', panorama(64, gradient)],
  ['a panorama of an odd size', panorama(302, gradient)],
  ['faces', faces(48, gradient)],
])('bakes %s into its mirror image and its diffuse light', (_, image) => {
  const baked = z.bakeEnvironment(image, { size: 64 });
  for (const [level, slope] of [
    [0, 1],
    [4, 2 / 3],
  ]) {
    const error = ({ toward, light }) =>
      Math.max(...light.map((value, i) => Math.abs(value - 0.5 - (toward[i] * slope) / 2)));
    expect(worst(texelsOf(baked, level), error)).toBeLessThan(0.015);
  }
});

it("keeps all of a one-texel sun's light, in its place, at every roughness", () => {
  const image = panorama(512, () => [0, 0, 0]);
  const [column, row] = [300, 70];
  const sun = [...panorama(512, (toward) => toward).data.subarray((row * 512 + column) * 4)].slice(
    0,
    3,
  );
  const angle = ((2 * Math.PI) / 512) ** 2 * Math.hypot(sun[0], sun[2]);
  image.data[(row * 512 + column) * 4] = Math.PI / angle;
  const baked = z.bakeEnvironment(image, { size: 128 });
  for (let level = 0; level <= 4; level++) {
    const texels = texelsOf(baked, level);
    const total = texels.reduce((sum, { light, angle }) => sum + light[0] * angle, 0);
    expect(Math.abs(total / Math.PI - 1), `level ${level}`).toBeLessThan(level ? 0.06 : 0.15);
    const brightest = texels.reduce((a, b) => (b.light[0] > a.light[0] ? b : a));
    expect(Math.acos(dot(brightest.toward, sun))).toBeLessThan(1.5 / (128 >> level));
  }
  const lambert = ({ toward, light }) => Math.abs(light[0] - Math.max(dot(toward, sun), 0));
  expect(worst(texelsOf(baked, 4), lambert)).toBeLessThan(0.02);
});

it('lets no NaN, infinite or negative texel into the light', () => {
  const image = panorama(16, () => [1, 1, 1]);
  image.data.set([NaN, Infinity, -5], 200);
  for (const halves of z.bakeEnvironment(image, { size: 64 }).levels) {
    expect(halves.every((bits) => bits <= 0x7bff)).toBe(true);
  }
});

it('paints a sky whose sun is as strong as a directional light', () => {
  const toward = [0, 0.6, 0.8];
  const options = { sun: toward, sunColor: [1, 1, 1], clouds: 0 };
  const [day, dusk] = [2, 0].map((sunIntensity) => z.skyPanorama({ ...options, sunIntensity }));
  const lit = { ...day, data: day.data.map((value, i) => value - dusk.data[i]) };
  const error = (texel) => Math.abs(texel.light[0] - 2 * Math.max(dot(texel.toward, toward), 0));
  expect(worst(texelsOf(z.bakeEnvironment(lit, { size: 64 }), 4), error)).toBeLessThan(0.1);
});

const face = (width, height = width) => ({
  width,
  height,
  data: new Uint8Array(width * height * 4),
});
const BAKED = z.bakeEnvironment(face(2, 1), { size: 64 });

it.each([
  [{}, /needs a panorama or six faces/],
  [{ image: face(0) }, /above 0/],
  [{ image: { ...face(2), data: new Float32Array(12) } }, /needs 16 values/],
  [{ image: [face(2)] }, /six faces, not 1/],
  [{ image: [2, 2, 2, 3, 2, 2].map((side) => face(side)) }, /face 3 is 3 x 3/],
  [{ image: face(2), size: 100 }, /not 100/],
  [{ image: { ...BAKED, version: 2 } }, /version 1, not 2/],
  [{ image: { ...BAKED, size: 128 } }, /damaged/],
])('refuses a bad image, and adds no node: %#', async (options, words) => {
  const { scene } = await headless();
  expect(() => z.createEnvironment(scene, options)).toThrow(words);
  if (!options.size) expect(() => z.createSkyBox(scene, options)).toThrow(/sky box/);
  expect(scene.children).toHaveLength(1);
});

it('opens baked data of version 1, as an app may have stored it', async () => {
  const { renderer, scene, camera, faults } = await headless();
  const HALF_ONE = 0x3c00;
  const levels = [64, 32, 16, 8, 4].map((side) => new Uint16Array(24 * side ** 2).fill(HALF_ONE));
  z.createSkyBox(z.createEnvironment(scene, { image: { version: 1, size: 64, levels } }));
  renderer.render(camera);
  expect([renderer.stats.draws, faults]).toEqual([1, []]);
});

it('draws on, and says why, when an image cannot be used', async () => {
  const { renderer, scene, camera, device, faults } = await headless();
  const wide = face(device.limits.maxTextureSize + 1, 1);
  const background = z.createBackground(scene, { texture: z.createTexture(wide) });
  z.createEnvironment(scene, { image: BAKED, intensity: NaN });
  renderer.render(camera);
  background.texture = undefined;
  renderer.render(camera);
  z.createSkyBox(scene, { image: wide });
  renderer.render(camera);
  expect(renderer.stats.draws).toBe(1);
  expect(faults).toEqual([
    expect.stringMatching(/background is 2049 x 1.*grey check/),
    expect.stringMatching(/intensity is not finite/),
    expect.stringMatching(/sky box of 2049 x 1.*smaller copy/),
  ]);
});
