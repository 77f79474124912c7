import type { ViewCamera } from '../camera.js';
import type { Area } from '../layout.js';
import { FONT, Painter, plateWidth } from './painter.js';

/** A 2D canvas over all the views, with one pixel for each of the screen's. */
export class OverlayCanvas {
  readonly #context: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext('2d')!;
    this.#context.font = FONT;
  }

  readonly widthOf = (text: string): number => plateWidth(this.#context, text);

  /** Sizes are in CSS pixels. */
  clear(width: number, height: number): void {
    const context = this.#context;
    const { canvas } = context;
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
      context.font = FONT;
      context.lineJoin = 'round';
    }
    context.setTransform(across / width, 0, 0, down / height, 0, 0);
    context.clearRect(0, 0, width, height);
  }

  paint(
    view: ViewCamera,
    { x, y, width, height }: Area,
    pointer: readonly [number, number] | undefined,
    draw: (painter: Painter) => void,
  ): void {
    const context = this.#context;
    context.save();
    try {
      context.translate(x, y);
      context.beginPath();
      context.rect(0, 0, width, height);
      context.clip();
      draw(new Painter(context, view, pointer));
    } finally {
      context.restore();
    }
  }
}
