import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../context.js';
import { Button } from './controls.js';

interface ScreenProps {
  readonly name: string;
  readonly label: string;
  /** The id of the control that has the focus at first. */
  readonly first: string;
  readonly children: ComponentChildren;
}

/** Covers the game, and takes the focus. Escape presses its control `back`, or else `resume`. */
export function Screen({ name, label, first, children }: ScreenProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const screen = element.current!;
    const control = screen.querySelector<HTMLElement>(`[data-do="${first}"]:not(:disabled)`);
    (control ?? screen).focus({ preventScroll: true });
  }, [name, first]);
  return (
    <div ref={element} class={`screen ${name}`} role="dialog" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}

interface PanelProps extends ScreenProps {
  readonly onBack: () => void;
  readonly head?: ComponentChildren;
  readonly actions?: ComponentChildren;
}

/** A screen with a heading, a body that scrolls, and a way back. */
export function Panel({ onBack, head, actions, children, ...screen }: PanelProps): VNode {
  const { t } = useUi();
  return (
    <Screen {...screen}>
      <section class="panel glass">
        <header>
          <h1>{screen.label}</h1>
          {head}
        </header>
        <div class="body">{children}</div>
        <footer>
          <Button id="back" icon="previous" onClick={onBack}>
            {t('back')}
          </Button>
          {actions}
        </footer>
      </section>
    </Screen>
  );
}
