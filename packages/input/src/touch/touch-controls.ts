import { ZfxError } from '@zfx/core';
import { inRange } from '../errors.js';
import type { InputPort, InputSource } from '../types.js';
import { Fingers } from './fingers.js';
import { Overlay } from './overlay.js';
import type { TouchOptions } from './types.js';

/** A stick, a look area and buttons on the screen. Give it to `sources`, or to `input.attach`. */
export function createTouchControls<Action extends string>(
  options: TouchOptions<Action>,
): InputSource<Action> {
  const { element, stick, buttons = [], show = 'auto' } = options;
  if (!(element as HTMLElement | null)?.isConnected) {
    throw new ZfxError('input/no-element', 'Touch controls need an "element" that is in a page.');
  }
  inRange('lookSpeed', options.lookSpeed ?? 2, 0, 100);
  const isPhone = matchMedia('(pointer: coarse)').matches;
  let parts: { port: InputPort<Action>; overlay: Overlay; fingers: Fingers } | undefined;

  /** Shows what would do something now. */
  function refresh(): void {
    if (!parts) return;
    const { port, overlay, fingers } = parts;
    overlay.show(show === 'always' || (port.device ? port.device === 'touch' : isPhone));
    const isStickHidden = !stick || !port.isActive(stick.up);
    if (overlay.stick.hidden !== isStickHidden) overlay.stick.hidden = isStickHidden;
    for (let i = 0; i < buttons.length; i++) {
      const isHidden = overlay.host.hidden || !port.isActive(buttons[i].action);
      if (overlay.buttons[i].hidden === isHidden) continue;
      if (isHidden) fingers.drop(i);
      overlay.buttons[i].hidden = isHidden;
    }
  }

  function connect(port: InputPort<Action>): void {
    const { signal } = port;
    // Asking is what finds a misspelled action.
    for (const action of Object.values(stick ?? {})) port.isActive(action);
    const overlay = new Overlay(options, signal);
    const fingers = new Fingers(options, port, overlay);
    parts = { port, overlay, fingers };
    let isTouch = false;

    function land(event: PointerEvent): void {
      isTouch = event.pointerType === 'touch';
      if (!isTouch) return;
      // Or the browser would go on to report it as a mouse.
      event.preventDefault();
      overlay.fit();
      fingers.land(event);
      refresh();
    }

    for (const target of [element, overlay.host]) {
      target.addEventListener('pointerdown', land, { signal });
      // A long press would open a menu.
      target.addEventListener('contextmenu', (event) => isTouch && event.preventDefault(), {
        signal,
      });
    }
    const document = element.ownerDocument;
    const anywhere = { signal, capture: true };
    document.addEventListener('pointermove', (event) => fingers.move(event), anywhere);
    for (const type of ['pointerup', 'pointercancel'] as const) {
      document.addEventListener(type, (event) => fingers.lift(event.pointerId), anywhere);
    }
    const { touchAction } = element.style;
    element.style.touchAction = 'none';
    signal.addEventListener('abort', () => (element.style.touchAction = touchAction));
    refresh();
  }

  return { device: 'touch', connect, poll: refresh, reset: () => parts?.fingers.reset() };
}
