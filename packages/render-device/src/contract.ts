import type { ZfxError } from '@zfx/core';
import type {
  BufferDescriptor,
  ClearValues,
  ColorFormat,
  DepthFormat,
  IndexFormat,
  Labelled,
  PipelineDescriptor,
  SamplerDescriptor,
  SurfaceOptions,
  TextureDescriptor,
  TextureFormat,
  TextureRegion,
  TextureSource,
} from './descriptors.js';
import type { BindGroupLayout, BindingTypes, UniformLayout } from './shader/tree.js';

/** Handles outlive a device loss. */
export interface Resource {
  readonly label: string;
  readonly disposed: boolean;
  /** Frees the GPU's copy once the draws issued so far are done. Harmless to repeat. */
  dispose(): void;
}

export type TypedArray =
  Float32Array | Uint32Array | Int32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

/** Vertices, indices or uniforms on the GPU. Write to it outside passes. */
export interface Buffer extends Resource {
  readonly byteLength: number;
  /** Copies `count` elements of `data`, from element `first`. `byteOffset` is a multiple of 4. */
  write(data: TypedArray, byteOffset?: number, first?: number, count?: number): void;
  read(): Promise<Uint8Array>;
}

/** A 2D, array or cube texture. Texels count from the top left. Write to it outside passes. */
export interface Texture extends Resource {
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly mipLevels: number;
  readonly format: TextureFormat;
  /** Fills a region from tightly packed texels, which start at element `first` of a typed array. */
  write(source: TextureSource, region?: TextureRegion, first?: number): void;
  /** Rebuilds the smaller levels of every layer from level 0. */
  generateMipmaps(): void;
  /** The bytes of a colour texture's region, tightly packed, top row first. */
  read(region?: TextureRegion): Promise<Uint8Array>;
}

export type Sampler = Resource;
/** The buffers and textures for one layout of a shader. */
export type BindGroup = Resource;

/** `data-` and `uint-` bindings take no sampler. Without one, the others filter linearly. */
export interface TextureBinding {
  readonly texture: Texture;
  readonly sampler?: Sampler;
}

export interface BufferBinding {
  readonly buffer: Buffer;
  /** A multiple of `limits.uniformAlignment`. */
  readonly byteOffset?: number;
}

export type BindGroupResources<Types extends BindingTypes> = {
  readonly [Name in keyof Types]: Types[Name] extends UniformLayout
    ? BufferBinding
    : Types[Name] extends string
      ? TextureBinding
      : BufferBinding | TextureBinding;
};

/** A shader with its vertex layout and its state. It fits any render target. */
export interface Pipeline extends Resource {
  /**
   * Compiles for a target's formats in the background, so that the first draw does not stall.
   * Rejects with the compiler's words if the shader is broken.
   */
  prepare(target: RenderTarget): Promise<void>;
}

/** One layer or cube face of a texture, at one mip level, to draw into. */
export interface Attachment {
  readonly texture: Texture;
  readonly layer?: number;
  readonly mipLevel?: number;
}

export interface RenderTargetDescriptor extends Labelled {
  readonly colors?: readonly Attachment[];
  /** A texture to sample later, or a format for a buffer that the target owns. */
  readonly depth?: Attachment | DepthFormat;
  /** With 4, the target owns multisampled buffers, and resolves colour as each pass ends. */
  readonly sampleCount?: 1 | 4;
}

/** What was drawn into a target is gone after a device loss. */
export interface RenderTarget extends Resource {
  readonly width: number;
  readonly height: number;
  readonly colorFormats: readonly ColorFormat[];
  readonly depthFormat: DepthFormat | undefined;
  readonly sampleCount: number;
}

/** A canvas as a render target, with a depth buffer of its own. It takes its size in `beginFrame`. */
export interface Surface extends RenderTarget {
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  /** Canvas pixels per CSS pixel. */
  readonly pixelRatio: number;
  /** Whether the canvas has no pixels, or the page's layout has squeezed it flat. */
  readonly empty: boolean;
  /** What has been drawn so far in this frame, as 8-bit RGBA. Call it before `endFrame`. */
  read(region?: TextureRegion): Promise<Uint8Array>;
}

/**
 * A run of draws into one target. It starts with nothing bound, the whole target as viewport and
 * scissor, and stencil reference 0. Pixels count from the top left. Redundant binds cost nothing.
 */
export interface Pass {
  setPipeline(pipeline: Pipeline): void;
  /** `dynamicOffset` is in bytes, and moves the group's `dynamic` uniform block. */
  setBindGroup(index: number, group: BindGroup, dynamicOffset?: number): void;
  setVertexBuffer(slot: number, buffer: Buffer, byteOffset?: number): void;
  setIndexBuffer(buffer: Buffer, format: IndexFormat): void;
  setViewport(x: number, y: number, width: number, height: number): void;
  /** Clipped to the target. */
  setScissor(x: number, y: number, width: number, height: number): void;
  setStencilReference(reference: number): void;
  /** Clears inside the scissor, and leaves what is bound as it was. */
  clear(values: ClearValues): void;
  draw(vertexCount: number, instances?: number, firstVertex?: number, firstInstance?: number): void;
  drawIndexed(
    indexCount: number,
    instances?: number,
    firstIndex?: number,
    firstInstance?: number,
  ): void;
  /**
   * Draws ranges `first` to `first + count - 1` of the index buffer, in one call where the API can.
   * Each is drawn once, with its position in the arrays as the shader's instance index.
   * The pipeline may have no per-instance attributes.
   */
  drawIndexedRanges(
    indexCounts: Int32Array,
    firstIndices: Int32Array,
    first: number,
    count: number,
  ): void;
  end(): void;
}

export interface AdapterInfo {
  /** The back end's name, for people to read. Code asks `features` and `limits` instead. */
  readonly backend: string;
  /** As much as the platform reveals. */
  readonly description: string;
  readonly software: boolean;
  readonly limits: Limits;
  readonly features: Features;
}

/**
 * The most that this GPU takes, but for `uniformAlignment`: the bytes that a uniform block's offset
 * is a multiple of. Sizes of textures are texels along a side.
 */
export interface Limits {
  readonly maxTextureSize: number;
  readonly maxTextureLayers: number;
  readonly maxTexturesPerShader: number;
  readonly maxColorAttachments: number;
  readonly maxVertexAttributes: number;
  readonly maxUniformBytes: number;
  readonly maxBufferBytes: number;
  readonly maxAnisotropy: number;
  readonly uniformAlignment: number;
}

/** What differs between GPUs. Ask this, and never which back end is running. */
export interface Features {
  /** Colour and depth formats that can be drawn into. */
  readonly renderableFormats: readonly TextureFormat[];
  /** Those of them that take a sample count of 4. */
  readonly multisampleFormats: readonly TextureFormat[];
  /** Formats that can be sampled with a linear filter. */
  readonly filterableFormats: readonly TextureFormat[];
}

export interface DeviceStats {
  /** Frames ended. */
  readonly frames: number;
  /** Draw commands since `beginFrame`; a `drawIndexedRanges` is one. */
  readonly draws: number;
  readonly vertices: number;
  readonly triangles: number;
  /** Resources made and not yet disposed. */
  readonly resources: number;
}

export interface DeviceEvents {
  /** Calls go on being accepted, and draw nothing, until `restored`. */
  lost: { readonly reason: string };
  /** Every resource is back. */
  restored: undefined;
  /** A fault with no call to throw from, such as a shader that fails at its first draw. */
  error: ZfxError;
}

/**
 * Commands take effect in the order of the calls, so a write between two passes is seen by the
 * second alone. Resources are written outside passes, and may be created at any time.
 */
export interface Device {
  readonly adapter: AdapterInfo;
  readonly limits: Limits;
  readonly features: Features;
  readonly stats: DeviceStats;
  /** The canvas that the device was created with. */
  readonly surface: Surface;
  readonly lost: boolean;

  createBuffer(descriptor: BufferDescriptor): Buffer;
  createTexture(descriptor: TextureDescriptor): Texture;
  createSampler(descriptor?: SamplerDescriptor): Sampler;
  createBindGroup<Types extends BindingTypes>(
    layout: BindGroupLayout<Types>,
    resources: BindGroupResources<Types>,
  ): BindGroup;
  createPipeline(descriptor: PipelineDescriptor): Pipeline;
  createRenderTarget(descriptor: RenderTargetDescriptor): RenderTarget;
  /** Draws to a further canvas. */
  createSurface(canvas: HTMLCanvasElement | OffscreenCanvas, options?: SurfaceOptions): Surface;

  beginFrame(): void;
  /** One pass is open at a time. */
  beginPass(target: RenderTarget, clear?: ClearValues): Pass;
  /** Presents, once, each surface that was drawn to. The others keep their picture. */
  endFrame(): void;
  /** Resolves when the GPU has done all that was issued. */
  finish(): Promise<void>;

  /** @returns A function that removes the listener. */
  on<Name extends keyof DeviceEvents>(
    event: Name,
    listener: (payload: DeviceEvents[Name]) => void,
  ): () => void;
  /** Loses the GPU as a driver reset would, to test recovery. Resolves once it is restored. */
  simulateLoss(): Promise<void>;
  /** Disposes every resource too. */
  dispose(): void;
}
