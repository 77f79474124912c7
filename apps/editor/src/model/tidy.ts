import type { Portal } from '@zfx/level';
import type { DocumentDraft } from './draft.js';
import type { ItemIndex } from './item-index.js';
import { withField } from './keys.js';
import { isLayer } from './nodes.js';
import type { Id } from './types.js';

/** What an edit may leave behind. */
export interface Leftovers {
  /** Each lost a member, and may be empty. */
  readonly holders: ReadonlySet<Id>;
  /** The level-wide ids of deleted portals. */
  readonly portals: ReadonlySet<number>;
}

/** Call it before the index follows the draft. */
export function leftoversOf(index: ItemIndex, draft: DocumentDraft): Leftovers {
  const holders = new Set<Id>();
  const portals = new Set<number>();
  for (const [id, after] of draft.written) {
    const before = index.get(id);
    if (before?.kind === 'portal') {
      if (!after) portals.add(before.node.id);
    } else if (before && (before.kind === 'entity' || before.owner !== after?.owner)) {
      const parent = index.parentOf(id);
      if (parent !== undefined && !isLayer(index.get(parent))) holders.add(parent);
    }
  }
  return { holders, portals };
}

export function tidy(index: ItemIndex, draft: DocumentDraft, left: Leftovers): void {
  for (const id of left.holders) if (index.childrenOf(id).length === 0) draft.remove(id);
  if (left.portals.size === 0) return;
  const portals = index.document.portals ?? [];
  const remaining = new Set(portals.map(({ id }) => id));
  const stays = (id: number): boolean => !left.portals.has(id) || remaining.has(id);
  for (const portal of portals) draft.set(index.idOf(portal), keepTargets(portal, stays));
}

export function keepTargets(portal: Portal, stays: (id: number) => boolean): Portal {
  if (!portal.targets || portal.targets.every(stays)) return portal;
  const targets = portal.targets.filter(stays);
  if (targets.length > 0) return { ...portal, targets };
  return withField(withField(portal, 'targets', undefined), 'order', undefined);
}
