import type { Brush, FreePolygon, LevelDocument, LevelEntity, Patch } from '@zfx/level';
import { tessellatePatch } from '@zfx/level/geometry';
import { brushVertices, shapeOf } from '../../geometry/index.js';
import type { Statistics } from '../commands.js';
import { once } from '../memory.js';
import { hasShapes, isFolder } from '../keys.js';
import type { ItemIndex } from '../item-index.js';

const polygonsOf = ({ polygons = [], meshes = [] }: LevelEntity): FreePolygon[] =>
  polygons.concat(meshes.flatMap((mesh) => mesh.polygons));

/** Counts the surfaces of each texture. The same map until a count differs. */
export function textureCounter(): (document: LevelDocument) => ReadonlyMap<string, number> {
  const countsOf = once((entity: LevelEntity) => {
    const counts = new Map<string, number>();
    const add = ({ texture }: { texture: string }): unknown =>
      counts.set(texture, (counts.get(texture) ?? 0) + 1);
    for (const brush of entity.brushes) brush.faces.forEach(add);
    entity.patches.forEach(add);
    polygonsOf(entity).forEach(add);
    return counts;
  });
  let last = new Map<string, number>();
  return ({ entities }) => {
    const all = new Map<string, number>();
    for (const entity of entities) {
      if (!hasShapes(entity)) continue;
      for (const [name, count] of countsOf(entity)) all.set(name, (all.get(name) ?? 0) + count);
    }
    const isSame = all.size === last.size && [...all].every(([name, n]) => last.get(name) === n);
    return isSame ? last : (last = all);
  };
}

type Size = readonly [vertices: number, indices: number, polygons: number];

const triangleIndices = (corners: number): number => 3 * Math.max(0, corners - 2);

export function statisticsCounter(index: ItemIndex): (textures: number) => Statistics {
  const brushSize = once((brush: Brush): Size => {
    const sides = shapeOf(brush)?.sides ?? [];
    const indices = sides.reduce((sum, side) => sum + triangleIndices(side.polygon.length / 3), 0);
    return [brushVertices(brush).length, indices, sides.length];
  });
  const patchSize = once((patch: Patch): Size => {
    const grid = tessellatePatch(patch);
    return [(grid?.positions.length ?? 0) / 3, grid?.indices.length ?? 0, 0];
  });
  const entitySize = once((entity: LevelEntity): Size => {
    const total: [number, number, number] = [0, 0, 0];
    const add = (size: Size): void => size.forEach((count, i) => (total[i] += count));
    for (const brush of entity.brushes) add(brushSize(brush));
    for (const patch of entity.patches) add(patchSize(patch));
    for (const { corners } of polygonsOf(entity)) {
      add([corners.length, triangleIndices(corners.length), 1]);
    }
    return total;
  });

  return (textures) => {
    const { sectors = [], portals = [] } = index.document;
    const shapes = { vertices: 0, indices: 0, polygons: 0, brushes: 0, patches: 0, meshes: 0 };
    const things = { lights: 0, spawnPoints: 0, entities: 0 };
    for (const { node, role } of index.entities()) {
      if (role === 'light') things.lights++;
      else if (role === 'spawn') things.spawnPoints++;
      else if (!isFolder(role)) things.entities++;
      if (!hasShapes(node)) continue;
      const size = entitySize(node);
      shapes.vertices += size[0];
      shapes.indices += size[1];
      shapes.polygons += size[2];
      shapes.brushes += node.brushes.length;
      shapes.patches += node.patches.length;
      shapes.meshes += node.meshes?.length ?? 0;
    }
    return { ...shapes, ...things, sectors: sectors.length, portals: portals.length, textures };
  };
}
