import type { Item } from '../../model/index.js';
import type { IconName } from '../widgets/icons.js';
import { countOf } from '../widgets/numbers.js';

const NOUNS = {
  brush: ['box', 'brush', 'brushes'],
  patch: ['patch', 'patch', 'patches'],
  polygon: ['polygon', 'polygon'],
  mesh: ['mesh', 'mesh', 'meshes'],
  portal: ['portal', 'portal'],
  world: ['layer', 'world'],
  layer: ['layer', 'layer'],
  group: ['group', 'group'],
  light: ['light', 'light'],
  spawn: ['spawn', 'spawn point'],
  door: ['door', 'door'],
  point: ['entity', 'entity', 'entities'],
} satisfies Record<string, [IconName, string, string?]>;

function nounOf(item: Item): readonly [IconName, string, string?] {
  if (item.kind !== 'entity') return NOUNS[item.kind];
  return NOUNS[item.role === 'solid' ? 'point' : item.role];
}

export function iconOf(item: Item): IconName {
  return nounOf(item)[0];
}

/** Such as `3 brushes, 1 light`. */
export function describeItems(items: readonly Item[]): string {
  const counts = new Map<ReturnType<typeof nounOf>, number>();
  for (const item of items) counts.set(nounOf(item), (counts.get(nounOf(item)) ?? 0) + 1);
  return [...counts].map(([[, one, many], count]) => countOf(count, one, many)).join(', ');
}

/** Of a brush, its first face's. It tells one row of shapes from the next. */
export function textureOf({ kind, node }: Item): string | undefined {
  if (kind === 'brush') return node.faces[0]?.texture;
  return kind === 'patch' || kind === 'polygon' ? node.texture : undefined;
}
