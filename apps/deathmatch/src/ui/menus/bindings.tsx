import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { REBINDABLE_ACTIONS, type Action } from '../../settings/actions.js';
import { useUi } from '../context.js';

/** Two for the keyboard and the mouse, and one for the gamepad. */
const COLUMNS = [
  { isPad: false, nth: 0, label: 'bindings.key' },
  { isPad: false, nth: 1, label: 'bindings.otherKey' },
  { isPad: true, nth: 0, label: 'bindings.gamepad' },
] as const;
type Column = (typeof COLUMNS)[number];

const CLEARS = ['Backspace', 'Delete'];
/** Milliseconds. With only a gamepad there is no Escape, so the wait ends by itself. */
const PATIENCE = 6000;

const isPad = (binding: string): boolean => binding.startsWith('Pad');

export function Bindings(): VNode {
  const { input, nameOf, bindingChanges, cue, t } = useUi();
  const waiting = useSignal<{ action: Action; column: Column } | undefined>(undefined);
  const outcome = useSignal('');
  const closed = useMemo(() => new AbortController(), []);
  useEffect(() => () => closed.abort(), [closed]);
  void bindingChanges.value;
  const { bindings } = input;
  const bindingAt = (action: Action, column: Column): string | undefined =>
    bindings.get(action).filter((one) => isPad(one) === column.isPad)[column.nth];

  async function rebind(action: Action, column: Column): Promise<void> {
    const asked = (waiting.value = { action, column });
    outcome.value = '';
    const binding = await input.capture({
      accepts: (control) => isPad(control) === column.isPad || CLEARS.includes(control),
      signal: AbortSignal.any([closed.signal, AbortSignal.timeout(PATIENCE)]),
    });
    if (waiting.value === asked) waiting.value = undefined;
    if (binding === undefined) return cue('back');
    cue('accept');
    const [own, old] = [bindings.get(action), bindingAt(action, column)];
    if (CLEARS.includes(binding)) {
      return bindings.set(
        action,
        own.filter((one) => one !== old),
      );
    }
    const slot = old === undefined ? own.length : own.indexOf(old);
    // The menu's own buttons are not to be traded, or a gamepad could no longer work it.
    const rivals = bindings
      .assign(action, binding, { slot })
      .filter((rival) => (REBINDABLE_ACTIONS as Action[]).includes(rival));
    for (const rival of rivals) {
      const inReturn = old === undefined || old === binding ? [] : [old];
      bindings.set(
        rival,
        bindings.get(rival).flatMap((one) => (one === binding ? inReturn : one)),
      );
    }
    if (rivals.length === 0) return;
    const list = rivals.map((rival) => t(`action.${rival}`)).join(', ');
    outcome.value = t(old ? 'bindings.swapped' : 'bindings.taken', { key: nameOf(binding), list });
  }

  return (
    <div class="bindings">
      <p class="note" role="status">
        {waiting.value ? t('bindings.how') : outcome.value || t('bindings.choose')}
      </p>
      {REBINDABLE_ACTIONS.map((action) => (
        <div key={action} class="row">
          <span class="label">{t(`action.${action}`)}</span>
          {COLUMNS.map((column, at) => {
            const binding = bindingAt(action, column);
            const waits = waiting.value?.action === action && waiting.value.column === column;
            const text = waits ? t('bindings.press') : binding ? nameOf(binding) : '–';
            return (
              <button
                key={at}
                type="button"
                class="button"
                data-do={`bind-${action}-${at}`}
                aria-pressed={waits}
                aria-label={`${t(`action.${action}`)}, ${t(column.label)}: ${text}`}
                onClick={() => void rebind(action, column)}
              >
                <span>{text}</span>
              </button>
            );
          })}
        </div>
      ))}
    </div>
  );
}
