import { formatProblem } from '@zfx/core';
import { describeBinding, loadBindings, saveBindings, type Input } from '@zfx/input';
import { createRecorder, createReplay, type Recorder, type Replay } from '@zfx/input/recording';

const STORAGE_KEY = 'zfx-sample-bindings';

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

function addButton(
  parent: HTMLElement,
  textContent: string,
  act: () => unknown,
): HTMLButtonElement {
  const button = add(parent, 'button', { textContent });
  button.onclick = ({ detail }) => {
    // Or Space would press it again, and not jump. Whoever came by keyboard keeps their place.
    if (detail > 0) button.blur();
    act();
  };
  return button;
}

function write(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** @returns A function that makes it show the last poll. */
export function createPanel(panel: HTMLElement, input: Input, restart: () => void): () => void {
  const tools = add(panel, 'div', { className: 'row' });
  const state = add(panel, 'p');
  const notice = add(panel, 'p', { role: 'status', textContent: 'Click a binding to change it.' });
  const showTape = addTape(tools, input, restart);
  const showActions = addBindings(add(panel, 'table'), input, notice);
  addButton(tools, 'Default bindings', () => input.bindings.reset());
  add(tools, 'input', {
    type: 'text',
    placeholder: 'Typing moves nothing',
    ariaLabel: 'Chat',
  });

  try {
    const warnings = loadBindings(input, localStorage.getItem(STORAGE_KEY));
    if (warnings.length > 0) write(notice, warnings.map(formatProblem).join(' '));
    input.on('bindings', () => localStorage.setItem(STORAGE_KEY, saveBindings(input)));
  } catch {
    write(notice, 'This page may not store anything, so bindings will not be saved.');
  }

  return () => {
    const { cursor, device = 'none', gamepads } = input;
    const pads = gamepads.connected.map(({ name }) => name).join(', ') || 'press a button on one';
    const place = `${Math.round(cursor.x)}, ${Math.round(cursor.y)}`;
    write(state, `Last used: ${device} · Cursor: ${place} · Gamepads: ${pads}`);
    showTape();
    showActions();
  };
}

function addBindings(table: HTMLElement, input: Input, notice: HTMLElement): () => void {
  async function rebind(action: string, slot: number): Promise<void> {
    write(notice, `Press a key, a button or a chord for "${action}". Escape gives up.`);
    const answer = await input.rebind(action, { slot, chords: true, conflict: 'swap' });
    if (!answer) return write(notice, 'Nothing was changed.');
    const swapped = answer.conflicts.map((other) => ` It was "${other}", so the two have swapped.`);
    write(notice, `${describeBinding(answer.binding)} is now "${action}".${swapped.join('')}`);
  }

  const rows = input.bindings.actions.map((action) => {
    const row = add(table, 'tr');
    add(row, 'th', { textContent: action });
    const meter = add(add(row, 'td'), 'meter', { ariaLabel: action });
    const slots = [0, 1].map((slot) => addButton(add(row, 'td'), '', () => rebind(action, slot)));
    return { action, meter, slots };
  });
  function label(): void {
    for (const { action, slots } of rows) {
      const list = input.bindings.get(action);
      slots.forEach((button, i) => write(button, list[i] ? describeBinding(list[i]) : 'None'));
    }
  }
  label();
  input.on('bindings', label);
  return () => rows.forEach(({ action, meter }) => (meter.value = input.value(action)));
}

function addTape(parent: HTMLElement, input: Input, restart: () => void): () => void {
  let recorder: Recorder | undefined;
  let replay: Replay | undefined;
  let tape = '';
  const record = addButton(parent, 'Record', () => {
    replay?.stop();
    if (recorder) tape = recorder.stop();
    else restart();
    recorder = recorder ? undefined : createRecorder(input);
  });
  const play = addButton(parent, 'Replay', () => {
    replay?.stop();
    restart();
    replay = createReplay(input, tape);
  });
  return () => {
    write(record, recorder ? `Stop at ${recorder.ticks}` : 'Record');
    write(play, replay?.finished === false ? `Tick ${replay.tick} of ${replay.ticks}` : 'Replay');
    play.disabled = !tape || !!recorder;
  };
}
