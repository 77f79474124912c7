import { ZfxError, type TextSource, type Warning } from '@zfx/core';
import { quote } from '../errors.js';
import type { Bindings } from '../mapping/bindings.js';
import { damaged, header, isRecord, readDocument, type Format } from './document.js';

const FORMAT: Format = { name: 'bindings', version: 1, maxMegabytes: 1 };
/** For one action. Each costs a little at every press. */
const MAX_BINDINGS = 32;

/** The bindings that differ from the defaults, as JSON. */
export function saveBindings<Action extends string>(input: { bindings: Bindings<Action> }): string {
  const { bindings } = input;
  const changed = bindings.actions.filter((action) => !bindings.isDefault(action));
  const own = changed.map((action) => [action, bindings.get(action)] as const);
  const actions = Object.fromEntries([...own, ...bindings.foreign]);
  return `${JSON.stringify({ ...header(FORMAT), actions }, null, 2)}\n`;
}

/**
 * Replaces all bindings by saved ones. It never throws: what is damaged gets its defaults.
 * @param source `null`, as from an empty storage, gives the defaults with no warning.
 * @returns What was wrong, to be shown to the player.
 */
export function loadBindings<Action extends string>(
  input: { bindings: Bindings<Action> },
  source: TextSource | null | undefined,
  { file }: { readonly file?: string } = {},
): Warning[] {
  const { bindings } = input;
  const warnings: Warning[] = [];
  function attempt(work: () => void, outcome: string): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof ZfxError)) throw error;
      warnings.push({ code: error.code, message: `${error.message} ${outcome}`, file });
      return false;
    }
  }

  const saved = new Map<string, unknown>();
  attempt(() => {
    if (source === null || source === undefined) return;
    const { actions } = readDocument(source, FORMAT, undefined);
    if (!isRecord(actions)) throw damaged(FORMAT, '"actions" is not an object', undefined);
    for (const [name, list] of Object.entries(actions)) saved.set(name, list);
  }, 'The default bindings are used.');

  bindings.foreign.clear();
  for (const [name, list] of saved) {
    if (!bindings.actions.includes(name as Action) && isList(list))
      bindings.foreign.set(name, list);
  }
  if (bindings.foreign.size > 0) {
    const names = [...bindings.foreign.keys()].slice(0, 10).map(quote).join(', ');
    const message = `This program has no action ${names}. Those bindings are kept, but do nothing.`;
    warnings.push({ code: 'input/unknown-action', message, file });
  }

  for (const action of bindings.actions) {
    const load = (): void => bindings.set(action, readList(saved.get(action)));
    const outcome = `${quote(action)} has its default bindings.`;
    if (!saved.has(action) || !attempt(load, outcome)) bindings.reset(action);
  }
  return warnings;
}

function isList(list: unknown): list is string[] {
  if (!Array.isArray(list) || list.length > MAX_BINDINGS) return false;
  return list.every((binding) => typeof binding === 'string');
}

function readList(list: unknown): string[] {
  if (isList(list)) return list;
  throw damaged(FORMAT, `an action needs a list of at most ${MAX_BINDINGS} texts`, undefined);
}
