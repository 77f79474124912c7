import type { ComponentChildren, JSX } from 'preact';
import { useComputed } from '@preact/signals';
import { ariaChord, formatChord } from '../../actions/keys.js';
import { useApp } from '../app.js';
import { Icon } from './icon.js';

interface ActionButtonProps {
  id: string;
  class?: string;
  /** Without them it is the action's icon. */
  children?: ComponentChildren;
}

/** It stays within reach when it cannot run, so that it can say why. */
export function ActionButton({ id, class: name, children }: ActionButtonProps): JSX.Element {
  const { actions } = useApp();
  const action = actions.get(id);
  const lack = useComputed(() => action.lacks?.()).value;
  const checked = useComputed(() => action.checked?.()).value;
  const label = useComputed(() => action.label?.() ?? action.title);
  const [chord] = action.keys ?? [];
  return (
    <button
      type="button"
      class={name ?? (children ? undefined : 'plain')}
      aria-label={children ? undefined : action.title}
      aria-pressed={checked}
      aria-disabled={lack !== undefined}
      aria-keyshortcuts={chord && ariaChord(chord, actions.isMac)}
      data-action={id}
      data-tip={label}
      data-keys={chord && formatChord(chord, actions.isMac)}
      data-help={lack ?? action.help}
      onClick={() => actions.run(id)}
    >
      {children ?? <Icon name={action.icon} />}
    </button>
  );
}

/** An action's first shortcut. */
export function Keys({ of }: { of: string }): JSX.Element | null {
  const { actions } = useApp();
  const [chord] = actions.get(of).keys ?? [];
  return chord ? <kbd aria-hidden="true">{formatChord(chord, actions.isMac)}</kbd> : null;
}
