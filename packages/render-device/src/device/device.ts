import { createEmitter, type Logger, type ZfxError } from '@zfx/core';
import type { Backend, Canvas, DriverHost } from '../backend/driver.js';
import type { Device, DeviceEvents, RenderTarget } from '../contract.js';
import type { ClearValues, SurfaceOptions } from '../descriptors.js';
import { createBindGroup, createDefaultSampler, createSampler } from './bindings.js';
import { createBuffer } from './buffer.js';
import { connect } from './connection.js';
import { createPass } from './pass.js';
import { createPipeline } from './pipeline.js';
import { Registry, type Handle } from './registry.js';
import { createRenderTarget } from './render-target.js';
import { createSurface, type SurfaceHandle } from './surface.js';
import { createTexture } from './texture.js';

export interface StartOptions extends SurfaceOptions {
  readonly canvas: Canvas;
  /** Which GPU to ask for where there are two. By default the browser chooses. */
  readonly powerPreference?: DriverHost['powerPreference'];
  /** Hears of the adapter, of losses and of errors. */
  readonly log?: Logger;
}

const KEEP: ClearValues = {};

/** Starts a back end, and builds the contract on its driver. */
export async function startDevice(backend: Backend, options: StartOptions): Promise<Device> {
  const { log } = options;
  const registry = new Registry();
  const events = createEmitter<DeviceEvents>();
  const errorListeners = new Set<unknown>();
  const surfaces: SurfaceHandle[] = [];
  const defaultSamplers: Record<string, Handle> = {};
  const stats = {
    frames: 0,
    draws: 0,
    vertices: 0,
    triangles: 0,
    get resources() {
      return [...registry.handles].filter((handle) => !handle.internal).length;
    },
  };
  const pass = createPass(registry, stats);

  function report(error: ZfxError): void {
    if (log) log.error(error.message, error.code);
    else if (!errorListeners.size) console.error(error);
    events.emit('error', error);
  }

  await connect(registry, backend, options, {
    error: report,
    lost(reason) {
      pass.abandon();
      log?.warn(`The GPU was lost: ${reason}`, 'device/lost');
      events.emit('lost', { reason });
    },
    restored() {
      adapter = registry.driver!.adapter;
      log?.info('The GPU is back.', 'device/restored');
      events.emit('restored', undefined);
    },
  });
  let { adapter } = registry.driver!;
  let surface: SurfaceHandle;

  function dispose(): void {
    pass.close();
    for (const handle of registry.handles) handle.dispose();
    registry.driver?.dispose();
    registry.driver = undefined;
    registry.disposed = true;
    for (const attempt of registry.pending) attempt();
    events.clear();
  }

  try {
    surface = createSurface(registry, adapter, surfaces, options.canvas, options);
    surface.internal = true;
  } catch (error) {
    dispose();
    throw error;
  }

  return {
    get adapter() {
      return adapter;
    },
    get limits() {
      return adapter.limits;
    },
    get features() {
      return adapter.features;
    },
    get lost() {
      return !registry.driver;
    },
    stats,
    surface,

    createBuffer: (descriptor) => createBuffer(registry, adapter.limits, descriptor),
    createTexture: (descriptor) => createTexture(registry, adapter.limits, descriptor),
    createSampler: (descriptor) => createSampler(registry, descriptor),
    createBindGroup: (layout, resources) =>
      createBindGroup(
        registry,
        adapter.limits,
        layout,
        resources,
        (type) => (defaultSamplers[type] ??= createDefaultSampler(registry, type)),
      ),
    createPipeline: (descriptor) => createPipeline(registry, descriptor, report),
    createRenderTarget: (descriptor) => createRenderTarget(registry, descriptor),
    createSurface: (canvas, options) => createSurface(registry, adapter, surfaces, canvas, options),

    beginFrame() {
      // An exception may have cut the last frame short.
      pass.close();
      stats.draws = stats.vertices = stats.triangles = 0;
      for (let i = 0; i < surfaces.length; i++) surfaces[i].resize();
    },
    beginPass(target: (RenderTarget & Handle) | SurfaceHandle, clear = KEEP) {
      pass.close();
      if ('drawn' in target) target.drawn = true;
      pass.begin(target, target.native, clear);
      return pass;
    },
    endFrame() {
      pass.close();
      for (let i = 0; i < surfaces.length; i++) surfaces[i].present();
      registry.driver?.endFrame();
      stats.frames++;
    },
    finish: async () => void (await registry.whenReady((driver) => driver.finish())),

    on(event, listener) {
      const off = events.on(event, listener);
      if (event === 'error') errorListeners.add(off);
      return () => {
        errorListeners.delete(off);
        off();
      };
    },
    simulateLoss() {
      const doomed = registry.driver;
      doomed?.simulateLoss();
      return registry.whenReady(
        (driver) => new Promise((resolve) => driver !== doomed && resolve()),
      );
    },
    dispose,
  };
}
