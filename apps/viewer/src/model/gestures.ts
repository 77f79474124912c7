import type { OrbitCamera } from '@zfx/movement/cameras';

/** CSS pixels that a press may wander and still be a click. */
const CLICK_SLACK = 5;
/** Zoom for each pixel of scrolling. A touchpad's pinch comes as far fewer, with Ctrl. */
const WHEEL_ZOOM = 0.0015;
const PINCH_ZOOM = 0.01;
/** Pixels in each of a wheel event's units: pixels, lines and pages. */
const WHEEL_UNITS = [1, 33, 400];

export interface GestureOptions {
  /** In shares of the picture, from its top left. */
  readonly onClick: (x: number, y: number) => void;
  readonly onDoubleClick: () => void;
  readonly signal: AbortSignal;
}

/** Steers an orbit by mouse, pen and fingers. */
export function listenToGestures(
  view: HTMLElement,
  orbit: OrbitCamera,
  options: GestureOptions,
): void {
  const { signal } = options;
  const pointers = new Map<number, { x: number; y: number }>();
  let isClick = false;

  const zoomAt = (factor: number, x: number, y: number): void => {
    const { left, top, width, height } = view.getBoundingClientRect();
    orbit.zoom(factor, (x - left - width / 2) / height, (y - top - height / 2) / height);
  };

  function press({ pointerId, clientX: x, clientY: y, button }: PointerEvent): void {
    view.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    isClick = pointers.size === 1 && button === 0;
  }

  function move({ pointerId, clientX: x, clientY: y, buttons, shiftKey }: PointerEvent): void {
    const last = pointers.get(pointerId);
    if (!last || (isClick && Math.hypot(x - last.x, y - last.y) < CLICK_SLACK)) return;
    isClick = false;
    const across = (x - last.x) / view.clientHeight;
    const down = (y - last.y) / view.clientHeight;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      const before = Math.hypot(last.x - other.x, last.y - other.y);
      const after = Math.hypot(x - other.x, y - other.y);
      orbit.pan(across / 2, down / 2);
      if (before > 0 && after > 0) zoomAt(after / before, (x + other.x) / 2, (y + other.y) / 2);
    } else if (buttons > 1 || shiftKey) orbit.pan(across, down);
    else orbit.turn(across, down);
    pointers.set(pointerId, { x, y });
  }

  function release({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (!pointers.delete(pointerId) || !isClick || type !== 'pointerup') return;
    const { left, top, width, height } = view.getBoundingClientRect();
    options.onClick((clientX - left) / width, (clientY - top) / height);
  }

  function scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
    const rate = event.ctrlKey ? PINCH_ZOOM : WHEEL_ZOOM;
    zoomAt(Math.exp(Math.max(-1, Math.min(1, -pixels * rate))), event.clientX, event.clientY);
  }

  view.addEventListener('pointerdown', press, { signal });
  view.addEventListener('pointermove', move, { signal });
  view.addEventListener('pointerup', release, { signal });
  view.addEventListener('pointercancel', release, { signal });
  view.addEventListener('wheel', scroll, { signal, passive: false });
  view.addEventListener('dblclick', options.onDoubleClick, { signal });
  view.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
