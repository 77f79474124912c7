import type { MapPoint } from '@zfx/level';
import { emptyBox, growBox } from '@zfx/level/geometry';
import { BACK, BOTH, FRONT, ON, sidesOf } from '@zfx/level/internal';
import type { Box, Plane, Polygon } from '@zfx/level/geometry';
import { createFragment, type Fragment } from './fragment.js';
import { alignment, axisPlane, heightOver, type PlaneTable, type SharedPlane } from './planes.js';
import { centreOf, longestAxis, splitPolygon } from './polygons.js';
import { chooseSplitter, sidesOfFragment } from './splitter.js';
import type { Steps } from './steps.js';
import { TOUCHING } from './tolerances.js';

/** The leaf that holds all space outside the tree's box. */
export const BEYOND = 0;

// A dome's faces each have all others on one side, and would make a chain as long as their number.
// After so many splits that set next to nothing apart, so many fragments are halved instead.
const MAX_LOPSIDED_SPLITS = 24;
const MIN_HALVED = 96;

/** Normals with a smaller dot product are not of the same surface, however near it lies. */
const SAME_SURFACE = 0.9;

/** A BSP tree of convex leaves. Node 0 is the root, and a node comes before its children. */
export interface Tree {
  readonly box: Box;
  readonly planes: Plane[];
  /** Two to a node, front first: a node, or `~leaf`. */
  readonly children: number[];
  readonly leafCount: number;
}

interface Task {
  readonly fragments: Fragment[];
  /** Where in `children` the result goes. */
  readonly slot: number;
  readonly lopsided: number;
  /** Of the whole work. */
  readonly share: number;
}

/**
 * Divides a box until no fragment crosses a leaf.
 * @param trials How many planes to weigh at each node.
 */
export function* buildTree(
  fragments: Fragment[],
  box: Box,
  share: PlaneTable,
  trials: number,
): Steps<Tree> {
  const planes: Plane[] = [];
  const children: number[] = [];
  for (let i = 0; i < 6; i++) {
    planes.push(axisPlane(i % 3, i < 3 ? -1 : 1, box[i]));
    children.push(~BEYOND, i + 1);
  }
  let leafCount = 1;
  let done = 0;
  const tasks: Task[] = [{ fragments, slot: children.length - 1, lopsided: 0, share: 1 }];
  for (let task = tasks.pop(); task; task = tasks.pop()) {
    const count = task.fragments.length;
    if (count === 0) {
      children[task.slot] = ~leafCount++;
      done += task.share;
      continue;
    }
    if (count > 32) yield done;
    const isHalved = task.lopsided > MAX_LOPSIDED_SPLITS && count > MIN_HALVED;
    const plane = isHalved
      ? share(halving(task.fragments))
      : chooseSplitter(task.fragments, trials);
    const front: Fragment[] = [];
    const back: Fragment[] = [];
    divide(front, back, task.fragments, plane);

    const slot = children.length;
    children[task.slot] = planes.length;
    planes.push({ x: plane.x, y: plane.y, z: plane.z, distance: plane.distance });
    children.push(0, 0);
    const isLopsided = Math.max(front.length, back.length) > count * 0.95;
    // After a halving that helped, the halves are likely to need another.
    const lopsided = isHalved
      ? isLopsided
        ? 0
        : task.lopsided
      : isLopsided
        ? task.lopsided + 1
        : 0;
    const each = task.share / (front.length + back.length + 2);
    tasks.push(
      { fragments: back, slot: slot + 1, lopsided, share: each * (back.length + 1) },
      { fragments: front, slot, lopsided, share: each * (front.length + 1) },
    );
  }
  return { box, planes, children, leafCount };
}

/** Across the direction in which the fragments are spread most. */
function halving(fragments: readonly Fragment[]): Plane {
  const around = fragments.reduce((box, each) => growBox(box, centreOf(each.box)), emptyBox());
  const axis = longestAxis(around);
  return axisPlane(axis, 1, (around[axis] + around[axis + 3]) / 2);
}

function divide(
  front: Fragment[],
  back: Fragment[],
  fragments: readonly Fragment[],
  plane: SharedPlane,
): void {
  for (const fragment of fragments) {
    const sides = sidesOfFragment(fragment, plane);
    if (sides === FRONT) front.push(fragment);
    else if (sides === BACK) back.push(fragment);
    else if (sides === BOTH) {
      const ahead: Polygon = [];
      const behind: Polygon = [];
      splitPolygon(ahead, behind, fragment.polygon, plane, TOUCHING);
      front.push(createFragment(ahead, fragment.plane, fragment.isOpening));
      back.push(createFragment(behind, fragment.plane, fragment.isOpening));
    }
  }
}

export function leafAt({ planes, children }: Tree, point: Readonly<MapPoint>): number {
  let node = 0;
  while (node >= 0) node = children[node * 2 + (heightOver(planes[node], point) >= 0 ? 0 : 1)];
  return ~node;
}

/** All leaves within about `margin` of a point. */
export function leavesNear(tree: Tree, point: Readonly<MapPoint>, margin: number): number[] {
  const leaves: number[] = [];
  const nodes = [0];
  for (let node = nodes.pop(); node !== undefined; node = nodes.pop()) {
    if (node < 0) {
      leaves.push(~node);
      continue;
    }
    const height = heightOver(tree.planes[node], point);
    if (height < margin) nodes.push(tree.children[node * 2 + 1]);
    if (height > -margin) nodes.push(tree.children[node * 2]);
  }
  return leaves;
}

/**
 * Cuts a polygon into the pieces that lie in each leaf under a node.
 * @param facing Where it lies in a node's plane, it goes to the side that this normal points to;
 *   with none, to both.
 */
export function descend(
  tree: Tree,
  node: number,
  polygon: Polygon,
  facing: Plane | undefined,
  tolerance: number,
  visit: (leaf: number, piece: Polygon) => void,
): void {
  const { planes, children } = tree;
  while (node >= 0) {
    const plane = planes[node];
    const sides = sidesOf(polygon, plane, tolerance);
    let isFront = sides === FRONT;
    if (sides === BOTH) {
      const front: Polygon = [];
      const back: Polygon = [];
      splitPolygon(front, back, polygon, plane, tolerance);
      descend(tree, children[node * 2], front, facing, tolerance, visit);
      polygon = back;
    } else if (sides === ON) {
      const cosine = facing ? alignment(facing, plane) : 0;
      if (Math.abs(cosine) > SAME_SURFACE) isFront = cosine > 0;
      else descend(tree, children[node * 2], polygon, facing, tolerance, visit);
    }
    node = children[node * 2 + (isFront ? 0 : 1)];
  }
  visit(~node, polygon);
}
