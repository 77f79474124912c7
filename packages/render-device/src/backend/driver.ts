import type { AdapterInfo, TypedArray } from '../contract.js';
import type { ClearValues, TextureSource } from '../descriptors.js';
import type { BindGroupLayout } from '../shader/tree.js';
import type { DrawState } from './draw-state.js';
import type {
  BindingInfo,
  BufferInfo,
  PipelineInfo,
  Region,
  SamplerInfo,
  TargetInfo,
  TextureInfo,
} from './infos.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A graphics API. The app passes those that it wants to `createDevice`. */
export interface Backend {
  readonly name: string;
  /** What it would start on, if anything. Claims no canvas of the app's. */
  probe(powerPreference: DriverHost['powerPreference']): Promise<AdapterInfo | undefined>;
  /**
   * Called at first, and again after each loss. Rejects with the cause in plain words, and then
   * leaves the canvas unclaimed.
   */
  start(host: DriverHost): Promise<Driver>;
}

/** What the device gives a back end as it starts. */
export interface DriverHost {
  readonly canvas: Canvas;
  readonly powerPreference: 'low-power' | 'high-performance' | undefined;
  onLost(this: void, reason: string): void;
  /** For a fault that the API reports later, with no call to throw from. */
  onError(this: void, message: string): void;
}

export interface DriverResource {
  /** Never called inside a pass, nor after a loss. Draws issued so far must still complete. */
  dispose?(): void;
}

export interface DriverBuffer extends DriverResource {
  /** `first` and `count` are in elements, and make a positive multiple of 4 bytes. */
  write(data: TypedArray, byteOffset: number, first: number, count: number): void;
  read(): Promise<Uint8Array>;
}

export interface DriverTexture extends DriverResource {
  /** `skip` counts the bytes of a view, or the rows of an image. Do not keep `region`. */
  write(source: TextureSource, region: Region, skip: number): void;
  generateMipmaps(): void;
  read(region: Region): Promise<Uint8Array>;
}

export interface DriverPipeline extends DriverResource {
  /** Resolves to the compiler's words if the shader is broken. */
  prepare(target: DriverResource): Promise<string | undefined>;
}

/** Shows one texture on one canvas of the same size. */
export interface DriverScreen extends DriverResource {
  /** Called once before the driver's `endFrame` if the texture was drawn to. */
  present(): void;
}

/**
 * One connection to a GPU, which a loss ends for good. Its methods must not throw between a loss
 * and `onLost`, and what they have promised by then must stay unsettled: the device asks the next
 * driver. New resources are zeroed, and may be created and filled inside a pass.
 */
export interface Driver {
  readonly adapter: AdapterInfo;
  createBuffer(info: BufferInfo): DriverBuffer;
  createTexture(info: TextureInfo): DriverTexture;
  createSampler(info: SamplerInfo): DriverResource;
  createBindGroup(layout: BindGroupLayout, entries: readonly BindingInfo[]): DriverResource;
  createPipeline(info: PipelineInfo): DriverPipeline;
  createTarget(info: TargetInfo): DriverResource;
  /** Returns undefined if something else has claimed the canvas. */
  createScreen(canvas: Canvas, texture: DriverTexture): DriverScreen | undefined;

  /** The device changes `state` between draws. The driver applies what is dirty, and clears that. */
  beginPass(target: DriverResource, state: DrawState, clear: ClearValues): void;
  clear(values: ClearValues): void;
  /** Called only with all that the pipeline needs bound, and with counts above 0. */
  draw(
    indexed: boolean,
    count: number,
    instances: number,
    first: number,
    firstInstance: number,
  ): void;
  drawRanges(indexCounts: Int32Array, firstIndices: Int32Array, first: number, count: number): void;
  endPass(): void;
  endFrame(): void;
  finish(): Promise<unknown>;
  /** Leads to `onLost`, and lets a later `start` succeed. */
  simulateLoss(): void;
  /** Also called after a loss. No callback follows it. */
  dispose(): void;
}
