import type { JSX } from 'preact';
import type { Question } from '../../files/index.js';
import { useApp } from '../app.js';
import { countOf } from '../widgets/numbers.js';
import { FormDialog } from './form.js';
import { Modal } from './modal.js';
import { Palette } from './palette.js';
import { ShortcutSheet } from './shortcuts.js';

/** More choices than this are a list, and not a row of buttons. */
const MAX_BUTTONS = 3;

export function Dialogs(): JSX.Element | null {
  const { shell } = useApp();
  const [dialog] = shell.dialogs.value;
  const close = (): void => shell.close(dialog);
  switch (dialog?.kind) {
    case undefined:
      return null;
    case 'palette':
      return <Palette key={dialog} onClose={close} />;
    case 'shortcuts':
      return <ShortcutSheet key={dialog} onClose={close} />;
    case 'recovery':
      return <Recovery key={dialog} onClose={close} />;
    case 'form':
      return <FormDialog key={dialog} form={dialog.form} onClose={close} />;
    case 'question': {
      const answer = (choice?: number): void => {
        close();
        dialog.answer(choice);
      };
      return <QuestionDialog key={dialog} question={dialog.question} answer={answer} />;
    }
  }
}

function QuestionDialog(props: {
  question: Question;
  answer: (choice?: number) => void;
}): JSX.Element {
  const { title, text, choices } = props.question;
  const buttons = choices.map((choice, at) => (
    <button class={at === 0 ? 'primary' : undefined} onClick={() => props.answer(at)}>
      {choice}
    </button>
  ));
  const isList = choices.length > MAX_BUTTONS;
  return (
    <Modal title={title} onCancel={() => props.answer()}>
      <h2>{title}</h2>
      <p>{text}</p>
      {isList && <div class="choices">{buttons}</div>}
      <footer>
        {!isList && buttons}
        <button onClick={() => props.answer()}>Cancel</button>
      </footer>
    </Modal>
  );
}

function Recovery({ onClose }: { onClose: () => void }): JSX.Element {
  const { files, shell } = useApp();
  const discard = async (id: string, name: string): Promise<void> => {
    onClose();
    const text = `The unsaved work on ${name} will be gone for good.`;
    if ((await shell.ask({ title: 'Discard it?', text, choices: ['Discard'] })) === 0) {
      await files.discard(id);
    }
    if (files.recoverable.value.length > 0) shell.open({ kind: 'recovery' });
  };
  return (
    <Modal title="Recover unsaved work" class="wide" onCancel={onClose}>
      <h2>Recover unsaved work</h2>
      <ul class="recoverable">
        {files.recoverable.value.map(({ id, name, savedAt, brushes, downloaded }) => (
          <li key={id}>
            <div>
              <strong>{name}</strong>
              <p>
                {countOf(brushes, 'brush', 'brushes')}, {downloaded && 'downloaded '}
                {new Date(savedAt).toLocaleString()}
              </p>
            </div>
            <button
              class="primary"
              onClick={() => {
                onClose();
                void files.recover(id);
              }}
            >
              Recover
            </button>
            <button onClick={() => void discard(id, name)}>Discard</button>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Close</button>
      </footer>
    </Modal>
  );
}
