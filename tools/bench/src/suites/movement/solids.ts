import { Contents, entityValue, type Level, type LevelBrushes } from '@zfx/level';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { Box3, BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

const BLOCKS = Contents.solid | Contents.sky | Contents.clip;
/** Metres to a square of the grid, and by which a solid is entered in the squares around it. */
const SQUARE = 4;
const REACH = 1;
const POINT: ReadonlyVec3 = [0, 0, 0];

interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** Whether the box with a centre and half extents is deeper than `depth` in something. */
export type SolidTest = (centre: ReadonlyVec3, half: ReadonlyVec3, depth: number) => boolean;

/** The models that stay shut: the soak takes doors as open. */
export function fixedModels({ entities }: Level): number[] {
  const isDoor = /^func_(door|episodegate|bossgate)/;
  return entities.flatMap((entity) =>
    entity.model === undefined || isDoor.test(entityValue(entity, 'classname') ?? '')
      ? []
      : entity.model,
  );
}

/** Uses none of the engine's traces: brushes are judged by their planes, triangles by three.js. */
export function levelSolids(level: Level): SolidTest {
  const parts = fixedModels(level).map((model) => level.models[model].collision);
  const inHull = brushSolids(parts.flatMap(({ hulls }) => hulls?.[0].brushes ?? []));
  const inBrush = brushSolids(parts.map(({ brushes }) => brushes));
  const inTriangles = parts.filter(({ indices }) => indices.length > 0).map(triangleSolids);
  const hull = parts[0].hulls?.[0].halfExtents;
  return (centre, half, depth) => {
    // Quake's players meet only its hulls, which are grown by a standing box.
    if (hull) return inHull([centre[0], centre[1] - half[1] + hull[1], centre[2]], POINT, depth);
    return inBrush(centre, half, depth) || inTriangles.some((test) => test(centre, half, depth));
  };
}

export function triangleSolids({ positions, indices }: Triangles): SolidTest {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  const tree = new MeshBVH(geometry);
  const box = new Box3();
  return ([x, y, z], half, depth) => {
    box.min.set(x - half[0], y - half[1], z - half[2]);
    box.max.set(x + half[0], y + half[1], z + half[2]);
    box.expandByScalar(-depth);
    return tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (triangle) => box.intersectsTriangle(triangle),
    });
  };
}

function brushSolids(lists: readonly LevelBrushes[]): SolidTest {
  const squares = new Map<number, { bounds: Float32Array; planes: Float32Array }[]>();
  const square = (metres: number): number => Math.floor(metres / SQUARE);
  const key = (x: number, z: number): number => x * 65_536 + z;
  for (const { contents, bounds: allBounds, firstPlane, planes: allPlanes } of lists) {
    for (const [i, bits] of contents.entries()) {
      if (!(bits & BLOCKS)) continue;
      const bounds = allBounds.subarray(i * 6, i * 6 + 6);
      const brush = {
        bounds,
        planes: allPlanes.subarray(firstPlane[i] * 4, firstPlane[i + 1] * 4),
      };
      for (let x = square(bounds[0] - REACH); x <= square(bounds[3] + REACH); x++) {
        for (let z = square(bounds[2] - REACH); z <= square(bounds[5] + REACH); z++) {
          const list = squares.get(key(x, z));
          if (list) list.push(brush);
          else squares.set(key(x, z), [brush]);
        }
      }
    }
  }
  return (centre, half, depth) =>
    squares.get(key(square(centre[0]), square(centre[2])))?.some(({ bounds, planes }) => {
      for (let i = 0; i < 3; i++) {
        if (centre[i] + half[i] - depth < bounds[i]) return false;
        if (centre[i] - half[i] + depth > bounds[i + 3]) return false;
      }
      for (let at = 0; at < planes.length; at += 4) {
        let gap = planes[at + 3];
        for (let i = 0; i < 3; i++) {
          gap += planes[at + i] * centre[i] - Math.abs(planes[at + i]) * half[i];
        }
        if (gap > -depth) return false;
      }
      return true;
    }) ?? false;
}
