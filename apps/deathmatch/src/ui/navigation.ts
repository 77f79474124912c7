import type { Action } from '../settings/index.js';
import type { Ui } from './context.js';
import { toggleConsole, togglePause } from './create-ui.js';

type Direction = 'up' | 'down' | 'left' | 'right';

const CONTROLS = '[data-do]:not(:disabled)';
const ARROWS: Readonly<Record<string, Direction | undefined>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};
const PAD: readonly (readonly [Action, Direction])[] = [
  ['menuUp', 'up'],
  ['menuDown', 'down'],
  ['menuLeft', 'left'],
  ['menuRight', 'right'],
];
/** Seconds for which a gamepad's direction is held before it repeats, and then between repeats. */
const REPEAT_DELAY = 0.4;
const REPEAT_INTERVAL = 0.08;
/** Pixels by which neighbours may overlap through rounding. */
const OVERLAP = 2;
/** How much worse it is to be off to the side than to be far. */
const SIDEWAYS_COST = 3;
/** Pixels that a body with no control that way scrolls by. */
const SCROLL_STEP = 60;

/** Lets the arrow keys and a gamepad work every screen. @returns A function that stops it. */
export function navigate(ui: Ui, root: ShadowRoot, container: HTMLElement): () => void {
  const { input, game, typing } = ui;
  const topScreen = (): HTMLElement | null => root.querySelector('.screen');
  const focused = (): HTMLElement | null => root.activeElement?.closest(CONTROLS) ?? null;
  let untilRepeat = 0;
  let unlockedAt = 0;

  function move(screen: HTMLElement, direction: Direction): void {
    const from = focused();
    const isSideways = direction === 'left' || direction === 'right';
    const arrow = from?.querySelector<HTMLElement>(`[data-step="${direction}"]`);
    if (arrow) return arrow.click();
    if (isSideways && from instanceof HTMLInputElement && from.type === 'range') {
      from.stepUp(direction === 'left' ? -1 : 1);
      from.dispatchEvent(new Event('input'));
      return;
    }
    const all = controlsOf(screen);
    const next = from ? nearest(from, all, direction) : all[0];
    const body = screen.querySelector('.body');
    if (!isSideways && body && !body.querySelector(CONTROLS)) {
      body.scrollBy(0, direction === 'up' ? -SCROLL_STEP : SCROLL_STEP);
    }
    if (!next) return;
    ui.cue('hover');
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: 'nearest' });
  }

  function back(screen: HTMLElement): void {
    screen.querySelector<HTMLElement>('[data-do="back"], [data-do="resume"]')?.click();
  }

  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    // In the editor, a key may be for something else on the page.
    const isOurs = target === document.body || event.composedPath().includes(container);
    if (!isOurs || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const screen = topScreen();
    const from = focused();
    const direction = ARROWS[key];
    const isInText = from instanceof HTMLInputElement && from.type === 'text';
    if (key === 'Escape') {
      // The press that freed the pointer has paused already, and must not also resume.
      if (event.repeat || event.timeStamp <= unlockedAt) return;
      if (typing.value === 'console') toggleConsole(ui);
      else if (typing.value) typing.value = undefined;
      else if (screen) back(screen);
      else if (game.view.value) togglePause(ui);
      else return;
    } else if (!screen || typing.value) return;
    else if (key === 'Tab') {
      const all = controlsOf(screen);
      all.at((all.indexOf(from!) + (event.shiftKey ? -1 : 1)) % all.length)?.focus();
    } else if (direction && !(isInText && (direction === 'left' || direction === 'right'))) {
      move(screen, direction);
    } else if ((key === 'Enter' || key === ' ') && from?.role === 'spinbutton') from.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onFrame(seconds: number): void {
    if (input.device !== 'gamepad' || input.contexts.top !== 'menu') return;
    if (typing.value) {
      if (input.pressed('menuBack')) typing.value = undefined;
      return;
    }
    const screen = topScreen();
    if (!screen) return;
    untilRepeat -= seconds;
    for (const [action, direction] of PAD) {
      const isNew = input.pressed(action);
      if (!isNew && !(input.held(action) && untilRepeat <= 0)) continue;
      untilRepeat = isNew ? REPEAT_DELAY : REPEAT_INTERVAL;
      move(screen, direction);
    }
    if (input.pressed('menuAccept')) focused()?.click();
    else if (input.pressed('menuBack')) back(screen);
  }

  /** The mouse and the keys share one highlight. A field that is being typed in keeps it. */
  function onPointerMove(event: Event): void {
    const control = (event.target as Element).closest<HTMLElement>(CONTROLS);
    const isText = (one: Element | null): boolean => one?.matches('[type="text"]') ?? false;
    if ((event as PointerEvent).pointerType !== 'mouse' || !control?.closest('.screen')) return;
    if (control === focused() || isText(control) || isText(root.activeElement)) return;
    ui.cue('hover');
    control.focus({ preventScroll: true });
  }

  const listeners = new AbortController();
  const { signal } = listeners;
  window.addEventListener('keydown', onKey, { signal, capture: true });
  root.addEventListener('pointermove', onPointerMove, { signal });
  const stops = [
    game.on('frame', onFrame),
    input.on('pointerLock', (isLocked) => isLocked || (unlockedAt = performance.now())),
  ];
  return () => {
    listeners.abort();
    for (const stop of stops) stop();
  };
}

function controlsOf(screen: HTMLElement): HTMLElement[] {
  return [...screen.querySelectorAll<HTMLElement>(CONTROLS)].filter((one) => one.offsetWidth > 0);
}

function nearest(
  from: HTMLElement,
  all: readonly HTMLElement[],
  direction: Direction,
): HTMLElement | undefined {
  const boxOf = (one: HTMLElement): DOMRect =>
    (one.closest('label') ?? one).getBoundingClientRect();
  const a = boxOf(from);
  const bodyOf = (one: HTMLElement): Element | null => one.closest('.body');
  let best: HTMLElement | undefined;
  let least = Infinity;
  for (const other of all) {
    if (other === from) continue;
    const b = boxOf(other);
    const gaps = {
      up: a.top - b.bottom,
      down: b.top - a.bottom,
      left: a.left - b.right,
      right: b.left - a.right,
    };
    const isVertical = direction === 'up' || direction === 'down';
    const aside = Math.max(0, ...(isVertical ? [gaps.left, gaps.right] : [gaps.up, gaps.down]));
    if (gaps[direction] < -OVERLAP) continue;
    // What has scrolled out of sight comes before the header or the footer that hides it.
    const leaves = bodyOf(from) && !bodyOf(other) ? window.innerHeight : 0;
    const cost = gaps[direction] + aside * SIDEWAYS_COST + leaves;
    if (cost >= least) continue;
    best = other;
    least = cost;
  }
  return best;
}
