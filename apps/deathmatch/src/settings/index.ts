import { signal, type ReadonlySignal } from '@preact/signals';
import { createCommands, createEmitter, createLog, messageOf, ZfxError } from '@zfx/core';
import type { Commands, LogEntry, Variable, Warning } from '@zfx/core';
import { addInputCommands } from '@zfx/input';
import type { GameInput } from './actions.js';
import { applyChanges } from './stored-text.js';
import { addVariables, type Quality, type SettingName, type SettingValues } from './variables.js';

export { INPUT_LAYOUT, type Action, type GameInput, type InputContext } from './actions.js';
export type { Quality, SettingName, SettingValues } from './variables.js';

export const STORAGE_KEY = 'coldsnap.settings';
/** Used while the other key holds what this version cannot read, and so must not touch. */
export const SPARE_STORAGE_KEY = 'coldsnap.settings.1';

const BOUND_KEY = /^bind ("[^"]*"|\S+)/gm;

export type SettingsStorage = Pick<Storage, 'getItem' | 'setItem'>;

type Signals = { readonly [Name in SettingName]: ReadonlySignal<SettingValues[Name]> };

/** A signal for each setting, as in `settings.fov.value`. Every change is saved at once. */
export interface Settings extends Signals {
  /** The console's, to which the game may add. */
  readonly commands: Commands;
  /** What is wrong with the stored settings, or with storing them. */
  readonly problems: ReadonlySignal<readonly Warning[]>;
  /** Throws `settings/bad-value` for one out of range. */
  set<Name extends SettingName>(name: Name, value: SettingValues[Name]): void;
  /** Runs a line or a file of commands, and saves what they changed. */
  run(source: string | Uint8Array, file?: string): Warning[];
  /** Hears what commands print. @returns A function that stops it. */
  onOutput(listener: (entry: LogEntry) => void): () => void;
  /** Gives the input its saved bindings, and saves their changes. @returns A function that stops it. */
  attachInput(input: GameInput): () => void;
  /** Brings back every default but the name, and drops stored lines that could not be read. */
  reset(): void;
}

/**
 * @param storage Default: `localStorage`. Where that is blocked, settings last until the page closes.
 */
export function createSettings(storage: SettingsStorage = pageStorage()): Settings {
  const output = createEmitter<{ entry: LogEntry }>();
  const log = createLog({ level: 'info', sinks: [([entry]) => output.emit('entry', entry)] });
  const commands = createCommands({ log });
  const variables = addVariables(commands, defaultQuality());
  const problems = signal<readonly Warning[]>([]);
  const inputs = new Set<GameInput>();
  let key = STORAGE_KEY;
  let saved: string | undefined;

  function report(...warnings: Warning[]): void {
    const isNew = (one: Warning): boolean =>
      !problems.peek().some(({ message }) => message === one.message);
    problems.value = [...problems.peek(), ...warnings.filter(isNew)];
  }

  function withStorage<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch (error) {
      report({ code: 'settings/blocked', message: messageOf(error) });
      return undefined;
    }
  }

  function load(): void {
    const text = withStorage(() => storage.getItem(key)) ?? '';
    try {
      // A command that is not there yet runs when it is added.
      report(...commands.load(text).filter(({ code }) => code !== 'settings/unknown-command'));
    } catch (error) {
      if (!(error instanceof ZfxError)) throw error;
      report({ code: error.code, message: error.message });
      if (key === SPARE_STORAGE_KEY) return;
      key = SPARE_STORAGE_KEY;
      load();
    }
  }

  function save(): void {
    const [before, after] = [saved, commands.save()];
    if (before === undefined || before === after) return;
    withStorage(() => {
      storage.setItem(key, applyChanges(storage.getItem(key) ?? '', before, after));
      saved = after;
    });
  }

  /** For work that changes what `commands.save` gives, though the player changed nothing. */
  function unsaved<Result>(work: () => Result): Result {
    saved = undefined;
    const result = work();
    saved = commands.save();
    return result;
  }

  const all = Object.values(variables) as Variable<unknown>[];
  const signals = all.map((variable) => {
    const mirror = signal(variable.value);
    variable.onChange((value) => {
      mirror.value = value;
      save();
    });
    return [variable.name, mirror];
  });
  unsaved(load);

  return {
    ...(Object.fromEntries(signals) as Signals),
    commands,
    problems,
    set: (name, value) => void (variables[name].value = value),
    run(source, file) {
      const warnings = commands.run(source, { file });
      save();
      return warnings;
    },
    onOutput: (listener) => output.on('entry', listener),
    attachInput(input) {
      const stopReports = output.on('entry', ({ level, code, message }) => {
        if (level === 'warn' && code) report({ code, message });
      });
      const remove = unsaved(() => addInputCommands(commands, input, { context: 'play' }));
      stopReports();
      const stopSaving = input.on('bindings', save);
      inputs.add(input);
      return () => {
        inputs.delete(input);
        stopSaving();
        unsaved(remove);
      };
    },
    reset() {
      unsaved(() => {
        for (const one of all) if (one !== variables.name) one.value = one.default;
        for (const input of inputs) input.bindings.reset();
        for (const [, binding] of commands.save().matchAll(BOUND_KEY))
          commands.run(`unbind ${binding}`);
      });
      problems.value = problems.peek().filter(({ code }) => code.endsWith('-version'));
      withStorage(() => storage.setItem(key, commands.save()));
    },
  };
}

/** Even to name `localStorage` throws where it is blocked, so that waits for each use. */
function pageStorage(): SettingsStorage {
  return {
    getItem: (key) => localStorage.getItem(key),
    setItem: (key, text) => localStorage.setItem(key, text),
  };
}

function defaultQuality(): Quality {
  const isPhone = typeof matchMedia === 'function' && matchMedia('(pointer: coarse)').matches;
  return isPhone ? 'medium' : 'high';
}
