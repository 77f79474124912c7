import { setConcealed, createMesh, createUnlitMaterial, type SceneNode } from '@zfx/renderer';
import { groupRange, type Workshop } from './workshop.js';

/** Metres along each side of the blocks that a light's view is culled by. */
const BLOCK = 12;

/**
 * Adds the world again for shadow maps, which need what no camera sees: all that is solid as bare
 * positions under one material, so that a light's view takes one draw.
 */
export function addCasters(parent: SceneNode, shop: Workshop, faceBounds: Float32Array): void {
  const { models, faces, materials } = shop.level;
  if (models.length === 0) return;
  const plain = shop.held.add(createUnlitMaterial({ label: 'level shadow' }));
  const blocks = groupRange(models[0].firstFace, models[0].faceCount, (face) => {
    const { kind } = materials[faces.materials[face]];
    if (kind !== 'solid' && kind !== 'cutout') return undefined;
    const along = (axis: number): number => Math.floor(faceBounds[face * 6 + axis] / BLOCK);
    return `${kind === 'solid' ? kind : faces.materials[face]} ${along(0)} ${along(1)} ${along(2)}`;
  });
  for (const block of blocks.values()) {
    const { kind, frames } = materials[faces.materials[block[0]]];
    const isSolid = kind === 'solid';
    const geometry = shop.geometryOf('level shadow', block, isSolid ? ['position'] : undefined);
    const material = isSolid ? plain : shop.materials.get(frames[0], kind);
    setConcealed(createMesh(parent, { name: 'level shadow', geometry, material }), true);
  }
}
