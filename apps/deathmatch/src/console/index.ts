import { signal, type ReadonlySignal } from '@preact/signals';
import { formatProblem, messageOf } from '@zfx/core';
import type { Settings } from '../settings/index.js';
import type { Strings } from '../strings/index.js';

const MAX_LINES = 300;
const MAX_HISTORY = 50;

export interface ConsoleLine {
  readonly id: number;
  readonly kind: 'typed' | 'info' | 'warning';
  readonly text: string;
}

/** The console without its looks. */
export interface GameConsole {
  readonly lines: ReadonlySignal<readonly ConsoleLine[]>;
  print(text: string, kind?: ConsoleLine['kind']): void;
  /** Runs what was typed or pasted, a command to a line. */
  submit(text: string): void;
  /** Runs each line of a settings file. @returns How many lines had a fault. */
  runFile(bytes: Uint8Array, file: string): number;
  /** What could stand in place of the last word. */
  suggest(text: string): string[];
  /** The text, with its last word as long as all suggestions agree. */
  complete(text: string): string;
  /** Steps back (-1) or on (1) through what was typed. Past the newest comes the draft again. */
  recall(step: -1 | 1, draft: string): string;
  dispose(): void;
}

export interface ConsoleOptions {
  readonly settings: Settings;
  readonly strings: Strings;
  /** What a command's first argument may be. */
  readonly argumentsOf?: (command: string) => readonly string[];
}

export function createConsole({ settings, strings, argumentsOf }: ConsoleOptions): GameConsole {
  const { commands } = settings;
  const { t, has } = strings;
  const lines = signal<readonly ConsoleLine[]>([]);
  const history: string[] = [];
  let place = 0;
  let draftLine = '';
  let count = 0;

  function print(text: string, kind: ConsoleLine['kind'] = 'info'): void {
    const added = text
      .split('\n')
      .slice(-MAX_LINES)
      .map((line) => ({ id: count++, kind, text: line }));
    lines.value = [...lines.peek(), ...added].slice(-MAX_LINES);
  }

  function run(source: string | Uint8Array, file?: string): number {
    try {
      const warnings = settings.run(source, file);
      for (const one of warnings) print(file ? formatProblem(one) : one.message, 'warning');
      return warnings.length;
    } catch (error) {
      print(messageOf(error), 'warning');
      return 1;
    }
  }

  function suggest(text: string): string[] {
    const words = text.trimStart().toLowerCase().split(/\s+/);
    const names = (prefix: string): string[] => commands.list(prefix).map(({ name }) => name);
    if (words.length === 1) return words[0] ? names(words[0]) : [];
    if (words.length > 2) return [];
    const [command, start] = words;
    if (command === 'help') return names(start);
    return (argumentsOf?.(command) ?? []).filter((one) => one.toLowerCase().startsWith(start));
  }

  function help([prefix = '']: readonly string[]): void {
    const found = commands.list(prefix);
    const width = Math.max(...found.map(({ name }) => name.length));
    for (const { name, usage, description } of found) {
      const label = [`command.${name}`, `setting.${name}`].find(has);
      print(`${name.padEnd(width)}  ${label ? t(label) : description}`);
      if (prefix && usage) print(`  ${name} ${usage}`);
    }
    print(t(found.length === 0 ? 'console.nothing' : 'console.more'));
  }

  const removers = [
    // Warnings are printed where they are returned, with their file or without.
    settings.onOutput(({ level, message }) => level === 'info' && print(message)),
    commands.add('help', { usage: '[NAME]', maxArgs: 1, run: help }),
    commands.add('clear', { maxArgs: 0, run: () => (lines.value = []) }),
    commands.add('echo', { usage: 'TEXT', run: (words) => print(words.join(' ')) }),
    commands.add('changed', { maxArgs: 0, run: () => print(commands.save().trimEnd()) }),
    commands.add('defaults', { maxArgs: 0, run: () => settings.reset() }),
  ];
  print(t('console.welcome'));

  return {
    lines,
    print,
    submit(text) {
      const line = text.trim();
      if (!line) return;
      if (history.at(-1) !== line) history.push(line);
      if (history.length > MAX_HISTORY) history.shift();
      place = history.length;
      print(line, 'typed');
      run(line);
    },
    runFile: run,
    suggest,
    complete(text) {
      const [first, ...others] = suggest(text);
      if (first === undefined) return text;
      let shared = first;
      while (!others.every((one) => one.toLowerCase().startsWith(shared.toLowerCase()))) {
        shared = shared.slice(0, -1);
      }
      return text.replace(/\S*$/, () => (others.length === 0 ? `${shared} ` : shared));
    },
    recall(step, draft) {
      if (place === history.length) draftLine = draft;
      place = Math.max(0, Math.min(history.length, place + step));
      return history[place] ?? draftLine;
    },
    dispose: () => removers.forEach((remove) => remove()),
  };
}
