import { STYLE } from './style.js';
import type { TouchButton, TouchOptions } from './types.js';

/** CSS pixels. */
const STICK_HOME = 92;
const MAIN = { size: 80, at: [72, 72] } as const;
const OTHER_SIZE = 56;
/** The further buttons lie on quarter circles round the first: three, then four, and so on. */
const FIRST_RING = 88;
const RING_GAP = 72;
/** Radians that a ring reaches past its quarter at each end, into the margin. */
const OVERHANG = 0.12;

/** The picture of the touch controls. Its styles are its own, so they neither leak nor clash. */
export class Overlay {
  readonly host: HTMLElement;
  readonly buttons: HTMLElement[];
  readonly stick: HTMLElement;
  readonly #knob: HTMLElement;
  readonly #element: HTMLElement;
  readonly #safe: HTMLElement;
  readonly #side: 'left' | 'right';

  constructor({ element, buttons = [], leftHanded = false }: TouchOptions, signal: AbortSignal) {
    const document = element.ownerDocument;
    const add = (parent: ParentNode, part: string): HTMLElement => {
      const child = parent.appendChild(document.createElement('div'));
      if (part) child.part.add(part);
      return child;
    };
    this.#element = element;
    this.#side = leftHanded ? 'right' : 'left';
    this.host = Object.assign(document.createElement('div'), { className: 'zfx-touch' });
    const root = this.host.attachShadow({ mode: 'open' });
    // A sheet made by script passes a content security policy that a style element would not.
    const sheet = new (document.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    this.#safe = Object.assign(add(root, ''), { className: 'safe' });
    this.stick = add(this.#safe, 'stick');
    this.#knob = add(this.stick, 'knob');
    this.restStick();
    let slot = 0;
    this.buttons = buttons.map((button) => {
      const place = button.at ? { size: OTHER_SIZE, at: button.at } : placeOf(slot++);
      return dress(add(this.#safe, 'button'), { ...place, ...button }, leftHanded);
    });

    element.after(this.host);
    this.fit();
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(element);
    document.defaultView?.addEventListener('resize', () => this.fit(), { signal });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      this.host.remove();
    });
  }

  /** Lays it exactly over the element, whatever positions the two. */
  fit(): void {
    const { style, hidden } = this.host;
    if (hidden) return;
    const [wanted, own] = [this.#element, this.host].map((one) => one.getBoundingClientRect());
    const { left, top } = getComputedStyle(this.host);
    style.left = `${(parseFloat(left) || 0) + wanted.left - own.left}px`;
    style.top = `${(parseFloat(top) || 0) + wanted.top - own.top}px`;
    style.width = `${wanted.width}px`;
    style.height = `${wanted.height}px`;
  }

  show(isShown: boolean): void {
    if (this.host.hidden !== isShown) return;
    this.host.hidden = !isShown;
    this.fit();
  }

  /** Whether a point of the window is on the stick's side. */
  isOnStickSide(x: number): boolean {
    const { left, width } = this.#element.getBoundingClientRect();
    const share = (x - left) / width;
    return (this.#side === 'left' ? share : 1 - share) < 0.45;
  }

  /** Puts the stick's middle at a point of the window, and its knob so far from there. */
  drawStick(x: number, y: number, across: number, down: number): void {
    const { left, top } = this.#safe.getBoundingClientRect();
    this.stick.style.inset = `${y - top}px auto auto ${x - left}px`;
    this.stick.part.add('down');
    this.#knob.style.translate = `${across}px ${down}px`;
  }

  restStick(): void {
    const { style, part } = this.stick;
    style.inset = this.#knob.style.translate = '';
    style.bottom = style[this.#side] = `${STICK_HOME}px`;
    part.remove('down');
  }
}

function placeOf(slot: number): { size: number; at: readonly [number, number] } {
  if (slot-- === 0) return MAIN;
  let ring = 0;
  while (slot >= ring + 3) slot -= 3 + ring++;
  const angle = -OVERHANG + (slot / (ring + 2)) * (Math.PI / 2 + 2 * OVERHANG);
  const radius = FIRST_RING + ring * RING_GAP;
  const [x, y] = MAIN.at;
  return { size: OTHER_SIZE, at: [x + radius * Math.cos(angle), y + radius * Math.sin(angle)] };
}

function dress(node: HTMLElement, button: TouchButton, isMirrored: boolean): HTMLElement {
  const { action, label = action, at: [x, y] = MAIN.at, size = OTHER_SIZE } = button;
  const { style } = node;
  node.append(label);
  node.role = 'button';
  node.ariaLabel = typeof label === 'string' ? label : action;
  style.width = style.height = `${size}px`;
  style[x < 0 === isMirrored ? 'right' : 'left'] = `${Math.abs(x) - size / 2}px`;
  style[y < 0 ? 'top' : 'bottom'] = `${Math.abs(y) - size / 2}px`;
  return node;
}
