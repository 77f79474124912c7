import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { placePopup } from '../widgets/place.js';

/** Milliseconds. */
const DELAY = 450;
const GAP = 6;

/** The one tooltip, for any element with `data-tip`, `data-help` or both, and maybe `data-keys`. */
export function Tooltip(): JSX.Element | null {
  const [subject, setSubject] = useState<HTMLElement>();
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let [timer, current]: [number, HTMLElement | undefined] = [0, undefined];
    const aim = (next: HTMLElement | undefined): void => {
      if (next === current) return;
      current = next;
      clearTimeout(timer);
      setSubject(undefined);
      if (next) timer = window.setTimeout(() => setSubject(next), DELAY);
    };
    const find = ({ target }: Event): HTMLElement | undefined =>
      (target instanceof Element && target.closest<HTMLElement>('[data-tip], [data-help]')) ||
      undefined;
    const listeners: Record<string, (event: Event) => void> = {
      pointerover: (event) => aim(find(event)),
      focusin: (event) =>
        aim(find(event)?.matches('button:focus-visible') ? find(event) : undefined),
      pointerdown: () => aim(undefined),
      keydown: () => aim(undefined),
      scroll: () => aim(undefined),
    };
    const all = Object.entries(listeners);
    for (const [type, listener] of all) addEventListener(type, listener, true);
    return () => all.forEach(([type, listener]) => removeEventListener(type, listener, true));
  }, []);

  useLayoutEffect(() => {
    if (!subject || !element.current) return;
    const box = subject.getBoundingClientRect();
    const { offsetHeight } = element.current;
    if (subject.closest('.tool-rail, .menu')) {
      placePopup(element.current, box.right + GAP, box.top, box.left - GAP);
    } else {
      const fitsBelow = box.bottom + GAP + offsetHeight < innerHeight;
      placePopup(
        element.current,
        box.left,
        fitsBelow ? box.bottom + GAP : box.top - GAP - offsetHeight,
      );
    }
  }, [subject]);

  const { tip, keys, help } = subject?.dataset ?? {};
  if (!subject?.isConnected || !(tip || help)) return null;
  return (
    <div ref={element} class="tooltip" role="tooltip">
      {tip && <strong>{tip}</strong>}
      {keys && <kbd>{keys}</kbd>}
      {help && <p>{help}</p>}
    </div>
  );
}
