import type { BindGroupLayout, Shader } from '@zfx/render-device/backend';

export interface Module {
  readonly module: GPUShaderModule;
  readonly layout: GPUPipelineLayout;
  /** The compiler's words, if it is broken. */
  readonly failure: Promise<string | undefined>;
}

/** What the parts of one driver share. */
export interface Context {
  readonly device: GPUDevice;
  readonly layouts: WeakMap<BindGroupLayout, GPUBindGroupLayout>;
  /** Without and with the depth output, which a target that has no depth must not be given. */
  readonly modules: WeakMap<Shader, Module[]>;
  readonly blitPipelines: Map<string, GPURenderPipeline>;
  /** Passes gather here until something needs them done. */
  encoder: GPUCommandEncoder | undefined;
  pass: GPURenderPassEncoder | undefined;
  lost: boolean;
  /** For a fault that is no resource's own. */
  readonly report: (message: string) => void;
  /**
   * Queue writes take effect before commands that are only encoded, so this comes before each.
   * Inside a pass it does nothing: only new resources are written there.
   */
  submit(this: void): void;
  /** Follows `promise`, but stays unsettled if the device is lost first. */
  unlessLost<Result>(promise: Promise<Result>): Promise<Result>;
}

export function createContext(device: GPUDevice, report: Context['report']): Context {
  const context: Context = {
    device,
    report,
    layouts: new WeakMap(),
    modules: new WeakMap(),
    blitPipelines: new Map(),
    encoder: undefined,
    pass: undefined,
    lost: false,
    submit() {
      if (!context.encoder || context.pass) return;
      device.queue.submit([context.encoder.finish()]);
      context.encoder = undefined;
    },
    unlessLost: (promise) =>
      new Promise((resolve, reject) => {
        promise.then(
          (result) => context.lost || resolve(result),
          // A loss can abort a read before `device.lost` tells of it.
          (error: Error) => context.lost || error.name === 'AbortError' || reject(error),
        );
      }),
  };
  return context;
}

/** Submits commands of their own, after what is encoded unless a pass is open. */
export function submitNow(context: Context, encode: (encoder: GPUCommandEncoder) => void): void {
  const { device } = context;
  const encoder = device.createCommandEncoder();
  context.submit();
  encode(encoder);
  device.queue.submit([encoder.finish()]);
}

/** Frees a resource after the commands that use it have been handed over. */
export function destroy(context: Context, resource: GPUBuffer | GPUTexture): void {
  context.submit();
  resource.destroy();
}

/** Reads back what `copy` puts into a buffer of `size` bytes. */
export async function readBack(
  context: Context,
  size: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<Uint8Array> {
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const staging = context.device.createBuffer({ size, usage });
  submitNow(context, (encoder) => copy(encoder, staging));
  await context.unlessLost(staging.mapAsync(GPUMapMode.READ));
  const bytes = new Uint8Array(staging.getMappedRange().slice(0));
  staging.destroy();
  return bytes;
}
