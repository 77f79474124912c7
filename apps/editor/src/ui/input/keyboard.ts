import { chordsOf } from '../../actions/keys.js';
import type { App } from '../app.js';

const WITHOUT_TEXT = ['checkbox', 'radio', 'button', 'color', 'file'];

/** Whether keys there make text or a choice. */
export function isField(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !WITHOUT_TEXT.includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}

export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Whether the keys are the editor's, and not a dialog's or the game's. */
export function isEditing({ shell, play }: App): boolean {
  return shell.dialogs.value.length === 0 && play.state.value === 'editing';
}

export function listenToKeys(app: App, viewsElement: HTMLElement): void {
  const { actions, views, play } = app;
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing) return;
    const action = actions.forKey(event);
    if (!action || action.isNative) return;
    if (isField(event.target) && !action.isGlobal) return;
    if (!isEditing(app) || views.busy.value) {
      if (action.isGlobal) event.preventDefault();
      return;
    }
    const isControl =
      event.target instanceof Element && event.target.matches('button, input, summary');
    if (isControl && chordsOf(event, actions.isMac)[0] === 'Space') return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    // What was typed is part of what is saved or played.
    if (action.isGlobal) leaveField();
    actions.run(action.id);
  });

  // Before the game can take it.
  addEventListener(
    'keydown',
    (event) => {
      if (play.state.value === 'editing' || !actions.forKey(event)?.id.startsWith('play.')) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) play.stop();
    },
    true,
  );

  viewsElement.addEventListener('pointerdown', leaveField, true);
  // A button that the mouse pressed would otherwise keep Space and Enter from the views.
  addEventListener(
    'click',
    ({ detail }) => {
      const focused = document.activeElement;
      const isButton = focused?.matches('#interface :is(button, [type=checkbox]):not(dialog *)');
      if (detail > 0 && isButton) leaveField();
    },
    true,
  );
}
