// What a command acts on.
import { Refusal } from '../../geometry/index.js';
import { isFolder } from '../keys.js';
import type { Context } from '../store.js';
import type { Id, Item, ItemKind } from '../types.js';

export type ItemOfKind<Kind extends ItemKind> = Extract<Item, { kind: Kind }>;

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export function some<T>(list: T[], otherwise = 'Nothing is selected.'): T[] {
  return list.length > 0 ? list : refuse(otherwise);
}

export function finite(...values: readonly number[]): void {
  if (!values.every(Number.isFinite)) refuse('That is not a number.');
}

export function named(name: string): string {
  return name.trim() || refuse('A name cannot be empty.');
}

/** Selected by themselves, or with what holds them. */
export function selectedOf<Kind extends ItemKind>(
  { index, workspace }: Context,
  kind: Kind,
): ItemOfKind<Kind>[] {
  const items = index.itemsOf(index.expand(workspace.state.selection.objects));
  return items.filter((item): item is ItemOfKind<Kind> => item.kind === kind);
}

/** The selected objects, and each mesh or brush entity of which all is selected. */
export function wholeSelection({ index, workspace }: Context): Set<Id> {
  const ids = new Set(workspace.state.selection.objects);
  const missing = new Map<Id, number>();
  for (const id of ids) {
    const owner = index.get(index.get(id)!.owner);
    if (!owner || (owner.kind === 'entity' && isFolder(owner.role))) continue;
    const left = (missing.get(owner.id) ?? index.childrenOf(owner.id).length) - 1;
    missing.set(owner.id, left);
    if (left === 0) ids.add(owner.id);
  }
  return ids;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
