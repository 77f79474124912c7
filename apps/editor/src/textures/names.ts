import type { LevelDocument, LevelEntity } from '@zfx/level';
import { createMaterialLookup, frameNames } from '@zfx/level/geometry';
import { once } from '../model/memory.js';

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
const spellingsOf = /* @__PURE__ */ once((entity: LevelEntity): readonly string[] => {
  const { brushes, patches, polygons = [], meshes = [] } = entity;
  const found = new Set<string>();
  for (const { faces } of brushes) for (const face of faces) found.add(face.texture);
  for (const surfaces of [patches, polygons, ...meshes.map((mesh) => mesh.polygons)]) {
    for (const { texture } of surfaces) found.add(texture);
  }
  return [...found];
});

const spellingsIn = /* @__PURE__ */ once(({ entities }: LevelDocument): ReadonlySet<string> => {
  const spellings = new Set<string>();
  for (const entity of entities) for (const each of spellingsOf(entity)) spellings.add(each);
  return spellings;
});

/** For each spelling, the texture that it draws and then its other frames. */
const drawnBy = new Map<string, readonly string[]>();

/** The textures that a document draws, and those of their other frames that exist. */
export function drawnTextures(document: LevelDocument, has: (name: string) => boolean): string[] {
  const names = new Set<string>();
  for (const spelling of spellingsIn(document)) {
    let drawn = drawnBy.get(spelling);
    if (!drawn) {
      const { texture, kind } = createMaterialLookup()({ texture: spelling });
      drawn = kind ? [texture, ...(frameNames(texture)?.flat() ?? [])] : [];
      drawnBy.set(spelling, drawn);
    }
    for (const name of drawn) if (name === drawn[0] || has(name)) names.add(name);
  }
  return [...names].sort();
}
