import { decodeMipTexture } from '@zfx/assets/wad';
import { frameNames } from '../../animation.js';
import type { LevelDocument } from '../../document.js';
import type { Level, LevelMaterial } from '../../level.js';
import { materialOfName, textureKey, type SurfaceKind } from '../../materials.js';
import { causeOf } from '../../textures/cause.js';
import type { TextureUse } from '../../textures/uses.js';
import { levelTexture, type LevelTexture } from '../../textures/texture.js';
import type { Lump } from '../file.js';
import type { Neighbours } from '../neighbours.js';

const HEADER_BYTES = 40;
/** Texels each way that are assumed of a texture which the compiler did not find. */
const UNKNOWN_SIZE = 64;
/** The palette's last colours ignore light. */
const FIRST_FULLBRIGHT = 224;
const TRANSPARENT = 255;

/** A texture that the file names. */
export interface Embedded {
  readonly name: string;
  /** Undefined for what is not drawn. */
  readonly kind: SurfaceKind | undefined;
  readonly width: number;
  readonly height: number;
  /** Where it and its pixels start within the lump, if it has any. */
  readonly stored?: { readonly start: number; readonly pixels: number };
}

export const UNNAMED: Embedded = {
  name: 'notexture',
  kind: 'solid',
  width: UNKNOWN_SIZE,
  height: UNKNOWN_SIZE,
};

export function listTextures(lump: Lump): Embedded[] {
  if (lump.count === 0) return [];
  lump.check(0, 4, lump.start);
  const count = lump.uint(0);
  lump.check(4, count * 4, lump.start);
  return Array.from({ length: count }, (_, i) => {
    const start = lump.int(4 + i * 4);
    if (start === -1) return UNNAMED;
    lump.check(start, HEADER_BYTES, lump.at(4 + i * 4));
    const name = textureKey(lump.file.text(lump.at(start), 16)) || UNNAMED.name;
    const [width, height, pixels] = [16, 20, 24].map((field) => lump.uint(start, field));
    return {
      name,
      kind: materialOfName(name).kind,
      width: width || UNKNOWN_SIZE,
      height: height || UNKNOWN_SIZE,
      stored: pixels > 0 ? { start, pixels: start + pixels } : undefined,
    };
  });
}

/** Colours the drawn textures and their other frames. Those with no pixels are found by name. */
export async function loadMaterials(
  lump: Lump,
  all: readonly Embedded[],
  drawn: readonly TextureUse[],
  document: LevelDocument,
  neighbours: Neighbours,
): Promise<Pick<Level, 'textures' | 'materials'>> {
  const byName = new Map(all.toReversed().map((texture) => [texture.name, texture]));
  const materials = drawn.map((use) => animate(use, (name) => byName.has(name)));
  const needed = new Map<string, TextureUse>();
  for (const { frames, switchedFrames = [], kind } of materials) {
    for (const name of [...frames, ...switchedFrames]) needed.set(name, { name, kind });
  }

  const { file } = lump;
  const isStored = ({ name }: TextureUse): boolean => byName.get(name)?.stored !== undefined;
  const stored = [...needed.values()].filter(isStored);
  const absent = [...needed.values()].filter((use) => !isStored(use));
  const palette = stored.length > 0 ? await neighbours.palette() : undefined;
  const textures = await neighbours.textures(palette ? [] : [...stored], document, false);
  let uncoloured = 0;
  for (const use of stored) {
    if (!palette) {
      if (textures.get(use.name)?.path !== undefined) continue;
      uncoloured++;
      // The plain stand-ins for sky and liquids have a fitting colour.
      if (use.kind !== 'solid' && use.kind !== 'cutout') continue;
    }
    const texture = colour(lump, byName.get(use.name) ?? UNNAMED, palette);
    if (texture) textures.set(use.name, texture);
    else absent.push(use);
  }
  if (uncoloured > 0) {
    const message =
      `its textures have no colours without the game's palette.lmp, so stand-ins are used ` +
      `(${uncoloured} in all); put that file beside the level`;
    file.warnings.push({ code: 'level/missing-palette', message, file: file.name });
  }
  if (absent.length > 0) {
    for (const [name, texture] of await neighbours.textures(absent, document)) {
      if (!textures.has(name) || !palette) textures.set(name, texture);
    }
  }
  return { textures, materials };
}

function animate({ name, kind }: TextureUse, exists: (name: string) => boolean): LevelMaterial {
  const [own = [], other = []] = frameNames(name)?.map((names) => names.filter(exists)) ?? [];
  const material: LevelMaterial = { frames: own.length > 0 ? own : [name], kind };
  if (other.length > 0) material.switchedFrames = other;
  return material;
}

function colour(
  lump: Lump,
  { name, width, height, stored = { start: 0, pixels: 0 } }: Embedded,
  palette: Uint8Array | undefined,
): LevelTexture | undefined {
  const { file, bytes } = lump;
  const indices = bytes.subarray(stored.pixels, stored.pixels + width * height);
  file.spend(indices.length * 8, lump.at(stored.start));
  try {
    const image = decodeMipTexture(bytes.subarray(stored.start), palette ?? greyPalette());
    const last = name.startsWith('{') ? TRANSPARENT - 1 : TRANSPARENT;
    const glows = indices.some((index) => index >= FIRST_FULLBRIGHT && index <= last);
    return levelTexture(image, palette && (file.name ?? ''), glows);
  } catch (error) {
    const message = `the texture "${name}" is left out: ${causeOf(error)}`;
    file.warn('bad-texture', message, lump.at(stored.start));
    return undefined;
  }
}

/** Keeps a texture's pattern: the game's palette is ramps of 16 shades, of which six run backward. */
function greyPalette(): Uint8Array {
  return Uint8Array.from({ length: 256 * 3 }, (_, i) => {
    const index = Math.floor(i / 3);
    const shade = index >= 128 && index < FIRST_FULLBRIGHT ? 15 - (index % 16) : index % 16;
    return index >= FIRST_FULLBRIGHT ? 200 : 24 + shade * 10;
  });
}
