import { afterEach, expect, test, vi } from 'vitest';
import { requestedBackend } from '../src/requested-backend.js';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['?backend=webgl2', 'webgl2', 'webgl2'],
  ['?level=a&backend=WebGPU', 'webgpu', 'webgpu'],
  ['?backend=metal', 'metal', undefined],
  ['?backend=', undefined, undefined],
  ['', undefined, undefined],
])('the address %j asks for %s', (search, ofAny, ofKnown) => {
  vi.stubGlobal('location', { search });
  expect([requestedBackend(), requestedBackend(['webgpu', 'webgl2'])]).toEqual([ofAny, ofKnown]);
});

test('nothing is asked for where there is no address', () => {
  expect(requestedBackend()).toBeUndefined();
});
