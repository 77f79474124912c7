import { messageOf } from '@zfx/core';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Transaction } from '../../model/index.js';
import { useApp } from '../app.js';
import type { Form, FormField, FormValue } from '../shell.js';
import { Row } from '../widgets/fields.js';
import { evaluate } from '../widgets/numbers.js';
import { Modal } from './modal.js';

/** @throws If a number is none. */
function readForm({ fields }: Form, element: HTMLFormElement): Record<string, FormValue> {
  const data = new FormData(element);
  const read = (name: string, { label, value }: FormField): FormValue => {
    const texts = data.getAll(name) as string[];
    if (typeof value === 'string') return texts[0];
    const numbers = texts.map(evaluate);
    if (numbers.includes(undefined)) throw new Error(`${label} needs a number.`);
    return typeof value === 'number' ? numbers[0]! : (numbers as [number, number, number]);
  };
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, read(name, field)]),
  );
}

export function FormDialog({ form, onClose }: { form: Form; onClose: () => void }): JSX.Element {
  const { editor } = useApp();
  const element = useRef<HTMLFormElement>(null);
  const preview = useRef<Transaction | undefined>(undefined);
  const [complaint, setComplaint] = useState('');

  const attempt = (): boolean => {
    try {
      const values = readForm(form, element.current!);
      const apply = (): unknown => form.apply(values);
      const isAccepted = preview.current ? preview.current.update(apply) : apply() !== false;
      setComplaint(isAccepted ? '' : (editor.message.peek()?.text ?? 'That cannot be done.'));
      return isAccepted;
    } catch (error) {
      setComplaint(messageOf(error));
      return false;
    }
  };
  useLayoutEffect(() => {
    if (!form.previews) return;
    preview.current = editor.begin(form.title);
    attempt();
  }, []);

  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (!attempt()) return;
    preview.current?.commit();
    onClose();
  };
  const cancel = (): void => {
    preview.current?.cancel();
    onClose();
  };
  return (
    <Modal title={form.title} class={form.previews ? 'aside' : ''} onCancel={cancel}>
      <form ref={element} onSubmit={onSubmit} onInput={() => form.previews && attempt()}>
        <h2>{form.title}</h2>
        {form.text && <p>{form.text}</p>}
        {Object.entries(form.fields).map(([name, field]) => (
          <Row key={name} label={field.label}>
            <Inputs name={name} field={field} />
          </Row>
        ))}
        <p class="error" role="alert">
          {complaint}
        </p>
        <footer>
          <button class="primary">{form.verb}</button>
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </footer>
      </form>
    </Modal>
  );
}

function Inputs({ name, field }: { name: string; field: FormField }): JSX.Element {
  const { label, value, choices } = field;
  const input = (title: string, initial: string | number): JSX.Element => (
    <input
      name={name}
      class={typeof initial === 'number' ? 'number' : undefined}
      aria-label={title}
      defaultValue={String(initial)}
      autocomplete="off"
      spellcheck={false}
    />
  );
  if (choices) {
    return (
      <select name={name} aria-label={label}>
        {choices.map(([each, title]) => (
          <option value={each} selected={each === value}>
            {title}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value !== 'object') return input(label, value);
  return (
    <>
      {[...'XYZ'].map((axis, at) => (
        <span class="prefixed" data-prefix={axis}>
          {input(`${label} ${axis}`, value[at])}
        </span>
      ))}
    </>
  );
}
