// The page's side of the guards test. It draws nothing, as the samples' test sees to the picture.
import { createNullDevice } from '@zfx/render-device/testing';
import { createRenderer } from '@zfx/renderer';
import sample from '../../src/samples/guards.js';

let frame;

export async function start() {
  const panel = document.createElement('div');
  document.body.replaceChildren(panel);
  const renderer = createRenderer(await createNullDevice());
  frame = sample(renderer, { panel, signal: new AbortController().signal });
}

export function play(seconds) {
  frame(seconds);
  return document.querySelector('output').value;
}
