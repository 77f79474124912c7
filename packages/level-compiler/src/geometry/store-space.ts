import type { Level, LevelGate, LevelPortals, LevelTree } from '@zfx/level';
import { reportTo } from '@zfx/level/internal';
import { enginePoints, METRES_PER_UNIT, pushBox, pushPlane, pushTriples } from './engine-space.js';
import type { Scene } from './scene.js';
import type { Space } from './space.js';

/** A space in engine space, with the faces that are seen in each cell. */
export function storeSpace(
  scene: Scene,
  space: Space,
  cellFaces: readonly number[][],
): Pick<Level, 'tree' | 'cells' | 'portals' | 'sectors' | 'sealed'> {
  return {
    tree: storeTree(space),
    cells: {
      bounds: new Float32Array(space.cellBoxes.reduce(pushBox, [])),
      sectors: Uint16Array.from(space.cellSectors),
      firstFace: firsts(cellFaces.map((faces) => faces.length)),
      faces: new Uint32Array(cellFaces.flat()),
    },
    portals: storePortals(scene, space),
    sectors: space.sectors,
    sealed: space.sealed,
  };
}

function firsts(counts: readonly number[]): Uint32Array {
  const first = new Uint32Array(counts.length + 1);
  counts.forEach((count, i) => (first[i + 1] = first[i] + count));
  return first;
}

/** Leaf 0 is all that is no cell, and leaf `i + 1` is cell `i`. Nodes that decide nothing go. */
function storeTree({ tree, leafCells, cellBoxes }: Space): LevelTree {
  const standIns = new Int32Array(tree.planes.length);
  const resolve = (child: number): number =>
    child < 0 ? ~(leafCells[~child] + 1) : standIns[child];
  const kept: number[] = [];
  for (let node = tree.planes.length - 1; node >= 0; node--) {
    const front = resolve(tree.children[node * 2]);
    const isIdle = node > 0 && front === resolve(tree.children[node * 2 + 1]);
    standIns[node] = isIdle ? front : node;
    if (!isIdle) kept.push(node);
  }
  kept.reverse();
  const numbers = new Map(kept.map((node, i) => [node, i]));
  const planes: number[] = [];
  const children: number[] = [];
  for (const node of kept) {
    pushPlane(planes, tree.planes[node]);
    for (let side = 0; side < 2; side++) {
      const child = resolve(tree.children[node * 2 + side]);
      children.push(numbers.get(child) ?? child);
    }
  }
  return {
    planes: new Float32Array(planes),
    children: new Int32Array(children),
    leafCells: Int32Array.from({ length: cellBoxes.length + 1 }, (_, leaf) => leaf - 1),
  };
}

function storePortals({ warnings, document }: Scene, { portals, gates }: Space): LevelPortals {
  const planes: number[] = [];
  const corners: number[] = [];
  for (const { plane, polygon } of portals) {
    pushPlane(planes, plane);
    pushTriples(corners, polygon, METRES_PER_UNIT);
  }
  const byId = new Map(gates.map(({ placed }, i) => [placed?.id, i]));
  return {
    cells: new Int32Array(portals.flatMap(({ front, back }) => [front, back])),
    planes: new Float32Array(planes),
    firstCorner: firsts(portals.map(({ polygon }) => polygon.length / 3)),
    corners: new Float32Array(corners),
    gates: gates.map(({ outline, portals, doors, placed }) => {
      const gate: LevelGate = { portals, corners: enginePoints(outline), doors };
      if (!placed) return gate;
      gate.id = placed.id;
      if (placed.mirror) gate.mirror = true;
      const targets = (placed.targets ?? []).flatMap((id) => {
        const message = `portal ${placed.id} looks out of portal ${id}, which does not exist`;
        if (!byId.has(id)) reportTo(warnings, document, placed)('compile/missing-target', message);
        return byId.get(id) ?? [];
      });
      if (targets.length > 0) gate.targets = targets;
      if (targets.length > 0 && placed.order) gate.order = placed.order;
      return gate;
    }),
  };
}
