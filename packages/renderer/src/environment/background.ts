import { sample, varying } from '@zfx/render-device/shader';
import type { Texture } from '../materials/texture.js';
import { ImageSlot } from '../post/image-slot.js';
import { screenUv } from '../post/screen-triangle.js';
import type { NodeOptions, SceneNode } from '../scene/node.js';
import { Backdrop, type BackdropLook } from './backdrop.js';

export interface BackgroundOptions extends NodeOptions {
  readonly texture: Texture;
}

const STRETCHED: BackdropLook<'texture-2d'> = {
  type: 'texture-2d',
  isLight: false,
  color: (image, _, corner) => sample(image, varying(screenUv(corner))).xyz,
};

/** An image stretched over the viewport, behind everything. */
export class Background extends Backdrop {
  texture: Texture;
  readonly #image: ImageSlot;

  /** @internal */
  constructor(parent: SceneNode, options: BackgroundOptions) {
    super(parent, options);
    const { resources } = this.scene.renderer;
    this.texture = options.texture;
    this.#image = new ImageSlot(resources, 'a background', { wrap: 'clamp-to-edge' });
    this.look = STRETCHED;
  }

  /** @internal */
  override update(): boolean {
    this.binding = this.#image.sync(this.texture, true);
    return true;
  }

  /** @internal */
  protected override release(): void {
    super.release();
    this.#image.dispose();
  }
}

/** Stretches an image over each camera's viewport, behind everything and in place of a sky box. */
export function createBackground(parent: SceneNode, options: BackgroundOptions): Background {
  return new Background(parent, options);
}
