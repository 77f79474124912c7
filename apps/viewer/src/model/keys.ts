import type { OrbitCamera } from '@zfx/movement/cameras';

/** Heights of the picture, for one press. */
const STEP = 1 / 24;
const ZOOM_STEP = 1.2;
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};
const ZOOMS: Partial<Record<string, number>> = {
  '+': ZOOM_STEP,
  '=': ZOOM_STEP,
  '-': 1 / ZOOM_STEP,
};

/** Steers an orbit by keys, and runs `commands`, which go by `KeyboardEvent.key` in lower case. */
export function listenToKeys(
  orbit: OrbitCamera,
  commands: Partial<Record<string, () => void>>,
  signal: AbortSignal,
): void {
  function press(event: KeyboardEvent): void {
    const { key, ctrlKey, altKey, metaKey } = event;
    // Ctrl with Alt is AltGr, which some keyboards need for brackets.
    if (event.defaultPrevented || metaKey || (ctrlKey && !altKey) || isTaken(event)) return;
    const [arrow, zoom, command] = [ARROWS[key], ZOOMS[key], commands[key.toLowerCase()]];
    if (arrow && !altKey) orbit[event.shiftKey ? 'pan' : 'turn'](...arrow);
    else if (zoom) orbit.zoom(zoom);
    else if (command) command();
    else return;
    event.preventDefault();
  }
  addEventListener('keydown', press, { signal });
}

/** Whether the control that has the focus has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === ' ') return target.matches('button, summary, select, [type="checkbox"]');
  return key in ARROWS && target.matches('select, [type="range"]');
}
