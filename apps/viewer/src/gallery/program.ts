import type { BackendName } from '../shared/backends.js';

const PAGE = `const panel = document.body.appendChild(document.createElement('div'));
const page = { canvas, panel, signal: new AbortController().signal };
`;

/** A sample's source with the lines that start it: a whole program for a page with a canvas. */
export function programOf(source: string, backend: BackendName): string {
  const takesPage = /function sample\(\s*renderer: Renderer,\s*[^\s)]/.test(source);
  return `import { createDevice } from '@zfx/render-device';
import { ${backend} } from '@zfx/render-${backend}';
import { createRenderer } from '@zfx/renderer';
${source}
const canvas = document.querySelector('canvas')!;
const renderer = createRenderer(await createDevice({ canvas, backends: [${backend}] }));
${takesPage ? PAGE : ''}const frame = await sample(renderer${takesPage ? ', page' : ''});
let last: number | undefined;
requestAnimationFrame(function next(now) {
  frame((now - (last ?? now)) / 1000);
  last = now;
  requestAnimationFrame(next);
});
`;
}
