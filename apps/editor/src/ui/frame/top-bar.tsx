import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { menuBar } from '../../actions/menus.js';
import { useApp } from '../app.js';
import { ActionButton, Keys } from '../widgets/action-button.js';
import { Choice } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import { Menu, MenuBackdrop } from '../widgets/menu.js';
import { BOT_COUNTS } from '../../actions/level.js';
import { countOf } from '../widgets/numbers.js';

export function TopBar(): JSX.Element {
  const isEditing = useApp().play.state.value === 'editing';
  return (
    <header class="top-bar">
      <span class="brand">ZFX</span>
      {isEditing && <MenuBar />}
      <Title />
      {isEditing && (
        <>
          <ActionButton id="help.palette" class="find">
            <Icon name="search" />
            <span>Find a command</span>
            <Keys of="help.palette" />
          </ActionButton>
          <Bots />
        </>
      )}
      <ActionButton id="play.start" class="primary play">
        <Icon name={isEditing ? 'play' : 'one'} />
        {isEditing ? 'Play' : 'Stop'}
        <Keys of="play.start" />
      </ActionButton>
    </header>
  );
}

function Title(): JSX.Element {
  const { files, editor } = useApp();
  return (
    <h1>
      {files.name.value}
      {editor.dirty.value && <span class="dot" role="img" aria-label="with unsaved changes" />}
    </h1>
  );
}

function Bots(): JSX.Element {
  const { bots } = useApp().play;
  return (
    <Choice
      label="Bots"
      value={String(bots.value)}
      choices={BOT_COUNTS.map((count) => [
        String(count),
        count ? countOf(count, 'bot') : 'No bots',
      ])}
      onChange={(count) => (bots.value = Number(count))}
    />
  );
}

function MenuBar(): JSX.Element {
  const app = useApp();
  const menus = useMemo(() => menuBar(app), [app]);
  const bar = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState<{ at: number; byKey: boolean }>();
  const button = (at: number): HTMLElement => bar.current!.children[at] as HTMLElement;
  const beside = (at: number, by: number): number => (at + by + menus.length) % menus.length;
  const close = (): void => setOpen(undefined);

  const onKeyDown = (event: KeyboardEvent, at: number): void => {
    const { key } = event;
    if (key === 'ArrowLeft' || key === 'ArrowRight') {
      button(beside(at, key === 'ArrowLeft' ? -1 : 1)).focus();
    } else if (key === 'ArrowDown' || key === 'Enter' || key === ' ') setOpen({ at, byKey: true });
    else return;
    event.preventDefault();
  };
  const box = open && button(open.at).getBoundingClientRect();
  return (
    <>
      <div ref={bar} role="menubar" aria-label="Menus" class={open ? 'open' : undefined}>
        {menus.map(({ title }, at) => (
          <div
            key={title}
            role="menuitem"
            aria-haspopup="menu"
            aria-expanded={open?.at === at}
            tabIndex={at === 0 ? 0 : -1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => setOpen(open?.at === at ? undefined : { at, byKey: false })}
            onPointerEnter={() => open && setOpen({ at, byKey: false })}
            onKeyDown={(event) => onKeyDown(event, at)}
          >
            {title}
          </div>
        ))}
      </div>
      {open && box && (
        <>
          <MenuBackdrop onClose={close} />
          <Menu
            key={open.at}
            title={menus[open.at].title}
            entries={menus[open.at].entries}
            x={box.left}
            y={box.bottom + 2}
            byKey={open.byKey}
            onClose={close}
            onSideways={(by) => setOpen({ at: beside(open.at, by), byKey: true })}
          />
        </>
      )}
    </>
  );
}
