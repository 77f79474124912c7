import type {
  ColorFormat,
  Texture as DeviceTexture,
  TextureRegion,
  Wrap,
} from '@zfx/render-device';

/** Texels with the top row first: 8-bit RGBA, unless `format` says otherwise. */
export interface TexelImage {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayBufferView;
  readonly format?: ColorFormat;
}

/** A device texture, such as one that a camera draws into, is used as it is and stays yours to dispose. */
export type TextureImage =
  TexelImage | ImageBitmap | HTMLCanvasElement | OffscreenCanvas | DeviceTexture;

export interface TextureOptions {
  readonly label?: string;
  /** Default `repeat`. */
  readonly wrap?: Wrap;
  /** Down the image, where that differs from `wrap`. */
  readonly wrapV?: Wrap;
  /** `pixelated` is sharp up close and smooth far away. Default `linear`. */
  readonly filter?: 'linear' | 'pixelated' | 'nearest';
  /** Default `true`. */
  readonly mipmaps?: boolean;
  /** Samples for a surface seen at a slant, with the `linear` filter. Default 4. */
  readonly anisotropy?: number;
  /** What materials do with its alpha unless they say otherwise: cut out below one half, or blend. */
  readonly alpha?: 'test' | 'blend';
}

/**
 * An image and how it is sampled. Its use decides whether it is read as sRGB colour or as data.
 * Textures of one image share its GPU copy.
 */
export class Texture {
  readonly label: string;
  readonly image: TextureImage;
  readonly options: TextureOptions;
  /** @internal Shared by the textures of one image. */
  readonly changes: ImageChanges;
  #isDisposed = false;

  /** @internal */
  constructor(image: TextureImage, options: TextureOptions) {
    this.label = options.label ?? 'texture';
    this.image = image;
    this.options = options;
    this.changes = changesByImage.get(image) ?? { version: 0 };
    if (image) changesByImage.set(image, this.changes);
  }

  get disposed(): boolean {
    return this.#isDisposed;
  }

  /** Call this after changing the image. Of a `TexelImage`, only rows in `region` need be sent again. */
  update(region?: Pick<TextureRegion, 'y' | 'height'>): void {
    this.changes.version++;
    this.changes.rows = region;
  }

  /** Frees the GPU's copy when a material next looks for it. Without this, it goes with its last mesh. */
  dispose(): void {
    this.#isDisposed = true;
  }
}

/** @internal */
export interface ImageChanges {
  version: number;
  /** What the latest version changed. */
  rows?: Pick<TextureRegion, 'y' | 'height'>;
}

const changesByImage = /* @__PURE__ */ new WeakMap<TextureImage, ImageChanges>();

/**
 * The image is kept, not copied: call `update` after changing it. There is no colour space to set,
 * as each material reads it as colour or as data by its use. For a file, see `loadTexture`.
 */
export function createTexture(image: TextureImage, options: TextureOptions = {}): Texture {
  return new Texture(image, options);
}
