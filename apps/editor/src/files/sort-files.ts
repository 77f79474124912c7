import type { FileSource } from '@zfx/assets';
import { ZfxError, type Warning } from '@zfx/core';
import { detectLevelFormat } from '@zfx/level/read';
import { isTextureFile } from '../textures/scan.js';

const ARCHIVE = /\.(?:zip|pk3)$/i;
const LEVEL = /(?<!\.(?:[cm]?[jt]s|css))\.map$|\.zfxmap$/i;
const COMPILED = /\.(?:bsp|zfxlevel)$/i;
const HIDDEN = /(?:^|\/)(?:\.|__MACOSX\/)/;

export type FileKind = 'level' | 'model' | 'textures';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const withoutExtension = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, '');

/** The files with those of their archives laid under them, as a game does with its packs. */
export async function unpack(files: FileSource, warnings: Warning[]): Promise<FileSource> {
  const paths = await files.list();
  const archives = paths.filter((path) => ARCHIVE.test(path) && !HIDDEN.test(path));
  if (archives.length === 0) return files;
  const { openZip } = await import('@zfx/assets/zip');
  const places = new Map<string, () => Promise<Uint8Array>>();
  for (const file of archives) {
    try {
      const archive = await openZip(await files.read(file), { file });
      warnings.push(...archive.warnings);
      const folder = file.slice(0, -baseName(file).length);
      for (const path of await archive.list()) places.set(folder + path, () => archive.read(path));
    } catch (error) {
      if (paths.length === 1 || !(error instanceof ZfxError)) throw error;
      warnings.push({ code: error.code, message: error.message });
    }
  }
  for (const path of paths) if (!ARCHIVE.test(path)) places.set(path, () => files.read(path));
  const all = [...places.keys()].sort();
  return {
    list: () => Promise.resolve(all),
    read: (path) => places.get(path)?.() ?? files.read(path),
  };
}

/**
 * The first of these kinds that some files hold, and its paths.
 * @param only The one file that is meant.
 */
export async function sortFiles(
  files: FileSource,
  kinds: readonly FileKind[],
  only?: string,
): Promise<{ kind: FileKind; paths: readonly string[] }> {
  const all =
    only === undefined ? (await files.list()).filter((path) => !HIDDEN.test(path)) : [only];
  for (const kind of kinds) {
    const paths = all.filter(await matcherOf(kind));
    if (paths.length > 0) return { kind, paths };
  }
  const file = all.length === 1 ? all[0] : all.find((path) => COMPILED.test(path));
  if (file !== undefined && !COMPILED.test(file)) {
    // A lone file's content counts, whatever its name.
    const bytes = await files.read(file);
    if (kinds.includes('level') && detectLevelFormat(bytes))
      return { kind: 'level', paths: [file] };
    const { detectModelFormat } = await import('@zfx/assets/model');
    if (kinds.includes('model') && detectModelFormat(bytes))
      return { kind: 'model', paths: [file] };
  } else if (file !== undefined && kinds.includes('level')) return { kind: 'level', paths: [file] };

  const wanted = {
    level: 'a level (.zfxmap, .map)',
    model: 'a model (.glb, .gltf, .obj, .3ds, .lwo, .ms3d, .x, .cbf)',
    textures: 'textures (.png, .jpg, .tga, .bmp, .webp, .wad)',
  };
  const message = `there is nothing here to use; choose ${kinds.map((kind) => wanted[kind]).join(', or ')}`;
  throw new ZfxError('editor/unknown-file', message, { file });
}

async function matcherOf(kind: FileKind): Promise<(path: string) => boolean> {
  if (kind !== 'model') return kind === 'level' ? (path) => LEVEL.test(path) : isTextureFile;
  const { MODEL_EXTENSIONS } = await import('@zfx/assets/model');
  return (path) =>
    MODEL_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));
}
