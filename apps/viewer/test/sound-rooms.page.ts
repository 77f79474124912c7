// The sound sample with nothing drawn, so that its sound and controls can be tested quickly.
import { createNullDevice } from '@zfx/render-device/testing';
import { createRenderer } from '@zfx/renderer';
import sample from '../src/samples/sound-rooms.js';

const canvas = document.createElement('canvas');
const panel = document.createElement('div');
document.body.append(canvas, panel);
const renderer = createRenderer(await createNullDevice({ width: 64, height: 40 }));
renderer.render = () => {};
const frame = sample(renderer, { canvas, panel, signal: new AbortController().signal });
let step = 0.1;
setInterval(() => frame(step), 20);

export const setStep = (seconds) => void (step = seconds);
