import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.js';
import { formatNumber, MIXED, parseNumberEdit, type Mixed, type NumberEdit } from './numbers.js';

interface TextFieldProps {
  label: string;
  value: Mixed<string>;
  placeholder?: string | undefined;
  /** The id of a list of suggestions. */
  list?: string | undefined;
  numeric?: boolean;
  /** Returns false to refuse the text. */
  onCommit: (text: string) => unknown;
  onStep?: (steps: number) => void;
}

/** Commits on Enter and on leaving, so that a value is one step to undo. Escape takes it back. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, value, placeholder, list, numeric, onStep } = props;
  const input = useRef<HTMLInputElement>(null);
  const shown = useRef('');
  shown.current = value === MIXED ? '' : value;
  // Held from the first key, so that the text goes to what was selected while it was typed.
  const pending = useRef<TextFieldProps['onCommit'] | undefined>(undefined);

  const reset = (): void => {
    pending.current = undefined;
    const field = input.current;
    if (field && field.value !== shown.current) field.value = shown.current;
  };
  const commit = (): boolean => {
    const [send, field] = [pending.current, input.current];
    if (!send || !field) return true;
    const text = field.value;
    pending.current = undefined;
    const isRefused = send(text) === false;
    field.setAttribute('aria-invalid', String(isRefused));
    if (isRefused) pending.current = send;
    else reset();
    return !isRefused;
  };
  useLayoutEffect(() => {
    if (!pending.current) reset();
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const field = input.current!;
    if (event.isComposing) return;
    if (event.key === 'Enter') {
      if (!commit()) event.preventDefault();
      else if (!field.form) field.blur();
    } else if (event.key === 'Escape' && !field.form) {
      reset();
      field.blur();
      event.stopPropagation();
    } else if (onStep && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      if (commit()) onStep((event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 8 : 1));
    }
  };
  const onBlur = (): void => {
    commit();
    reset();
    input.current?.removeAttribute('aria-invalid');
  };
  return (
    <input
      ref={input}
      class={numeric ? 'number' : undefined}
      aria-label={label}
      placeholder={value === MIXED ? 'mixed' : placeholder}
      list={list}
      autocomplete="off"
      spellcheck={false}
      onInput={() => void (pending.current ??= props.onCommit)}
      onFocus={() => numeric && input.current!.select()}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
    />
  );
}

interface NumberFieldProps {
  label: string;
  value: Mixed<number>;
  /** What an arrow key adds. */
  step?: number;
  /** A letter before it, such as its axis. */
  prefix?: string;
  onEdit: (edit: NumberEdit) => unknown;
}

export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, value, step = 1, prefix, onEdit } = props;
  const commit = (text: string): boolean => {
    const edit = parseNumberEdit(text);
    if (edit) onEdit(edit);
    return edit !== undefined;
  };
  return (
    <span class="prefixed" data-prefix={prefix}>
      <TextField
        label={label}
        numeric
        value={value === MIXED ? value : formatNumber(value)}
        onCommit={commit}
        onStep={(steps) => onEdit({ kind: 'add', value: steps * step })}
      />
    </span>
  );
}

interface CheckboxProps {
  label: string;
  checked: Mixed<boolean>;
  help?: string | undefined;
  /** Its row shows the label. */
  isBare?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, help, isBare, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox" data-help={help}>
      <input
        type="checkbox"
        aria-label={isBare ? label : undefined}
        checked={checked === true}
        indeterminate={checked === MIXED}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {!isBare && label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: Mixed<string>;
  choices: readonly (readonly [value: string, title: string])[];
  onChange: (value: string) => void;
}

/** A value that is none of the choices is offered too, and so never lost. */
export function Choice({ label, value, choices, onChange }: ChoiceProps): JSX.Element {
  const index = choices.findIndex(([each]) => each === value);
  return (
    <select
      aria-label={label}
      value={index}
      onChange={({ currentTarget: select }) => {
        const choice = choices[Number(select.value)];
        if (choice) onChange(choice[0]);
        // Picked with the mouse, it hands the keys back to the views.
        if (select.dataset.clicked) select.blur();
      }}
      onPointerDown={({ currentTarget }) => void (currentTarget.dataset.clicked = 'yes')}
      onBlur={({ currentTarget }) => void delete currentTarget.dataset.clicked}
    >
      {index < 0 && <option value={-1}>{value === MIXED ? 'mixed' : value}</option>}
      {choices.map(([each, title], at) => (
        <option key={each} value={at}>
          {title}
        </option>
      ))}
    </select>
  );
}

interface ColorFieldProps {
  label: string;
  /** Each from 0 to 1, as the screen shows it. */
  value: readonly number[];
  onChange: (color: [number, number, number]) => void;
}

export function ColorField({ label, value, onChange }: ColorFieldProps): JSX.Element {
  const byte = (part: number): number => Math.round(Math.min(1, Math.max(0, part)) * 255);
  const hex = value.map((part) => byte(part).toString(16).padStart(2, '0')).join('');
  return (
    <input
      type="color"
      aria-label={label}
      value={`#${hex}`}
      onChange={({ currentTarget }) => {
        const part = (at: number): number => parseInt(currentTarget.value.substr(at, 2), 16) / 255;
        onChange([part(1), part(3), part(5)]);
      }}
    />
  );
}

interface SearchFieldProps {
  label: string;
  value: string;
  onInput: (text: string) => void;
  onEnter?: () => void;
}

export function SearchField({ label, value, onInput, onEnter }: SearchFieldProps): JSX.Element {
  return (
    <span class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter') onEnter?.();
          if (key === 'Enter' || (key === 'Escape' && value === '')) currentTarget.blur();
        }}
      />
    </span>
  );
}

interface RowProps {
  label: string;
  help?: string | undefined;
  class?: string | undefined;
  children: ComponentChildren;
}

export function Row({ label, help, class: name = '', children }: RowProps): JSX.Element {
  return (
    <div class={`row ${name}`}>
      <span class="row-label" data-tip={help && label} data-help={help}>
        {label}
      </span>
      <div class="row-fields">{children}</div>
    </div>
  );
}

export function Section(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <h3>{props.title}</h3>
      {props.children}
    </section>
  );
}
