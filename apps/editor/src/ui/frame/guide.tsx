import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Editor } from '../../model/index.js';
import { hasShapes, roleOf } from '../../model/keys.js';
import { useApp, useSettled } from '../app.js';
import { ActionButton, Keys } from '../widgets/action-button.js';
import { Icon, IconButton } from '../widgets/icon.js';

const STEPS = [
  {
    title: 'Draw a room',
    action: 'tool.room',
    button: 'Room tool',
    text: 'Take the room tool, then drag a rectangle in the Top view.',
  },
  {
    title: 'Add a spawn point',
    action: 'tool.spawn',
    button: 'Spawn tool',
    text: 'Players start there. Take the tool, then click on the room’s floor.',
  },
  {
    title: 'Play',
    action: 'play.start',
    button: 'Try it',
    text: 'Walk with W, A, S and D. Esc brings you back here.',
  },
];

/** More than this is no first level. */
const MANY_BRUSHES = 100;

function progressOf(editor: Editor): Record<'isBuilt' | 'hasSpawn' | 'isLarge', boolean> {
  const { entities } = editor.document.peek();
  return {
    isBuilt: entities.some(hasShapes),
    hasSpawn: entities.some((entity) => roleOf(entity) === 'spawn'),
    isLarge: entities.reduce((sum, { brushes }) => sum + brushes.length, 0) > MANY_BRUSHES,
  };
}

/** Leads a newcomer to a first room. It goes by the level, so undo takes it back a step. */
export function Guide(): JSX.Element | null {
  const { editor, shell, play, files } = useApp();
  const [hasPlayed, setPlayed] = useState(false);
  const state = play.state.value;
  const progress = useSettled(() => progressOf(editor), [editor.opened.value], JSON.stringify);
  const { isBuilt, hasSpawn, isLarge } = progress;
  const at = [isBuilt, hasSpawn, hasPlayed].indexOf(false);
  useEffect(() => {
    if (state === 'playing' && isBuilt) setPlayed(true);
  }, [state]);
  const step = hasPlayed ? undefined : STEPS[at];
  const isShown = state === 'editing' && (!isLarge || shell.guideWasAsked.value);
  useEffect(() => {
    // Points at the button where it will be found from now on.
    const button = document.querySelector(`.tool-rail [data-action="${step?.action}"]`);
    button?.classList.toggle('suggested', isShown);
    return () => button?.classList.remove('suggested');
  }, [step, isShown]);

  if (!isShown) return null;
  const close = (): void => void (shell.showsGuide.value = false);
  return (
    <aside class="guide" aria-label="First steps">
      <span class="steps" aria-hidden="true">
        {STEPS.map((_, index) => (
          <i class={!step || index <= at ? 'reached' : undefined} />
        ))}
      </span>
      <strong>{step ? `${at + 1}. ${step.title}` : 'That is a level'}</strong>
      <p aria-live="polite">
        {step?.text ??
          'Next, draw a second room against it, and join the two with the doorway tool.'}
      </p>
      <div class="buttons">
        {step ? (
          <ActionButton key={step.action} id={step.action} class="primary">
            {step.button} <Keys of={step.action} />
          </ActionButton>
        ) : (
          <>
            <button class="primary" onClick={close}>
              <Icon name="check" /> Done
            </button>
            <ActionButton id="help.shortcuts">Shortcuts</ActionButton>
          </>
        )}
        {at === 0 && files.arenas.length > 0 && (
          <ActionButton id={`file.arena.${files.arenas[0].name}`}>Open an arena</ActionButton>
        )}
      </div>
      <IconButton icon="close" label="Close first steps" onClick={close} />
    </aside>
  );
}
