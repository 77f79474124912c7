import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../../settings/index.js';
import { useUi } from '../context.js';
import { Icon, type IconName } from './icons.js';

interface ButtonProps {
  /** Names it for the focus to come back to. */
  readonly id: string;
  readonly onClick?: () => void;
  readonly kind?: 'main' | 'item' | 'plain' | 'tab';
  readonly icon?: IconName;
  readonly isOn?: boolean;
  readonly disabled?: boolean;
  readonly submits?: boolean;
  readonly children: ComponentChildren;
}

export function Button(props: ButtonProps): VNode {
  const { id, onClick, kind = 'plain', icon, isOn, disabled, submits, children } = props;
  const { cue } = useUi();
  return (
    <button
      type={submits ? 'submit' : 'button'}
      class={`button ${kind}`}
      data-do={id}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={() => {
        cue(id === 'back' ? 'back' : 'accept');
        onClick?.();
      }}
    >
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

interface StepperProps<Value> {
  readonly id: string;
  readonly label: string;
  readonly value: Value;
  readonly choices: readonly Value[];
  readonly textOf: (value: Value) => string;
  readonly onChange: (value: Value) => void;
}

/** One of a few values, stepped through by its arrows, or by left and right. */
export function Stepper<Value>(props: StepperProps<Value>): VNode {
  const { id, label, value, choices, textOf, onChange } = props;
  const { cue } = useUi();
  const at = Math.max(0, choices.indexOf(value));
  const step = (by: number) => (event: Event) => {
    event.stopPropagation();
    if (choices.length === 0) return;
    cue('hover');
    onChange(choices.at((at + by) % choices.length)!);
  };
  return (
    <div
      class="row stepper"
      data-do={id}
      tabIndex={0}
      role="spinbutton"
      aria-label={label}
      aria-valuenow={at}
      aria-valuetext={textOf(value)}
      onClick={step(1)}
    >
      <span class="label">{label}</span>
      <span class="control">
        <span data-step="left" onClick={step(-1)}>
          <Icon name="previous" />
        </span>
        <span class="value">{textOf(value)}</span>
        <span data-step="right" onClick={step(1)}>
          <Icon name="next" />
        </span>
      </span>
    </div>
  );
}

export function Switch(props: Omit<StepperProps<boolean>, 'choices' | 'textOf'>): VNode {
  const { t } = useUi();
  return <Stepper {...props} choices={[false, true]} textOf={(on) => t(on ? 'on' : 'off')} />;
}

interface SliderProps extends Omit<StepperProps<number>, 'choices'> {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

export function Slider({ id, label, value, textOf, onChange, ...range }: SliderProps): VNode {
  const share = Math.min(1, (value - range.min) / (range.max - range.min));
  return (
    <label class="row">
      <span class="label">{label}</span>
      <span class="control">
        <input
          type="range"
          data-do={id}
          {...range}
          value={value}
          aria-valuetext={textOf(value)}
          style={{ '--share': `${share * 100}%` }}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
        <output>{textOf(value)}</output>
      </span>
    </label>
  );
}

interface FieldProps {
  readonly id: string;
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly maxLength?: number;
  /** When the player has finished: at Enter, or on leaving it. */
  readonly onChange: (text: string) => void;
}

export function Field({ id, label, value, onChange, ...rest }: FieldProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  // Not as a property, or drawing again would wipe what is being typed.
  useLayoutEffect(() => void (field.current!.value = value), [value]);
  return (
    <label class="row">
      <span class="label">{label}</span>
      <input
        ref={field}
        class="control"
        type="text"
        data-do={id}
        {...rest}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onChange={({ currentTarget }) => onChange(currentTarget.value.trim())}
      />
    </label>
  );
}

/** The key or button for an action, on the device in use. Nothing for touch, or if it has none. */
export function Key({ action }: { action: Action }): VNode | null {
  const { input, device, nameOf, bindingChanges } = useUi();
  void bindingChanges.value;
  const wantsPad = device.value === 'gamepad';
  const binding = input.bindings.get(action).find((one) => one.startsWith('Pad') === wantsPad);
  return binding && device.value !== 'touch' ? <kbd>{nameOf(binding)}</kbd> : null;
}

/** A player's name, which keeps its own direction of writing to itself. */
export function Name({ name, color }: { name: string; color?: string }): VNode {
  return (
    <bdi class="name" style={color && { '--enamel': color }}>
      {name}
    </bdi>
  );
}
