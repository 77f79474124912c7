// Renders scenes in Chromium, and measures the samples.
import { existsSync, readFileSync } from 'node:fs';
import { launchBrowser, openModule } from '@zfx/test-browser';
import { dataPath } from '@zfx/test-browser/data';
import { afterAll, beforeAll, expect } from 'vitest';

const RATE = 48_000;

/** Serves the fixtures, the sample data and some bad files under /sounds. */
export async function serveSounds(page, requests = []) {
  await page.route('**/sounds/**', (route) => {
    const name = decodeURIComponent(route.request().url().split('/sounds/')[1]);
    requests.push(name);
    if (name === 'page.wav') return route.fulfill({ contentType: 'text/html', body: '<p>' });
    if (name === 'busy.wav') return route.fulfill({ status: 503 });
    if (name === 'notes #1.txt') return route.fulfill({ body: 'no sound in here' });
    if (name === 'cut.ogg') return route.fulfill({ body: fixture('tone.ogg').subarray(0, 200) });
    const places = [new URL(`fixtures/${name}`, import.meta.url), dataPath('audio', name)];
    const path = places.find((place) => existsSync(place));
    return route.fulfill(path ? { body: readFileSync(path) } : { status: 404 });
  });
}

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** The browser logs each failed request itself. */
export const ownErrors = (module) =>
  module.errors.splice(0).filter((text) => !text.startsWith('Failed to load resource'));

export function useRenderer(requests) {
  let browser, module;
  beforeAll(async () => {
    browser = await launchBrowser();
    module = await openModule(browser, new URL('pages/offline.ts', import.meta.url));
    await serveSounds(module.page, requests);
  });
  afterAll(async () => {
    await module?.close();
    await browser?.close();
  });
  const decode = (text) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
  return async (seconds, scene, options = {}, argument = undefined) => {
    const result = await module.call('render', seconds, String(scene), options, argument);
    expect(ownErrors(module)).toEqual([]);
    return { ...result, left: decode(result.left), right: decode(result.right) };
  };
}

export const span = (samples, from, to) =>
  samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
export const peak = (samples) => samples.reduce((most, v) => Math.max(most, Math.abs(v)), 0);
export const rms = (samples) =>
  Math.sqrt(samples.reduce((sum, v) => sum + v * v, 0) / samples.length);
export const largestStep = (samples) => peak(samples.subarray(1).map((v, i) => v - samples[i]));

/** The amplitude and phase of one frequency between two times. */
export function partial(samples, hertz, from, to) {
  const part = span(samples, from, to);
  let [re, im] = [0, 0];
  part.forEach((value, i) => {
    const weight = Math.sin((Math.PI * i) / part.length) ** 2;
    const angle = 2 * Math.PI * hertz * (from + i / RATE);
    re += value * weight * Math.cos(angle);
    im += value * weight * Math.sin(angle);
  });
  return { level: (4 * Math.hypot(re, im)) / part.length, phase: Math.atan2(im, re) };
}

export const level = (...args) => partial(...args).level;

export function frequency(samples) {
  const rises = [];
  samples.forEach((value, i) => samples[i - 1] < 0 && value >= 0 && rises.push(i));
  return ((rises.length - 1) * RATE) / (rises.at(-1) - rises[0]);
}

/** The loudness of the quietest stretch of `seconds`. */
export function quietest(samples, seconds) {
  const size = Math.round(seconds * RATE);
  let least = Infinity;
  for (let i = 0; i + size < samples.length; i += 16) {
    least = Math.min(least, rms(samples.subarray(i, i + size)));
  }
  return least;
}
