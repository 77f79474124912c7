import { QuadMesh, type DrawnOptions } from '../drawing/quad-mesh.js';
import { orderOf } from '../drawing/stroke.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Camera } from '../views/camera.js';
import { checkStyle, type TextSize, type TextStyle } from './style.js';
import { IN_PLANE, TEXT_FORMAT } from './text-material.js';
import { TextQuads } from './text-quads.js';
import { TextShop } from './text-shop.js';
import { TextView } from './text-view.js';
import type { Setting } from './typesetter.js';

export interface TextOptions extends DrawnOptions, TextStyle {
  readonly text?: string;
  /** `false` shows it through everything and through fog, and draws it last unless `order` is given. */
  readonly depthTest?: boolean;
}

/** Text at a node, shaped by the browser. All of a scene's texts can share one draw. */
export class TextNode extends QuadMesh implements TextSize {
  readonly #shop: TextShop;
  readonly #view: TextView;
  readonly #pieces: TextQuads;
  #content: string;
  #look: TextStyle;
  #setting: Setting;
  #seenIn = 0;
  #sentMode = IN_PLANE;
  #sentSnapped = false;

  /** @internal */
  constructor(parent: SceneNode, options: TextOptions) {
    parent.checkUsableAsParent();
    checkStyle(options);
    const shop = parent.scene.extension(TextShop);
    const content = String(options.text ?? '');
    const setting = shop.typesetter.set(content, options);
    const material = shop.material(options.depthTest ?? true);
    super(parent, { ...options, material, order: orderOf(options) }, TEXT_FORMAT);
    this.#shop = shop;
    this.#view = new TextView(this);
    this.#pieces = new TextQuads(this.quads, shop.atlas);
    this.#content = content;
    this.#look = { ...options };
    this.#setting = setting;
    shop.texts.add(this);
  }

  get text(): string {
    return this.#content;
  }

  /** Of its longest line, in its unit. */
  get width(): number {
    return this.#setting.width * this.#setting.unit;
  }

  get height(): number {
    return this.#setting.height * this.#setting.unit;
  }

  get lines(): number {
    return this.#setting.lines.length;
  }

  /** Costs nothing if the text is the same, and little if only its digits differ. */
  setText(text: string): this {
    text = String(text);
    return text === this.#content ? this : this.#reset(text, this.#look);
  }

  /** Changes the fields given. Its colour is changed by `setColor`. */
  set(changes: TextStyle): this {
    const style = { ...this.#look, ...changes };
    checkStyle(style);
    return this.#reset(this.#content, style);
  }

  /** @internal Gives it the bounds that it has for a camera. */
  place(camera: Camera): void {
    this.#view.place(camera, this.#setting, this.#look);
    this.quads.setBounds(this.#view.bounds);
  }

  /** @internal Makes the quads that a camera needs, if it sees them. `count` stands for this view. */
  prepare(camera: Camera, count: number): void {
    const view = this.#view;
    const pieces = this.#pieces;
    if (!view.inSight(camera)) return;
    this.#seenIn = count;
    view.resolve(camera, this.#setting);
    const { mode, scale, snapped, down } = view;
    if (mode !== this.#sentMode || snapped !== this.#sentSnapped)
      this.setData((this.#sentMode = mode), Number((this.#sentSnapped = snapped)));
    const made = pieces.rendering;
    if (made.scale === scale && made.snapped === snapped && made.down === down) return;
    if (!pieces.build(this.#setting, this.#look, { scale, snapped, down }))
      this.report('text-atlas-full', 'lacks some words: more text is in view than the atlas holds');
  }

  /** @internal */
  dropUnlessSeenIn(count: number): void {
    if (this.#seenIn !== count) this.#pieces.drop();
  }

  /** @internal */
  protected override release(): void {
    super.release();
    this.#pieces.drop();
    this.#shop.texts.delete(this);
  }

  #reset(text: string, style: TextStyle): this {
    if (!this.usable()) return this;
    this.#setting = this.#shop.typesetter.set(text, style);
    this.#content = text;
    this.#look = style;
    this.#pieces.drop();
    return this;
  }
}

/**
 * Text that the browser shapes, in any font and script, and never reads as markup. By default it
 * faces the camera and is 16 CSS pixels high. Throws `renderer/bad-text`, or `renderer/no-canvas`
 * where there is no `OffscreenCanvas`.
 */
export function createText(parent: SceneNode, options: TextOptions = {}): TextNode {
  return new TextNode(parent, options);
}

/** The size that a text would have, in its unit. */
export function measureText(scene: Scene, text: string, style: TextStyle = {}): TextSize {
  scene.checkUsableAsParent();
  checkStyle(style);
  const { width, height, lines, unit } = scene
    .extension(TextShop)
    .typesetter.set(String(text), style);
  return { width: width * unit, height: height * unit, lines: lines.length };
}
