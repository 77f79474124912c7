import type { MapPoint } from '@zfx/level';
import { reportTo } from '@zfx/level/internal';
import { bordersOfEach, type Border } from './borders.js';
import { centreOf } from './polygons.js';
import type { Occupant, Scene } from './scene.js';
import { BEYOND, leafAt, type Tree } from './tree.js';

export interface Leak {
  readonly occupant: Occupant;
  /** From the occupant to the void, with nothing that seals between one point and the next. */
  readonly path: MapPoint[];
}

/** The way out through open borders that passes the fewest, from any of the occupants. */
export function findLeak(
  tree: Tree,
  openings: readonly Border[],
  occupants: readonly Occupant[],
): Leak | undefined {
  const byLeaf = new Map(occupants.toReversed().map((each) => [leafAt(tree, each.point), each]));
  const lists = bordersOfEach(openings, tree.leafCount);
  const waysOut = new Map<number, Border | undefined>([[BEYOND, undefined]]);
  // A map's iterator also visits what is added on the way, so this is a breadth-first search.
  for (const leaf of waysOut.keys()) {
    const occupant = byLeaf.get(leaf);
    if (occupant) {
      const path = [occupant.point];
      for (let at = leaf, way = waysOut.get(at); way; way = waysOut.get(at)) {
        path.push(centreOf(way.polygon));
        at = way.front === at ? way.back : way.front;
      }
      return { occupant, path };
    }
    for (const border of lists[leaf]) {
      const other = border.front === leaf ? border.back : border.front;
      if (!waysOut.has(other)) waysOut.set(other, border);
    }
  }
  return undefined;
}

export function reportLeak({ warnings, document }: Scene, { occupant }: Leak): void {
  const message =
    `the level leaks: the void can be reached from the ${occupant.classname || 'entity'} at ` +
    `${occupant.point.join(' ')}; follow the leak path, and close the gap with a brush that is not detail`;
  reportTo(warnings, document, occupant)('compile/leak', message);
}
