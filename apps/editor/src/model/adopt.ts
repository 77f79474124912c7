import type { LevelDocument } from '@zfx/level';
import { createEntity, roleOf } from './keys.js';
import type { ItemNode } from './types.js';

const HOLDERS = ['entities', 'portals', 'brushes', 'patches', 'polygons', 'meshes'] as const;

type Holder = Partial<Record<(typeof HOLDERS)[number], readonly ItemNode[]>>;

/**
 * A document fit to be edited: it has a world, and no object stands in it twice, as may happen in
 * one made by a script. Nearly always it is the document itself.
 */
export function adopt(document: LevelDocument): LevelDocument {
  const seen = new Set<object>();
  const single = <Node extends object>(node: Node): Node => {
    let own = seen.has(node) ? { ...node } : node;
    seen.add(node);
    for (const name of HOLDERS) {
      const list = (node as Holder)[name];
      const next = list?.map(single);
      if (next?.some((child, i) => child !== list![i])) own = { ...own, [name]: next };
    }
    return own;
  };
  if (document.entities.some((entity) => roleOf(entity) === 'world')) return single(document);
  return single({ ...document, entities: [createEntity('worldspawn'), ...document.entities] });
}
