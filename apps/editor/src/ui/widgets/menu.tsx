import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ariaChord, formatChord } from '../../actions/keys.js';
import type { MenuEntry, Submenu } from '../../actions/menus.js';
import type { Action } from '../../actions/registry.js';
import { useApp } from '../app.js';
import { Icon } from './icon.js';
import { placePopup } from './place.js';

interface MenuProps {
  title: string;
  entries: () => readonly MenuEntry[];
  x: number;
  y: number;
  flipX?: number;
  /** Opened by a key, it starts on its first item. */
  byKey?: boolean;
  /** Closes the whole cascade. */
  onClose: () => void;
  /** Of a submenu: closes just it. */
  onBack?: () => void;
  /** The left and right arrows, where they open and close nothing. */
  onSideways?: ((by: number) => void) | undefined;
}

type Entry = '-' | Submenu | Omit<Action, 'id'>;

/** Milliseconds, so that the pointer can cut a corner on its way into a submenu. */
const HOVER_DELAY = 140;

function withoutStrayRules(entries: readonly Entry[]): Entry[] {
  const kept = entries.filter((entry, at) => entry !== '-' || (at > 0 && entries[at - 1] !== '-'));
  return kept.at(-1) === '-' ? kept.slice(0, -1) : kept;
}

export function Menu(props: MenuProps): JSX.Element {
  const { title, x, y, flipX, byKey, onClose, onBack, onSideways } = props;
  const { actions } = useApp();
  const element = useRef<HTMLDivElement>(null);
  const timer = useRef(0);
  const [open, setOpen] = useState<{ at: number; box: DOMRect; byKey: boolean }>();
  const entries = useMemo(() => {
    const resolve = (entry: MenuEntry): Entry =>
      typeof entry !== 'string' ? entry : entry === '-' ? '-' : actions.get(entry);
    return withoutStrayRules(props.entries().map(resolve));
  }, []);
  const items = (): HTMLElement[] => [
    ...element.current!.querySelectorAll<HTMLElement>(':scope > .item'),
  ];
  useLayoutEffect(() => {
    placePopup(element.current!, x, y, flipX);
    ((byKey && items()[0]) || element.current!).focus();
    return () => clearTimeout(timer.current);
  }, [byKey]);

  const choose = (at: number, item: HTMLElement, byKey: boolean): void => {
    const entry = entries[at] as Exclude<Entry, '-'>;
    clearTimeout(timer.current);
    if ('entries' in entry) return setOpen({ at, box: item.getBoundingClientRect(), byKey });
    onClose();
    actions.run(entry);
  };
  const hover = (at: number, item: HTMLElement): void => {
    if (document.activeElement === item || open?.at === at) return;
    item.focus({ preventScroll: true });
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      if (item.ariaHasPopup) choose(at, item, false);
      else setOpen(undefined);
    }, HOVER_DELAY);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const all = items();
    const now = all.indexOf(document.activeElement as HTMLElement);
    const chooseNow = (): void => choose(Number(all[now].dataset.at), all[now], true);
    event.stopPropagation();
    event.preventDefault();
    if (key === 'ArrowDown') all[(now + 1) % all.length]?.focus();
    else if (key === 'ArrowUp') all.at(Math.max(now, 0) - 1)?.focus();
    else if (key === 'Home' || key === 'End') all.at(key === 'Home' ? 0 : -1)?.focus();
    else if ((key === 'Enter' || key === ' ') && now >= 0) chooseNow();
    else if (key === 'ArrowRight' && all[now]?.ariaHasPopup) chooseNow();
    else if (key === 'ArrowRight') onSideways?.(1);
    else if (key === 'ArrowLeft') (onBack ?? onSideways)?.(-1);
    else if (key === 'Escape') (onBack ?? onClose)();
    else if (key === 'Tab') onClose();
    else if (key.length === 1) {
      [...all.slice(now + 1), ...all]
        .find((item) => item.textContent?.toLowerCase().startsWith(key.toLowerCase()))
        ?.focus();
    }
  };

  const renderEntry = (entry: Entry, at: number): JSX.Element => {
    if (entry === '-') return <hr />;
    const action = 'entries' in entry ? undefined : entry;
    const [checked, lack, chord] = [action?.checked?.(), action?.lacks?.(), action?.keys?.[0]];
    return (
      <div
        class="item"
        role={checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
        tabIndex={-1}
        aria-checked={checked}
        aria-disabled={lack !== undefined}
        aria-haspopup={action ? undefined : 'menu'}
        aria-expanded={action ? undefined : open?.at === at}
        aria-keyshortcuts={chord && ariaChord(chord, actions.isMac)}
        data-at={at}
        data-help={lack ?? action?.help}
        onPointerMove={({ currentTarget }) => hover(at, currentTarget)}
        onClick={({ currentTarget }) => choose(at, currentTarget, false)}
      >
        <Icon name={checked === undefined ? action?.icon : checked ? 'check' : undefined} />
        <span>{action?.label?.() ?? entry.title}</span>
        {chord && <kbd aria-hidden="true">{formatChord(chord, actions.isMac)}</kbd>}
        {!action && <Icon name="right" />}
      </div>
    );
  };
  const submenu = open && (entries[open.at] as Submenu);
  return (
    <>
      <div
        ref={element}
        class="menu"
        role="menu"
        aria-label={title}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        onPointerLeave={() => clearTimeout(timer.current)}
        onContextMenu={(event) => event.preventDefault()}
      >
        {entries.map(renderEntry)}
      </div>
      {open && submenu && (
        <Menu
          key={open.at}
          title={submenu.title}
          entries={submenu.entries}
          x={open.box.right + 2}
          y={open.box.top - 5}
          flipX={open.box.left - 2}
          byKey={open.byKey}
          onClose={onClose}
          onSideways={onSideways}
          onBack={() => {
            element.current!.querySelector<HTMLElement>(`[data-at="${open.at}"]`)?.focus();
            setOpen(undefined);
          }}
        />
      )}
    </>
  );
}

/** Lies under open menus, so that the click that closes them does nothing else. */
export function MenuBackdrop({ onClose }: { onClose: () => void }): JSX.Element {
  useLayoutEffect(() => {
    addEventListener('blur', onClose);
    addEventListener('resize', onClose);
    return () => {
      removeEventListener('blur', onClose);
      removeEventListener('resize', onClose);
    };
  });
  return <div class="backdrop" onPointerDown={onClose} onContextMenu={(e) => e.preventDefault()} />;
}
