import { readdirSync, readFileSync } from 'node:fs';
import { differingShare, screenshot } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { play, until, useBrowser } from './app.js';

const open = useBrowser();
const samples = new URL('../src/samples/', import.meta.url);

test('the gallery shows a sample beside its source, on either back end and after a loss', async () => {
  const app = await open(new URL('samples.html?sample=bump-mapping', await play()), 'webgl2');
  const { page } = app;
  const button = (name, pressed) => page.getByRole('button', { name, pressed });
  const picture = (name) => screenshot(page.locator('#picture'), `gallery/${name}`);
  const source = (name) => readFileSync(new URL(`${name}.ts`, samples), 'utf8').trim();
  expect(await app.state()).toBe('ready');
  expect(await page.locator('#list a').count()).toBe(
    readdirSync(samples).filter((name) => name.endsWith('.ts')).length,
  );
  expect((await page.textContent('#code')).trim()).toBe(source('bump-mapping'));
  const first = await picture('webgl2');

  await button('WebGPU', false).click();
  await button('WebGPU', true).waitFor();
  await until(app.state).toBe('ready');
  await until(async () => differingShare(first, await picture('webgpu'))).toBeLessThan(0.01);
  await button('Lose device').click();
  await until(async () => differingShare(first, await picture('restored'))).toBeLessThan(0.01);

  await page.getByRole('link', { name: 'Omni lights' }).click();
  await until(app.state).toBe('ready');
  expect(page.url()).toMatch(/sample=omni-lights.*backend=webgpu/);
  expect((await page.textContent('#code')).trim()).toBe(source('omni-lights'));
  await until(async () => differingShare(first, await picture('next'))).toBeGreaterThan(0.1);
  expect(await page.locator('canvas').count()).toBe(1);
  expect(app.errors).toEqual([]);
});
