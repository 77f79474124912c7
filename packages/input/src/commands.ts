import type { Commands, Warning } from '@zfx/core';
import type { Input } from './input.js';
import { isSameBinding } from './mapping/names.js';

export interface InputCommandsOptions<Context extends string = string> {
  /** Where bound commands are heard. Default: everywhere. */
  readonly context?: Context;
  /** Told of a bound command that failed. The commands' own log is told too. */
  readonly onWarning?: (warning: Warning) => void;
}

/**
 * Adds `bind`, `unbind` and `controls` to a set of commands, whose `save` and `load` then cover
 * both the keys that run commands and the bindings of actions.
 * @returns A function that takes them away again.
 */
export function addInputCommands<Action extends string, Context extends string>(
  commands: Pick<Commands, 'add' | 'run'>,
  input: Input<Action, Context>,
  { context, onWarning }: InputCommandsOptions<NoInfer<Context>> = {},
): () => void {
  const { bindings } = input;
  const bound = new Map<string, { readonly line: string; readonly stop: () => void }>();

  function run(line: string, down: boolean): void {
    // A command such as +scores lasts until its key goes up.
    if (!down && line[0] !== '+') return;
    for (const warning of commands.run(down ? line : `-${line.slice(1)}`)) onWarning?.(warning);
  }

  function unbind(binding: string): void {
    for (const [other, { stop }] of bound) {
      if (!isSameBinding(other, binding)) continue;
      bound.delete(other);
      stop();
    }
  }

  const removers = [
    commands.add('bind', {
      description: 'Makes a key run a command.',
      usage: 'BINDING COMMAND',
      minArgs: 2,
      run([binding, ...words]) {
        const line = words.length > 1 ? words.map(quoteWord).join(' ') : words[0];
        const stop = input.watch(binding, (down) => run(line, down), context);
        unbind(binding);
        bound.set(binding, { line, stop });
      },
      save: () => [...bound].map(([binding, { line }]) => [binding, line]),
    }),
    commands.add('unbind', {
      description: 'Takes the command off a key.',
      usage: 'BINDING',
      minArgs: 1,
      maxArgs: 1,
      run([binding]) {
        // Watching it is what says whether it is misspelled.
        input.watch(binding, () => undefined)();
        unbind(binding);
      },
    }),
    commands.add('controls', {
      description: 'Sets all the bindings of an action.',
      usage: 'ACTION [BINDING…]',
      minArgs: 1,
      run: ([action, ...list]) => bindings.set(action as Action, list),
      save: () =>
        bindings.actions
          .filter((action) => !bindings.isDefault(action))
          .map((action) => [action, ...bindings.get(action)]),
    }),
  ];
  return () => {
    for (const binding of bound.keys()) unbind(binding);
    for (const remove of removers) remove();
  };
}

function quoteWord(word: string): string {
  return /^[\w.+-]+$/.test(word) ? word : JSON.stringify(word);
}
