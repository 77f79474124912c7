// The page's side of the guards test.
import { createDevice } from '@zfx/render-device';
import { webgl2 } from '@zfx/render-webgl2';
import { createRenderer } from '@zfx/renderer';
import sample from '../../src/samples/guards.js';

let frame;

export async function start() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 320, height: 200 });
  const panel = document.createElement('div');
  document.body.replaceChildren(canvas, panel);
  const renderer = createRenderer(await createDevice({ canvas, backends: [webgl2] }));
  frame = sample(renderer, { canvas, panel, signal: new AbortController().signal });
}

export function play(seconds) {
  frame(seconds);
  return document.querySelector('output').value;
}
