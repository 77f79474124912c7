import type { CharacterState } from '@zfx/movement';

/** Adds a labelled list to a row. */
export function addChoice<Value>(
  row: HTMLElement,
  name: string,
  choices: Record<string, Value>,
  choose: (value: Value) => void,
): HTMLSelectElement {
  const select = document.createElement('select');
  select.append(...Object.keys(choices).map((text) => new Option(text)));
  select.onchange = () => {
    choose(choices[select.value]);
    // A list that kept the focus would take the player's keys.
    select.blur();
  };
  row.appendChild(document.createElement('label')).append(`${name} `, select);
  return select;
}

export function describe(state: CharacterState): string {
  const speed = Math.hypot(...state.velocity);
  return `${activity(state, speed)}, ${speed.toFixed(1)} m/s`;
}

function activity(state: CharacterState, speed: number): string {
  if (state.climbing) return 'Climbing';
  if (state.liquidDepth > 1) return state.liquidDepth > 2 ? 'Under water' : 'Swimming';
  if (!state.grounded) return 'In the air';
  if (state.groundBody > 0) return 'Riding';
  if (state.crouched) return 'Crouching';
  return speed > 0 ? 'Running' : 'Standing';
}
