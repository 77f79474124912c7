import type { JSX } from 'preact';
import type { ShownKey } from '../../model/definitions.js';
import { useApp } from '../app.js';
import { Checkbox, Choice, ColorField, NumberField, TextField } from '../widgets/fields.js';
import { applyEdit, formatNumber, MIXED, parseNumberEdit, type Mixed } from '../widgets/numbers.js';

/** The id of the list of all `targetname`s. */
export const NAME_LIST = 'entity-names';

/** Degrees. */
const ANGLE_STEP = 45;

export function isColorKey(key: string): boolean {
  return /colou?r\d?$/i.test(key);
}

/** A colour key holds 0 to 1, or 0 to 255. */
export function parseColor(text: string | undefined): number[] {
  const parts = text?.trim().split(/\s+/).slice(0, 3).map(Number) ?? [];
  if (parts.length < 3 || !parts.every(Number.isFinite)) return [1, 1, 1];
  return Math.max(...parts) > 1 ? parts.map((part) => part / 255) : parts;
}

interface KeyFieldProps {
  name: string;
  definition: ShownKey;
  value: Mixed<string | undefined>;
  /** Otherwise emptying the field removes the key. */
  keepsEmpty?: boolean;
  onChange: (value: string | undefined) => boolean;
}

/** The control that suits a key's type. Left empty, it shows the default. */
export function KeyField(props: KeyFieldProps): JSX.Element {
  const { name, definition, value, keepsEmpty, onChange } = props;
  const { type, choices = [], labels } = definition;
  const { grid } = useApp().editor;
  const fallback = definition.default === undefined ? undefined : String(definition.default);
  const known = value === MIXED ? undefined : value;
  const text = (more: Partial<Parameters<typeof TextField>[0]> = {}): JSX.Element => (
    <TextField
      label={name}
      value={value ?? ''}
      placeholder={fallback}
      onCommit={(typed) => onChange(typed === '' && !keepsEmpty ? undefined : typed)}
      {...more}
    />
  );

  if (type === 'choice' && choices.join() === '0,1' && /^[01]$/.test(known ?? '0')) {
    return (
      <Checkbox
        label={name}
        isBare
        checked={value === MIXED ? value : (value ?? fallback) === '1'}
        onChange={(isOn) =>
          onChange(String(Number(isOn)) === (fallback ?? '0') ? undefined : String(Number(isOn)))
        }
      />
    );
  }
  if (type === 'choice') {
    const labelOf = (choice: string): string => labels?.[choices.indexOf(choice)] ?? choice;
    return (
      <Choice
        label={name}
        value={value ?? ''}
        choices={[
          ['', fallback ? `Default: ${labelOf(fallback)}` : 'Not set'],
          ...choices.map((each) => [each, labelOf(each)] as const),
        ]}
        onChange={(choice) => onChange(choice || undefined)}
      />
    );
  }
  if (type === 'number' || type === 'angle') {
    const now = Number(known ?? fallback ?? 0) || 0;
    const step = type === 'angle' ? ANGLE_STEP : 1;
    return text({
      numeric: true,
      onCommit(typed) {
        const edit = parseNumberEdit(typed);
        // What is no number is left for the editor to judge, and to explain.
        return onChange(edit ? formatNumber(applyEdit(now, edit)) : typed.trim() || undefined);
      },
      onStep: (steps) => void onChange(formatNumber(now + steps * step)),
    });
  }
  if (type === 'vector' && isColorKey(name)) {
    return (
      <>
        <ColorField
          label={`${name} picker`}
          value={parseColor(known)}
          onChange={(color) => onChange(color.map((part) => Number(part.toFixed(3))).join(' '))}
        />
        {text()}
      </>
    );
  }
  const parts = known?.trim().split(/\s+/).map(Number);
  if (name === 'origin' && parts?.length === 3 && parts.every(Number.isFinite)) {
    return (
      <>
        {[...'XYZ'].map((axis, at) => (
          <NumberField
            key={axis}
            label={`origin ${axis}`}
            prefix={axis}
            value={parts[at]}
            step={grid.value}
            onEdit={(edit) => onChange(parts.with(at, applyEdit(parts[at], edit)).join(' '))}
          />
        ))}
      </>
    );
  }
  return text(type === 'target' ? { list: NAME_LIST } : {});
}
