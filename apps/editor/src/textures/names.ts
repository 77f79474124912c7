import type { LevelDocument, LevelEntity } from '@zfx/level';
import { createMaterialLookup, frameNames } from '@zfx/level/geometry';

export const IMAGE_FILE = /\.(?:png|tga|jpe?g|bmp|webp)$/i;

/** The one spelling under which a texture is known. */
export const keyOf = (name: string): string => name.toLowerCase().replaceAll('\\', '/');

/** The name that a file stands for, without its folder. File systems refuse `*`, and tools `+`. */
export function stemOf(path: string): string {
  return keyOf(path)
    .replace(/^.*\//, '')
    .replace(IMAGE_FILE, '')
    .replace(/_fbr$/, '')
    .replace(/^(?:star_|#)/, '*')
    .replace(/^plus_/, '+')
    .replace(/^minu_/, '-');
}

/** An entity never changes, and autosave and the compiler ask again after each edit. */
const spelled = new WeakMap<LevelEntity, readonly string[]>();

function spellingsOf(entity: LevelEntity): readonly string[] {
  const known = spelled.get(entity);
  if (known) return known;
  const { brushes, patches, polygons = [], meshes = [] } = entity;
  const found = new Set<string>();
  for (const { faces } of brushes) for (const face of faces) found.add(face.texture);
  for (const surfaces of [patches, polygons, ...meshes.map((mesh) => mesh.polygons)]) {
    for (const { texture } of surfaces) found.add(texture);
  }
  const spellings = [...found];
  spelled.set(entity, spellings);
  return spellings;
}

/** The textures that a document draws, and those of their other frames that exist. */
export function drawnTextures(document: LevelDocument, has: (name: string) => boolean): string[] {
  const spellings = new Set(document.entities.flatMap(spellingsOf));
  const materialOf = createMaterialLookup();
  const names = new Set<string>();
  for (const spelling of spellings) {
    const { texture, kind } = materialOf({ texture: spelling });
    if (!kind) continue;
    names.add(texture);
    for (const frame of frameNames(texture)?.flat() ?? []) if (has(frame)) names.add(frame);
  }
  return [...names].sort();
}
