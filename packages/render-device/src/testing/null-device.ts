import type { Canvas } from '../backend/driver.js';
import type {
  BindGroup,
  Buffer,
  Device,
  Features,
  Limits,
  Pipeline,
  RenderTarget,
} from '../contract.js';
import type { ClearValues, PipelineDescriptor, SurfaceOptions } from '../descriptors.js';
import type { Resources } from '../device/bindings.js';
import { startDevice } from '../device/device.js';
import { withValidation } from '../validation/index.js';
import { after } from '../validation/intercept.js';
import { createNullBackend } from './null-driver.js';

/** One draw, with what was bound for it. */
export interface RecordedDraw {
  readonly pipeline: Pipeline;
  readonly descriptor: PipelineDescriptor;
  readonly bindGroups: readonly {
    readonly group: BindGroup;
    readonly resources: Resources;
    readonly dynamicOffset: number;
  }[];
  readonly vertexBuffers: readonly { readonly buffer: Buffer; readonly byteOffset: number }[];
  /** Undefined unless the draw is indexed. */
  readonly indexBuffer: Buffer | undefined;
  /** x, y, width and height, as they were given. */
  readonly viewport: readonly number[];
  readonly scissor: readonly number[];
  readonly stencilReference: number;
  /** One, or as many as a `drawIndexedRanges` has. `count` and `first` are vertices or indices. */
  readonly ranges: readonly {
    readonly count: number;
    readonly instances: number;
    readonly first: number;
    readonly firstInstance: number;
  }[];
}

export interface RecordedPass {
  readonly target: RenderTarget;
  /** The one that it began with, if any, then those of `pass.clear`. */
  readonly clears: ClearValues[];
  readonly draws: RecordedDraw[];
}

/** A device with no GPU, which records what it is told to draw. */
export interface NullDevice extends Device {
  /** Those begun since `beginFrame`. */
  readonly passes: readonly RecordedPass[];
}

export interface NullDeviceOptions extends SurfaceOptions {
  /** The size of its stand-in canvas. Default 640 by 360. */
  readonly width?: number;
  readonly height?: number;
  /** By default, the least that WebGL2 guarantees. */
  readonly limits?: Partial<Limits>;
  readonly features?: Partial<Features>;
}

type Bound = Omit<RecordedDraw, 'ranges'>;

function record(device: Device): RecordedPass[] {
  const passes: RecordedPass[] = [];
  const descriptors = new WeakMap<Pipeline, PipelineDescriptor>();
  const contents = new WeakMap<BindGroup, Resources>();
  let bound: Partial<Bound> & Pick<Bound, 'bindGroups' | 'vertexBuffers'>;
  let watching = false;

  const bind = (change: Partial<Bound>): void => void (bound = { ...bound, ...change });
  const withItem = <Item>(list: readonly Item[], index: number, item: Item): Item[] =>
    Object.assign([...list], { [index]: item });
  const addClear = ({ color, ...rest }: ClearValues): void =>
    void passes.at(-1)!.clears.push(color ? { ...rest, color: Array.from(color) } : rest);
  function addDraw(indexed: boolean, ranges: RecordedDraw['ranges']): void {
    const indexBuffer = indexed ? bound.indexBuffer : undefined;
    passes.at(-1)!.draws.push({ ...(bound as Bound), indexBuffer, ranges });
  }

  after(device, 'createPipeline', (pipeline, descriptor) => descriptors.set(pipeline, descriptor));
  after(device, 'createBindGroup', (group, _, resources) => contents.set(group, resources));
  after(device, 'beginFrame', () => (passes.length = 0));
  after(device, 'beginPass', (pass, target, clear) => {
    const whole = [0, 0, target.width, target.height];
    bound = { bindGroups: [], vertexBuffers: [], stencilReference: 0 };
    bind({ viewport: whole, scissor: whole });
    passes.push({ target, clears: [], draws: [] });
    if (clear) addClear(clear);
    if (watching) return;
    // All passes of a device are one object.
    watching = true;
    after(pass, 'setPipeline', (_, pipeline) =>
      bind({ pipeline, descriptor: descriptors.get(pipeline) }),
    );
    after(pass, 'setBindGroup', (_, index, group, dynamicOffset = 0) => {
      const entry = { group, dynamicOffset, resources: contents.get(group)! };
      bind({ bindGroups: withItem(bound.bindGroups, index, entry) });
    });
    after(pass, 'setVertexBuffer', (_, slot, buffer, byteOffset = 0) =>
      bind({ vertexBuffers: withItem(bound.vertexBuffers, slot, { buffer, byteOffset }) }),
    );
    after(pass, 'setIndexBuffer', (_, indexBuffer) => bind({ indexBuffer }));
    after(pass, 'setViewport', (_, ...viewport) => bind({ viewport }));
    after(pass, 'setScissor', (_, ...scissor) => bind({ scissor }));
    after(pass, 'setStencilReference', (_, stencilReference) => bind({ stencilReference }));
    after(pass, 'clear', (_, values) => addClear(values));
    for (const name of ['draw', 'drawIndexed'] as const) {
      after(pass, name, (_, count, instances = 1, first = 0, firstInstance = 0) =>
        addDraw(name !== 'draw', [{ count, instances, first, firstInstance }]),
      );
    }
    after(pass, 'drawIndexedRanges', (_, indexCounts, firstIndices, first, length) => {
      const ranges = Array.from({ length }, (_, i) => ({
        count: indexCounts[first + i],
        instances: 1,
        first: firstIndices[first + i],
        firstInstance: first + i,
      }));
      addDraw(true, ranges);
    });
  });
  return passes;
}

/**
 * A device for tests without a GPU. It validates every call, reads back the bytes that were
 * written, and records passes instead of drawing them. Any `{ width, height }` serves as a canvas.
 */
export async function createNullDevice(options: NullDeviceOptions = {}): Promise<NullDevice> {
  const { width = 640, height = 360 } = options;
  const backend = createNullBackend(options.limits, options.features);
  const canvas = { width, height } as Canvas;
  const device = withValidation(await startDevice(backend, { ...options, canvas }));
  return Object.assign(device, { passes: record(device) });
}
