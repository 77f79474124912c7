import { frameNames } from '../animation.js';
import type { BrushFace, FreePolygon, LevelDocument, Patch } from '../document.js';
import type { SurfaceKind } from '../materials.js';
import { createMaterialLookup, levelBodies } from '../parts.js';

export interface TextureUse {
  readonly name: string;
  readonly kind: SurfaceKind;
  /** Of its first brush or patch. */
  readonly line?: number | undefined;
}

export function drawnTextures(document: LevelDocument): TextureUse[] {
  const materialOf = createMaterialLookup();
  const uses = new Map<string, TextureUse>();
  const add = (surface: BrushFace | Patch | FreePolygon, line: number | undefined): void => {
    const { texture: name, kind } = materialOf(surface);
    if (kind && !uses.has(name)) uses.set(name, { name, kind, line });
  };
  for (const { entity } of levelBodies(document)) {
    for (const brush of entity.brushes) for (const face of brush.faces) add(face, brush.line);
    for (const patch of entity.patches) add(patch, patch.line);
    for (const { polygons = [] } of [entity, ...(entity.meshes ?? [])]) {
      for (const polygon of polygons) add(polygon, polygon.line);
    }
  }
  return [...uses.values()];
}

export function otherFrames(uses: readonly TextureUse[]): TextureUse[] {
  const frames = new Map<string, TextureUse>();
  for (const use of uses) {
    for (const name of frameNames(use.name)?.flat() ?? []) frames.set(name, { ...use, name });
  }
  for (const { name } of uses) frames.delete(name);
  return [...frames.values()];
}
