// The page's side of the samples test.
import { createDevice } from '@zfx/render-device';
import { webgl2 } from '@zfx/render-webgl2';
import { webgpu } from '@zfx/render-webgpu';
import { createRenderer } from '@zfx/renderer';

const STEPS = 2;

/** Gives the function that the test calls: it plays a sample for two seconds, then loses the GPU. */
export function stage(sample) {
  return async (backend, width, height) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const holder = document.createElement('div');
    holder.style.cssText = `position: relative; width: ${width}px; height: ${height}px`;
    holder.append(canvas);
    const panel = document.createElement('div');
    document.body.replaceChildren(holder, panel);
    const device = await createDevice({ canvas, backends: [{ webgl2, webgpu }[backend]] });
    const faults = [];
    const renderer = createRenderer(device, { onError: (error) => faults.push(error.message) });
    const closing = new AbortController();
    const frame = await sample(renderer, { canvas, panel, signal: closing.signal });
    const picture = () => {
      frame(0);
      return canvas.toDataURL();
    };

    window.skipsMeshes = true;
    for (let step = 0; step < STEPS; step++) frame(2 / STEPS);
    window.skipsMeshes = false;

    const before = picture();
    const stats = { ...renderer.stats };
    await device.simulateLoss();
    const after = picture();
    const { innerText: text } = panel;
    closing.abort();
    renderer.dispose();
    device.dispose();
    return { before, after, stats, faults, text };
  };
}
