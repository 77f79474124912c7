import { createMemorySource, type FileSource } from '@zfx/assets';
import { ZfxError, type Warning } from '@zfx/core';
import type { EmbeddedTexture, LevelDocument, LevelTexture } from '@zfx/level';
import { readLevelDocument } from '@zfx/level/document';
import { readMap } from '@zfx/level/map';
import { detectLevelFormat } from '@zfx/level/read';
import { decodeEmbeddedTexture, loadLevelTextures } from '@zfx/level/textures';
import { keyOf } from '../textures/names.js';
import type { TextureSource } from '../textures/types.js';

/** A level that has been read whole, and has yet to replace the open one. */
export interface ReadLevel {
  /** Without its textures, which the library keeps. */
  readonly document: LevelDocument;
  readonly sources: TextureSource[];
  readonly warnings: Warning[];
  /** Reads its textures, if it is to be shown before them. It must not reject. */
  readonly readLater?: () => Promise<TextureSource[]>;
}

export function parseLevel(
  bytes: Uint8Array,
  file: string,
): { document: LevelDocument; warnings: Warning[]; isOurs: boolean } {
  const format = detectLevelFormat(bytes, file);
  if (format === 'map') return { ...readMap(bytes, { file }), isOurs: false };
  if (format === 'bsp' || format === 'zfxlevel') {
    const message =
      'a compiled level has no brushes left to edit; open its source, or walk it in the viewer';
    throw new ZfxError('editor/compiled-level', message, { file });
  }
  return { ...readLevelDocument(bytes, { file }), isOurs: true };
}

/** Gathers the textures that a document holds, and those that it draws and that lie beside it. */
export async function withTextures(
  { textures: held = [], ...document }: LevelDocument,
  files: FileSource = createMemorySource({}),
): Promise<ReadLevel> {
  const embedded = new Map(held.map((each) => [keyOf(each.name), each]));
  const loaded = await loadLevelTextures({ ...document, textures: held }, files, {
    mapPath: document.file,
  });
  const sources = new Map<string, TextureSource>();
  const add = (name: string, texture: LevelTexture, own: EmbeddedTexture | undefined): void => {
    const { width, height } = texture;
    const entry = { name, origin: 'level', collection: 'This level', width, height } as const;
    sources.set(name, { entry, texture, embedded: own });
  };
  for (const [name, texture] of loaded.textures) {
    const own = embedded.get(name);
    if (texture.path !== undefined)
      add(name, texture, texture.path === own?.name ? own : undefined);
    // Damaged, and saved again as it came, so that it can still be mended.
    else if (own) add(name, texture, own);
  }
  for (const [name, own] of embedded) {
    if (sources.has(name)) continue;
    const texture = await decodeEmbeddedTexture(own).catch(() => undefined);
    if (texture) add(name, texture, own);
  }
  // The editor knows more textures than lie beside a map, so it tells of the missing ones itself.
  const warnings = loaded.warnings.filter(({ code }) => code !== 'level/missing-texture');
  return { document, sources: [...sources.values()], warnings };
}
