import { ZfxError } from '@zfx/core';

/** Quotes a user's text for a message. */
export function quote(text: unknown): string {
  const whole = typeof text === 'object' && text !== null ? '…' : String(text);
  return `"${whole.length > 40 ? `${whole.slice(0, 40)}…` : whole}"`;
}

/** The entry of that name, or an error that lists the names. */
export function find<Value>(kind: string, all: ReadonlyMap<string, Value>, name: string): Value {
  const value = all.get(name);
  if (value !== undefined) return value;
  const known = [...all.keys()].join(', ') || 'none';
  const message = `There is no ${kind} ${quote(name)}. There are: ${known}.`;
  throw new ZfxError(`input/unknown-${kind}`, message);
}

export function unknownControl(subject: string): ZfxError {
  return new ZfxError(
    'input/unknown-control',
    `${subject} is not a control. Name a key by its position, as KeyboardEvent.code does (KeyW, ` +
      'Digit1, ShiftLeft), a button (MouseLeft, WheelUp, PadSouth) or a shortcut (Mod+z).',
  );
}

export function inRange(name: string, value: number, min: number, max: number): number {
  if (value >= min && value <= max) return value;
  throw new ZfxError('input/bad-option', `"${name}" must be from ${min} to ${max}, not ${value}.`);
}
