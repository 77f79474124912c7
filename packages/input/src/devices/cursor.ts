/** CSS pixels from the element's top left. */
export interface CursorBounds {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Keeps a point on the mouse, within a rectangle. */
export class Cursor {
  /** Default: the whole element. */
  bounds: CursorBounds | undefined;
  readonly #element: HTMLElement;
  readonly #point: { x: number; y: number };

  constructor(element: HTMLElement, point: { x: number; y: number }) {
    this.#element = element;
    this.#point = point;
  }

  follow({ clientX, clientY }: MouseEvent): void {
    const { left, top } = this.#element.getBoundingClientRect();
    this.moveBy(clientX - left - this.#point.x, clientY - top - this.#point.y);
  }

  moveBy(across: number, down: number): void {
    const point = this.#point;
    const { x, y, width, height } = this.bounds ?? this.#wholeElement();
    point.x = Math.max(x, Math.min(x + width, point.x + across));
    point.y = Math.max(y, Math.min(y + height, point.y + down));
  }

  #wholeElement(): CursorBounds {
    return { x: 0, y: 0, width: this.#element.offsetWidth, height: this.#element.offsetHeight };
  }
}
