import type { VNode } from 'preact';
import type { SettingValues } from '../../settings/index.js';
import { CHOICES, RANGES } from '../../settings/variables.js';
import { useUi } from '../context.js';
import { Field, Slider, Stepper, Switch } from '../parts/controls.js';

type FlagName = {
  [Name in keyof SettingValues]: SettingValues[Name] extends boolean ? Name : never;
}[keyof SettingValues];

/** The server cuts a name to this. */
const MAX_NAME_LENGTH = 20;

export function Choice({ name }: { name: keyof typeof CHOICES }): VNode {
  const { settings, t } = useUi();
  return (
    <Stepper<SettingValues[typeof name]>
      id={name}
      label={t(`setting.${name}`)}
      value={settings[name].value}
      choices={CHOICES[name]}
      textOf={(value) => t(`${name}.${value}`)}
      onChange={(value) => settings.set(name, value)}
    />
  );
}

export function Flag({ name }: { name: FlagName }): VNode {
  const { settings, t } = useUi();
  return (
    <Switch
      id={name}
      label={t(`setting.${name}`)}
      value={settings[name].value}
      onChange={(value) => settings.set(name, value)}
    />
  );
}

interface AmountProps {
  readonly name: keyof typeof RANGES;
  readonly step: number;
  /** Where the slider ends, if the console allows more than is handy to drag through. */
  readonly max?: number;
  readonly unit: 'factor' | 'degrees' | 'percent';
}

export function Amount({ name, step, max = RANGES[name].max, unit }: AmountProps): VNode {
  const { settings, t } = useUi();
  return (
    <Slider
      id={name}
      label={t(`setting.${name}`)}
      min={RANGES[name].min}
      max={max}
      step={step}
      value={settings[name].value}
      textOf={(value) => t(unit, { value: unit === 'percent' ? Math.round(value * 100) : value })}
      onChange={(value) => settings.set(name, value)}
    />
  );
}

export function NameField(): VNode {
  const { settings, t } = useUi();
  return (
    <Field
      id="name"
      label={t('setting.name')}
      value={settings.name.value}
      placeholder={t('menu.anyName')}
      maxLength={MAX_NAME_LENGTH}
      onChange={(name) => settings.set('name', name)}
    />
  );
}
