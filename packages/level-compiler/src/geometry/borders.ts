import type { MapPoint } from '@zfx/level';
import type { Plane, Polygon } from '@zfx/level/geometry';
import { BACK, BOTH, FRONT, ON, sidesOf } from '@zfx/level/internal';
import { planeOverBox } from './planes.js';
import { splitPolygon, widthOf } from './polygons.js';
import type { Steps } from './steps.js';
import { MIN_OPENING_WIDTH, ROUNDING } from './tolerances.js';
import { descend, type Tree } from './tree.js';

/** Where two leaves, or two cells, meet. It is convex, and counter-clockwise from the front. */
export interface Border {
  readonly front: number;
  readonly back: number;
  readonly plane: Plane;
  readonly polygon: Polygon;
}

type Link = Pick<Border, 'front' | 'back'>;

export interface Borders {
  /** Each pair of leaves that meet has exactly one, unless it would be a mere sliver. */
  readonly borders: Border[];
  /** A point inside each leaf, or undefined for a leaf with no volume. */
  readonly centres: (MapPoint | undefined)[];
}

/** Cuts each node's plane to the node's own space, and then by the leaves on its two sides. */
export function* findBorders(tree: Tree): Steps<Borders> {
  const { planes, children } = tree;
  const parentSlots = new Int32Array(planes.length).fill(-1);
  children.forEach((child, slot) => {
    if (child >= 0) parentSlots[child] = slot;
  });
  const borders: Border[] = [];
  const sums = new Float64Array(tree.leafCount * 4);
  for (let node = 0; node < planes.length; node++) {
    if (node % 64 === 0) yield node / planes.length;
    const whole = nodePolygon(tree, parentSlots, node);
    if (!whole) continue;
    const plane = planes[node];
    descend(tree, children[node * 2], whole, undefined, ROUNDING, (front, piece) => {
      descend(tree, children[node * 2 + 1], piece, undefined, ROUNDING, (back, polygon) => {
        if (front === back) return;
        addCorners(sums, front, polygon);
        addCorners(sums, back, polygon);
        if (widthOf(polygon) > MIN_OPENING_WIDTH) borders.push({ front, back, plane, polygon });
      });
    });
  }
  const centres = Array.from({ length: tree.leafCount }, (_, leaf): MapPoint | undefined => {
    const count = sums[leaf * 4 + 3];
    if (count === 0) return undefined;
    return [sums[leaf * 4] / count, sums[leaf * 4 + 1] / count, sums[leaf * 4 + 2] / count];
  });
  return { borders, centres };
}

function nodePolygon(tree: Tree, parentSlots: Int32Array, node: number): Polygon | undefined {
  let polygon = planeOverBox(tree.planes[node], tree.box, 1);
  for (let slot = parentSlots[node]; slot >= 0; slot = parentSlots[slot >> 1]) {
    const plane = tree.planes[slot >> 1];
    const sides = sidesOf(polygon, plane, ROUNDING);
    if (sides === ON || sides === (slot & 1 ? FRONT : BACK)) return undefined;
    if (sides !== BOTH) continue;
    const front: Polygon = [];
    const back: Polygon = [];
    splitPolygon(front, back, polygon, plane, ROUNDING);
    polygon = slot & 1 ? back : front;
  }
  return polygon;
}

function addCorners(sums: Float64Array, leaf: number, polygon: Polygon): void {
  for (let i = 0; i < polygon.length; i += 3) {
    sums[leaf * 4] += polygon[i];
    sums[leaf * 4 + 1] += polygon[i + 1];
    sums[leaf * 4 + 2] += polygon[i + 2];
  }
  sums[leaf * 4 + 3] += polygon.length / 3;
}

/** The borders of each leaf or cell. */
export function bordersOfEach<Each extends Link>(
  borders: readonly Each[],
  count: number,
): Each[][] {
  const lists = Array.from({ length: count }, (): Each[] => []);
  for (const border of borders) {
    lists[border.front].push(border);
    lists[border.back].push(border);
  }
  return lists;
}

/** Numbers the groups that borders join, in the order of their first members. */
export function groupsOf(borders: readonly Link[], count: number): Int32Array {
  const lists = bordersOfEach(borders, count);
  const groups = new Int32Array(count).fill(-1);
  let next = 0;
  for (let first = 0; first < count; first++) {
    if (groups[first] >= 0) continue;
    groups[first] = next;
    const members = [first];
    for (const member of members) {
      for (const { front, back } of lists[member]) {
        const other = front === member ? back : front;
        if (groups[other] >= 0) continue;
        groups[other] = next;
        members.push(other);
      }
    }
    next++;
  }
  return groups;
}
