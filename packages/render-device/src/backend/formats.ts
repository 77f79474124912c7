import type { TextureFormat } from '../descriptors.js';

/** The size of one texel, by format. */
export const TEXEL_BYTES: Readonly<Record<TextureFormat, number>> = {
  r8unorm: 1,
  rg8unorm: 2,
  rgba8unorm: 4,
  'rgba8unorm-srgb': 4,
  rgb10a2unorm: 4,
  r16float: 2,
  rg16float: 4,
  rgba16float: 8,
  r32float: 4,
  rg32float: 8,
  rgba32float: 16,
  r32uint: 4,
  rg32uint: 8,
  rgba32uint: 16,
  depth16unorm: 2,
  depth24plus: 4,
  'depth24plus-stencil8': 4,
  depth32float: 4,
  'depth32float-stencil8': 8,
};

export const TEXTURE_FORMATS = /* @__PURE__ */ Object.keys(TEXEL_BYTES) as readonly TextureFormat[];

export const isDepth = (format: TextureFormat): boolean => format.startsWith('depth');
export const isUint = (format: TextureFormat): boolean => format.endsWith('uint');

/** The same memory as bytes, by default all of it. */
export function bytesOf(view: ArrayBufferView, skip = 0, length = view.byteLength): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + skip, length);
}
