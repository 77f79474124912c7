/// <reference types="@webgpu/types" />
import type { Backend, Driver, DriverHost } from '@zfx/render-device/backend';
import { describeAdapter, requestDevice } from './adapter.js';
import { createBindGroup, createSampler } from './bindings.js';
import { createBuffer } from './buffer.js';
import { createContext } from './context.js';
import { createPass } from './pass.js';
import { createPipeline } from './pipeline.js';
import { createScreen } from './screen.js';
import { createTarget } from './target.js';
import { createTexture } from './texture.js';

/** A canvas keeps its first kind of context for good, so only `createScreen` claims it. */
async function start({ powerPreference, onLost, onError }: DriverHost): Promise<Driver> {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) throw new Error('This browser has no WebGPU, or the page is not served over HTTPS.');
  const adapter = await gpu.requestAdapter({ powerPreference });
  if (!adapter) throw new Error('WebGPU offers no adapter on this machine.');
  const device = await requestDevice(adapter);
  const context = createContext(device, onError);
  let disposed = false;
  device.onuncapturederror = (event) => {
    event.preventDefault();
    if (!disposed) onError(event.error.message);
  };
  void device.lost.then(({ message, reason }) => disposed || onLost(message || reason));

  return {
    ...createPass(context),
    adapter: describeAdapter(adapter),
    createBuffer: (info) => createBuffer(context, info),
    createTexture: (info) => createTexture(context, info),
    createSampler: (info) => createSampler(context, info),
    createBindGroup: createBindGroup.bind(null, context),
    createPipeline: (info) => createPipeline(context, info),
    createTarget: createTarget.bind(null, context),
    createScreen: createScreen.bind(null, context),
    endFrame: context.submit,
    finish() {
      context.submit();
      return context.unlessLost(device.queue.onSubmittedWorkDone());
    },
    simulateLoss() {
      context.lost = true;
      device.destroy();
    },
    dispose() {
      context.submit();
      context.lost = disposed = true;
      device.destroy();
    },
  };
}

/** Draws with WebGPU. Pass it to `createDevice`. */
export const webgpu: Backend = {
  name: 'webgpu',
  start,
  async probe(powerPreference) {
    const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference });
    return adapter ? describeAdapter(adapter) : undefined;
  },
};
