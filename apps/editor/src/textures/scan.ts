import type { FileSource } from '@zfx/assets';
import { decodeImage } from '@zfx/assets/image';
import { readWad } from '@zfx/assets/wad';
import { messageOf, ZfxError, type Warning } from '@zfx/core';
import type { LevelTexture } from '@zfx/level';
import { IMAGE_FILE, keyOf, stemOf } from './names.js';
import type { TextureOrigin, TextureSource } from './types.js';

/** More would not be browsed, and each WAD is held in memory. */
const MAX_TEXTURES = 10_000;
/** Of a loose image, until it has been read. */
const UNKNOWN_SIZE = { width: 64, height: 64 };
/** A pixel with less alpha is a hole. */
const CUTOUT_ALPHA = 128;
const MAP_ENDINGS = { normalMap: ['_norm'], glossMap: ['_gloss'], glowMap: ['_glow', '_luma'] };
const MAP_ENDING = /_(?:norm|gloss|glow|luma)$/;

export interface ScanOptions {
  readonly origin: TextureOrigin;
  /** Names loose images by their path below `textures/`, as Quake 2 and 3 do. */
  readonly withFolders?: boolean;
  /** For a Quake WAD, if the files hold no `palette.lmp`. */
  readonly palette?: Uint8Array | undefined;
}

export interface Scan {
  readonly sources: TextureSource[];
  readonly warnings: Warning[];
  readonly palette: Uint8Array | undefined;
  /** WADs that wait for a palette. */
  readonly uncoloured: string[];
}

export const isTextureFile = (path: string): boolean =>
  IMAGE_FILE.test(path) || /\.wad$|(?:^|\/)palette\.lmp$/i.test(path);

/** Lists the textures among some files, and decodes none. */
export async function scanTextures(files: FileSource, options: ScanOptions): Promise<Scan> {
  const { origin } = options;
  const paths = (await files.list()).filter((path) => !/(?:^|\/)\./.test(path));
  const palettePath = paths.find((path) => /(?:^|\/)palette\.lmp$/i.test(path));
  const palette = palettePath ? await files.read(palettePath) : options.palette;
  const scan: Scan = {
    sources: looseImages(files, paths, options),
    warnings: [],
    palette,
    uncoloured: [],
  };
  const names = new Set(scan.sources.map(({ entry }) => entry.name));

  for (const file of paths.filter((path) => /\.wad$/i.test(path))) {
    if (scan.sources.length > MAX_TEXTURES) break;
    try {
      const wad = readWad(await files.read(file), { file });
      scan.warnings.push(...wad.warnings);
      if (wad.needsPalette && !palette) {
        scan.uncoloured.push(file);
        continue;
      }
      const collection = file.replace(/^.*\//, '');
      for (const { name, width, height } of wad.textures) {
        if (names.has(keyOf(name))) continue;
        names.add(keyOf(name));
        scan.sources.push({
          entry: { name: keyOf(name), origin, collection, width, height },
          read: () => textureOf(wad.decode(name, wad.needsPalette ? palette : undefined), file),
        });
      }
    } catch (error) {
      scan.warnings.push(warningOf(error));
    }
  }
  if (scan.sources.splice(MAX_TEXTURES).length > 0) {
    const message = `only the first ${MAX_TEXTURES.toLocaleString('en')} textures are listed`;
    scan.warnings.push({ code: 'editor/too-many-textures', message });
  }
  return scan;
}

export function warningOf(error: unknown): Warning {
  const code = error instanceof ZfxError ? error.code : 'editor/bad-texture';
  return { code, message: messageOf(error) };
}

export function textureOf(
  { width, height, data }: Pick<LevelTexture, 'width' | 'height' | 'data'>,
  path: string,
): LevelTexture {
  let cutout = false;
  for (let i = 3; i < data.length && !cutout; i += 4) cutout = data[i] < CUTOUT_ALPHA;
  return { width, height, data, path, cutout, fullbright: /_fbr\.\w+$/i.test(path) };
}

function looseImages(
  files: FileSource,
  paths: readonly string[],
  { origin, withFolders }: ScanOptions,
): TextureSource[] {
  const images = new Map<string, string>();
  for (const path of paths.filter((each) => IMAGE_FILE.test(each))) {
    const key = keyOf(path).replace(/[^/]*$/, '') + stemOf(path);
    if (!images.has(key) || /\.png$/i.test(path)) images.set(key, path);
  }
  const decode = async (file: string): ReturnType<typeof decodeImage> =>
    decodeImage(await files.read(file), { file });
  async function read(key: string, path: string): Promise<LevelTexture> {
    let texture = textureOf(await decode(path), path);
    for (const [map, endings] of Object.entries(MAP_ENDINGS)) {
      const file = endings.map((ending) => images.get(key + ending)).find(Boolean);
      if (file) texture = { ...texture, [map]: await decode(file) };
    }
    return texture;
  }

  const sources = new Map<string, TextureSource>();
  for (const [key, path] of images) {
    if (MAP_ENDING.test(key) && images.has(key.replace(MAP_ENDING, ''))) continue;
    const below = key.replace(/^(?:.*\/)?textures\//, '');
    const name = withFolders || sources.has(stemOf(path)) ? below : stemOf(path);
    const collection = path.split('/').at(-2) ?? 'Images';
    const entry = { name, origin, collection, ...UNKNOWN_SIZE };
    sources.set(name, { entry, read: () => read(key, path) });
  }
  return [...sources.values()];
}
