import type { Hub } from '../hub.js';
import { MOUSE_BUTTONS } from '../mapping/names.js';

/** While rebinding, takes the mouse's buttons and wheel from the whole page. */
export function listenForMouseCapture(view: Window, hub: Hub, signal: AbortSignal): void {
  const { capture, mapper } = hub;
  const first = { signal, capture: true, passive: false };
  /** Whether the last press was taken. Its click and its menu come after the answer is given. */
  let isTaken = false;

  function stop(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onDown(event: MouseEvent): void {
    const name = MOUSE_BUTTONS[event.button];
    capture.swallowed.delete(name);
    isTaken = capture.isWaiting;
    if (!isTaken) return;
    stop(event);
    if (name) hub.report('mouse', mapper.control(name), 1);
  }

  function onUp(event: MouseEvent): void {
    const name = MOUSE_BUTTONS[event.button];
    if (capture.swallowed.has(name)) hub.release(name);
    if (isTaken) event.preventDefault();
  }

  function onClick(event: MouseEvent): void {
    // A click that a key made has no count.
    if (isTaken && (event.detail > 0 || event.type === 'contextmenu')) stop(event);
  }

  function onWheel(event: WheelEvent): void {
    if (event.deltaY === 0) return;
    stop(event);
    hub.tap('mouse', event.deltaY < 0 ? 'WheelUp' : 'WheelDown', event.timeStamp / 1000);
  }

  // A finger has no Escape, and must not be taken for the left button.
  const onPointer = (event: PointerEvent): void =>
    void (event.pointerType === 'touch' && capture.end());
  view.addEventListener('pointerdown', onPointer, first);
  view.addEventListener('mousedown', onDown, first);
  view.addEventListener('mouseup', onUp, first);
  for (const type of ['click', 'auxclick', 'contextmenu'] as const) {
    view.addEventListener(type, onClick, first);
  }
  // Only while it waits: a wheel listener on the window that may prevent slows all scrolling.
  capture.onChange = () => {
    if (capture.isWaiting) view.addEventListener('wheel', onWheel, first);
    else view.removeEventListener('wheel', onWheel, first);
  };
}
