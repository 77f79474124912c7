import type { Shader } from './shader/tree.js';

export interface Labelled {
  /** Names the resource in error messages and GPU debuggers. */
  readonly label?: string;
}

interface Retainable {
  /**
   * The device keeps a CPU copy of what is written, to put it back after a loss. Pass `false` for
   * data that is rewritten every frame, or that its owner writes again on `restored`.
   */
  readonly retain?: boolean;
}

export interface BufferDescriptor extends Labelled, Retainable {
  readonly usage: 'vertex' | 'index' | 'uniform';
  /** Defaults to the size of `data`. Rounded up to a multiple of 4. */
  readonly byteLength?: number;
  readonly data?: ArrayBufferView;
}

export type ColorFormat =
  | 'r8unorm'
  | 'rg8unorm'
  | 'rgba8unorm'
  | 'rgba8unorm-srgb'
  | 'rgb10a2unorm'
  | 'r16float'
  | 'rg16float'
  | 'rgba16float'
  | 'r32float'
  | 'rg32float'
  | 'rgba32float'
  | 'r32uint'
  | 'rg32uint'
  | 'rgba32uint';

export type DepthFormat = 'depth16unorm' | `depth${'24plus' | '32float'}${'' | '-stencil8'}`;

export type TextureFormat = ColorFormat | DepthFormat;

/** Tightly packed texels with the top row first, or a browser image. Alpha is not premultiplied. */
export type TextureSource = ArrayBufferView | ImageBitmap | HTMLCanvasElement | OffscreenCanvas;

export interface TextureDescriptor extends Labelled, Retainable {
  readonly width: number;
  readonly height: number;
  /** Default `2d`. A cube's layers are +X, -X, +Y, -Y, +Z, -Z. */
  readonly dimension?: '2d' | '2d-array' | 'cube';
  /** For arrays. Default 1. */
  readonly layers?: number;
  /** Default `rgba8unorm`. */
  readonly format?: TextureFormat;
  /** A number of levels, or `true` for all. With `data`, the smaller ones are generated. */
  readonly mipmaps?: boolean | number;
  /** Whether a render target may draw into it. Depth textures always allow that. */
  readonly renderable?: boolean;
  /** The largest level, all layers one after another. Without it, the texture is zeroed. */
  readonly data?: TextureSource;
}

/** Texels counted from the top left. By default, the whole of level 0 of layer 0. */
export interface TextureRegion {
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
  readonly layer?: number;
  readonly mipLevel?: number;
}

export type Filter = 'nearest' | 'linear';
export type Wrap = 'repeat' | 'mirror-repeat' | 'clamp-to-edge';
export type Comparison =
  'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always';

/** Filters default to `linear`, and wraps to `repeat`. */
export interface SamplerDescriptor extends Labelled {
  readonly magFilter?: Filter;
  readonly minFilter?: Filter;
  readonly mipmapFilter?: Filter;
  readonly wrapU?: Wrap;
  readonly wrapV?: Wrap;
  /** Clamped to the device's limit, and ignored unless every filter is `linear`. */
  readonly maxAnisotropy?: number;
  /** Makes it a sampler for `depth-` bindings. */
  readonly compare?: Comparison;
}

export type VertexFormat =
  | 'float32'
  | `float32x${2 | 3 | 4}`
  | `float16x${2 | 4}`
  | `${'unorm' | 'snorm' | 'uint' | 'sint'}${8 | 16}x${2 | 4}`
  | `${'uint' | 'sint'}32`
  | `${'uint' | 'sint'}32x${2 | 3 | 4}`;

export interface VertexBufferLayout {
  readonly byteStride: number;
  /** Default `vertex`. */
  readonly stepMode?: 'vertex' | 'instance';
  /** By the names that shaders use. Those that a shader does not read are ignored. */
  readonly attributes: Readonly<
    Record<string, { readonly format: VertexFormat; readonly byteOffset: number }>
  >;
}

export type IndexFormat = 'uint16' | 'uint32';
export type Topology =
  'triangle-list' | 'triangle-strip' | 'line-list' | 'line-strip' | 'point-list';

export type BlendFactor =
  'zero' | 'one' | `${'' | 'one-minus-'}${'src' | 'src-alpha' | 'dst' | 'dst-alpha'}`;

export interface BlendComponent {
  readonly src: BlendFactor;
  readonly dst: BlendFactor;
  /** Default `add`. */
  readonly operation?: 'add' | 'subtract' | 'reverse-subtract' | 'min' | 'max';
}

/**
 * `alpha`, `premultiplied` and `additive` weigh the source by its alpha; `premultiplied` takes that
 * as done. `additive` and `multiply` leave the target's alpha as it is.
 */
export type Blend =
  | 'alpha'
  | 'premultiplied'
  | 'additive'
  | 'multiply'
  | { readonly color: BlendComponent; readonly alpha: BlendComponent };

export interface DepthState {
  /** Default `less-equal`. */
  readonly compare?: Comparison;
  /** Default `true`. */
  readonly write?: boolean;
  /** In smallest steps of the depth buffer. Triangles only. */
  readonly bias?: number;
  readonly slopeBias?: number;
}

export type StencilOperation =
  'keep' | 'zero' | 'replace' | 'invert' | `${'increment' | 'decrement'}-${'clamp' | 'wrap'}`;

/** By default, `always` and `keep`. */
export interface StencilFace {
  readonly compare?: Comparison;
  readonly fail?: StencilOperation;
  readonly depthFail?: StencilOperation;
  readonly pass?: StencilOperation;
}

export interface StencilState {
  readonly front: StencilFace;
  /** Defaults to `front`. */
  readonly back?: StencilFace;
  readonly readMask?: number;
  readonly writeMask?: number;
}

/** A pipeline fits any target: depth and stencil state is ignored where the target lacks them. */
export interface PipelineDescriptor extends Labelled {
  readonly shader: Shader;
  readonly vertexBuffers?: readonly VertexBufferLayout[];
  /** Default `triangle-list`. */
  readonly topology?: Topology;
  /** Default `none`. */
  readonly cull?: 'none' | 'front' | 'back';
  /** Default `ccw`. */
  readonly frontFace?: 'ccw' | 'cw';
  /** By default, tested and written. `false` does neither. */
  readonly depth?: DepthState | false;
  readonly stencil?: StencilState;
  readonly blend?: Blend;
  /** The channels written, such as `rgb`, or an empty string for none. Default `rgba`. */
  readonly colorWrite?: `${'r' | ''}${'g' | ''}${'b' | ''}${'a' | ''}`;
  /** Has an effect on multisampled targets only. */
  readonly alphaToCoverage?: boolean;
}

/** For the main canvas in `createDevice`, and for others in `createSurface`. */
export interface SurfaceOptions {
  /**
   * With the default, `rgba8unorm-srgb`, shaders write and blend linear light. With `rgba8unorm`
   * their values reach the screen as they are.
   */
  readonly colorFormat?: 'rgba8unorm-srgb' | 'rgba8unorm';
  /** At least this many bits. Default 24; 0, with no stencil bits, gives no depth buffer. */
  readonly depthBits?: number;
  /** At least this many bits. Default 8. */
  readonly stencilBits?: number;
  /** Default 4. */
  readonly sampleCount?: 1 | 4;
  /** Keeps the canvas's pixels one to one with the screen's as its box changes. Default `true`. */
  readonly autoResize?: boolean;
  /** Caps the pixels per CSS pixel that `autoResize` uses. */
  readonly maxPixelRatio?: number;
}

/** What is left out keeps its contents. Clearing what a target lacks does nothing. */
export interface ClearValues {
  /** RGBA, in linear light where the format is sRGB. */
  readonly color?: ArrayLike<number>;
  readonly depth?: number;
  readonly stencil?: number;
}
