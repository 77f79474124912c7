import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Layout } from '../layout.js';
import type { Tool, ViewId } from '../types.js';
import { VIEW_IDS, type EditorView } from '../view.js';
import type { Gestures, Pointer } from './gestures.js';

/** Of `buttons`, by `button`. */
const BUTTON_BITS = [1, 4, 2];
/** What one notch of a wheel reports, by `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const MAX_STEPS = 3;
const MODIFIERS = new Set(['Shift', 'Control', 'Alt', 'Meta']);
const TAKES_KEYS =
  'input, textarea, select, [contenteditable], dialog, [role=menu], [role=separator]';

export interface InputOptions {
  readonly layout: Layout;
  readonly views: Readonly<Record<ViewId, EditorView>>;
  readonly gestures: Gestures;
  readonly tool: ReadonlySignal<Tool | undefined>;
  readonly active: Signal<EditorView>;
  readonly paused: ReadonlySignal<boolean>;
  /** After every event that a tool may have heard of. */
  readonly touched: () => void;
  readonly signal: AbortSignal;
}

function modifiersOf(event: MouseEvent | KeyboardEvent): Pick<Pointer, 'shift' | 'ctrl' | 'alt'> {
  return { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey, alt: event.altKey };
}

/** Hands the page's pointer and key events to the gestures and the tool. */
export function listen(options: InputOptions): void {
  for (const id of VIEW_IDS) listenToPane(options.layout.panes[id], options.views[id], options);
  listenToKeys(options);
}

function listenToPane(pane: HTMLElement, view: EditorView, options: InputOptions): void {
  const { gestures, active, paused, touched, signal } = options;
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ): void => {
    const heard = (event: HTMLElementEventMap[Name]): void => {
      const { pressed } = gestures;
      const isOwn = pressed ? pressed.start.view === view : event.target === pane;
      // A second finger is not the pointer.
      if (
        paused.peek() ||
        !isOwn ||
        ((event as PointerEvent).pointerType === 'touch' && !(event as PointerEvent).isPrimary)
      )
        return;
      listener(event);
      // A press shows nothing until it moves or ends.
      if (name !== 'pointerdown' && name !== 'mousedown') touched();
    };
    pane.addEventListener(name, heard, { signal, passive: false });
  };
  const pointerOf = (event: MouseEvent): Pointer => {
    const { left, top } = pane.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    return { view, x, y, ray: view.ray(x, y), ...modifiersOf(event) };
  };

  on('pointerdown', (event) => {
    if (event.button >= BUTTON_BITS.length) return;
    // A field that is being typed in gives up its value before the click changes the selection.
    pane.focus({ preventScroll: true });
    pane.setPointerCapture(event.pointerId);
    active.value = view;
    gestures.down(event.button, pointerOf(event));
  });
  on('pointermove', (event) => {
    active.value = view;
    const { button, buttons } = event;
    // While one button is held, the others come as moves.
    if (button < 0 || !gestures.pressed) gestures.move(pointerOf(event));
    else if (buttons & BUTTON_BITS[button]) gestures.down(button, pointerOf(event));
    else gestures.up(button, pointerOf(event));
  });
  on('pointerup', (event) => gestures.up(event.button, pointerOf(event)));
  on('lostpointercapture', () => gestures.cancel());
  on('pointerleave', () => gestures.move(undefined));
  on('dblclick', (event) => gestures.doubleClick(pointerOf(event)));
  on('wheel', (event) => {
    event.preventDefault();
    // With Shift, a wheel reports itself as turned sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    const steps = Math.max(-MAX_STEPS, Math.min(MAX_STEPS, -delta / NOTCH[event.deltaMode]));
    if (steps !== 0) gestures.wheel(pointerOf(event), steps);
  });
  // Neither the browser's menu, nor its scrolling by the middle button.
  pane.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  on('mousedown', (event) => event.preventDefault());
}

function listenToKeys({ gestures, tool, active, paused, touched, signal }: InputOptions): void {
  const takes = (event: KeyboardEvent): boolean => {
    const isDown = event.type === 'keydown';
    const { pointer, pressed } = gestures;
    if (pointer && MODIFIERS.has(event.key)) gestures.move({ ...pointer, ...modifiersOf(event) });
    // Let go by itself, Alt would hand the keys to the browser's menu.
    if (event.key === 'Alt' && pointer && !isDown) event.preventDefault();
    if (gestures.flyKey(event.code, isDown)) return true;
    if (!isDown) return false;
    if (event.key === 'Escape' && pressed) return gestures.cancel();
    const target = event.target instanceof Element ? event.target : undefined;
    const pressesButton = target?.matches('button') && ['Enter', ' '].includes(event.key);
    if (pressesButton || target?.closest(TAKES_KEYS)) return false;
    return tool.peek()?.key?.(event, active.peek()) ?? false;
  };
  const onKey = (event: KeyboardEvent): void => {
    if (paused.peek()) return;
    const isTaken = takes(event);
    if (isTaken) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (isTaken || MODIFIERS.has(event.key)) touched();
  };
  addEventListener('keydown', onKey, { capture: true, signal });
  addEventListener('keyup', onKey, { capture: true, signal });
  addEventListener('blur', () => gestures.cancel(), { signal });
}
