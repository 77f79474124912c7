import type { Portal } from '@zfx/level';
import { samePoint, shapeOf, snapBrush } from '../../geometry/index.js';
import { isFolder, withField } from '../keys.js';
import { once } from '../memory.js';
import { cornersOf, faultOf, listOf, LISTS } from '../nodes.js';
import type { Context } from '../store.js';
import { keepTargets } from '../tidy.js';
import type { EntityItem, Id, Item, ItemNode } from '../types.js';
import { plural } from '../edits/subjects.js';
import { deletion, type Check } from './notes.js';

/** Map units. A corner this near to a whole number was meant to be on it, and may leave a crack. */
const NEAR_MISS = 0.05;

interface Facts {
  readonly fault: string | undefined;
  /** Alike for brushes of one shape and place. */
  readonly hash: number;
  readonly missesGrid: boolean;
}

function factsOf(item: Item): Facts {
  const fault = faultOf(item);
  if (fault || item.kind !== 'brush') return { fault, hash: 0, missesGrid: false };
  let hash = 0;
  let miss = 0;
  for (const { polygon } of shapeOf(item.node)!.sides) {
    for (let at = 0; at < polygon.length; at += 3) {
      const mixed =
        Math.imul(polygon[at] * 8, 0x9e3779b1) ^
        Math.imul(polygon[at + 1] * 8, 0x85ebca6b) ^
        (polygon[at + 2] * 8);
      hash = (hash + Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) | 0;
      for (let i = at; i < at + 3; i++)
        miss = Math.max(miss, Math.abs(polygon[i] - Math.round(polygon[i])));
    }
  }
  // Small enough to be no heap number.
  return { fault, hash: hash >> 2, missesGrid: miss > 0 && miss < NEAR_MISS };
}

/** `version` rises only when the check may have something else to say. */
export function shapeProblems({ index, store }: Context): { version: () => number; check: Check } {
  const facts = once(factsOf);
  // Only what has changed is looked at again, so that the list can follow every edit.
  const unread = new Set(Array.from(index.all(), ({ id }) => id));
  const suspects = new Set<Id>();
  const hashes = new Map<Id, number>();
  const brushes = new Map<number, Id[]>();
  const crowded = new Set<number>();
  let version = 0;
  store.onChange((changes) => changes.forEach(({ id }) => unread.add(id)));

  function file(hash: number, ids: Id[]): void {
    if (ids.length > 1 || crowded.has(hash)) version++;
    if (ids.length > 0) brushes.set(hash, ids);
    else brushes.delete(hash);
    crowded[ids.length > 1 ? 'add' : 'delete'](hash);
  }

  function read(id: Id): void {
    const old = hashes.get(id);
    if (old !== undefined)
      file(
        old,
        brushes.get(old)!.filter((other) => other !== id),
      );
    hashes.delete(id);
    if (suspects.delete(id)) version++;
    const item = index.get(id);
    if (!item) return;
    const { fault, hash, missesGrid } = facts(item);
    if (fault || missesGrid || item.kind === 'mesh') {
      suspects.add(id);
      version++;
    }
    if (fault || item.kind !== 'brush') return;
    hashes.set(id, hash);
    file(hash, [...(brushes.get(hash) ?? []), id]);
  }

  const inOrder = (ids: Iterable<Id>): Item[] => index.itemsOf(ids).sort((a, b) => a.id - b.id);
  const areAlike = (a: Item, b: Item): boolean => {
    const [ours, theirs] = [cornersOf(a), cornersOf(b)];
    return ours.length === theirs.length && ours.every((p) => theirs.some((q) => samePoint(p, q)));
  };
  // A trigger may well have the shape of a wall.
  const bodyOf = ({ owner }: Item): Id =>
    isFolder((index.get(owner) as EntityItem).role) ? 0 : owner;

  const check: Check = ({ error, warning }) => {
    const offGrid: Id[] = [];
    for (const item of inOrder(suspects)) {
      const { id, kind } = item;
      const { fault, missesGrid } = facts(item);
      if (fault) error(`invalid-${kind}`, fault, [id], deletion(id));
      else if (missesGrid) offGrid.push(id);
      else if (kind === 'mesh' && item.node.polygons.length === 0) {
        warning('empty-mesh', `The mesh "${item.node.name}" is empty.`, [id], deletion(id));
      }
    }
    for (const hash of crowded) {
      const alike = inOrder(brushes.get(hash)!);
      for (const item of alike) {
        const twin = alike.find(
          (other) => bodyOf(other) === bodyOf(item) && areAlike(other, item),
        )!;
        if (twin === item) continue;
        const message = 'Two brushes have the same shape and place.';
        warning(
          'duplicate-brush',
          message,
          [twin.id, item.id],
          ['Delete one', deletion(item.id)[1]],
        );
      }
    }
    if (offGrid.length === 0) return;
    const message = `${plural(offGrid.length, 'brush misses', 'brushes miss')} the grid by a hair.`;
    warning('off-grid', message, offGrid, [
      'Snap to whole units',
      (draft) => {
        for (const item of index.itemsOf(offGrid)) {
          if (item.kind === 'brush') draft.set(item.id, snapBrush(item.node, 1));
        }
      },
    ]);
  };
  const catchUp = (): number => {
    unread.forEach(read);
    unread.clear();
    // Keys decide which brushes are of one body.
    return version + index.keys;
  };
  return { version: catchUp, check };
}

export function sectorProblems({ index }: Context): Check {
  return ({ error }) => {
    const { sectors = [], portals = [], entities } = index.document;
    const names = new Set<string>();
    for (const sector of sectors) {
      if (names.has(sector.name)) {
        error(
          'duplicate-sector',
          `Two sectors are named "${sector.name}".`,
          [],
          [
            'Remove the second',
            (draft) => (draft.sectors = draft.sectors.filter((other) => other !== sector)),
          ],
        );
      }
      names.add(sector.name);
    }

    const strays = new Map<string, Id[]>();
    const visit = (node: ItemNode): void => {
      const { sector } = node;
      if (sector !== undefined && !names.has(sector)) {
        const id = index.idOf(node);
        if (!strays.get(sector)?.push(id)) strays.set(sector, [id]);
      }
      for (const [, name] of LISTS) listOf(node, name).forEach(visit);
    };
    entities.forEach(visit);
    portals.forEach(visit);
    for (const [name, ids] of strays) {
      error('unknown-sector', `There is no sector "${name}".`, ids, [
        'Add the sector',
        (draft) => {
          if (draft.sectors.some((sector) => sector.name === name)) return;
          draft.sectors = [...draft.sectors, { name }];
        },
      ]);
    }

    const numbers = (): Set<number> => new Set(index.document.portals?.map(({ id }) => id));
    const known = numbers();
    const seen = new Set<number>();
    for (const portal of portals) {
      const id = index.idOf(portal);
      const now = (): Portal => (index.get(id)?.node ?? portal) as Portal;
      if (seen.has(portal.id)) {
        error(
          'duplicate-portal',
          `Two portals have the id ${portal.id}.`,
          [id],
          [
            'Renumber',
            (draft) => draft.set(id, withField(now(), 'id', Math.max(...numbers()) + 1)),
          ],
        );
      }
      seen.add(portal.id);
      const missing = portal.targets?.find((target) => !known.has(target));
      if (missing === undefined) continue;
      const message = `Portal ${portal.id} looks out of portal ${missing}, which does not exist.`;
      error(
        'missing-portal',
        message,
        [id],
        [
          'Remove the link',
          (draft) =>
            draft.set(
              id,
              keepTargets(now(), (target) => numbers().has(target)),
            ),
        ],
      );
    }
  };
}
