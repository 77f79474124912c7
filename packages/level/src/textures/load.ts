import type { FileSource, Image } from '@zfx/assets';
import { decodeImage } from '@zfx/assets/image';
import type { Progress, Warning } from '@zfx/core';
import type { LevelDocument } from '../document.js';
import { textureKey } from '../materials.js';
import { causeOf } from './cause.js';
import { decodeEmbeddedTexture } from './embedded.js';
import { indexImages } from './image-index.js';
import { folders } from './paths.js';
import { standInTexture } from './stand-in.js';
import { levelTexture, type LevelTexture } from './texture.js';
import { drawnTextures, otherFrames, type TextureUse } from './uses.js';
import { createWadSearch, namedWads } from './wads.js';

/** Enough to hide a server's latency, without holding many files at once. */
const CONCURRENT_READS = 8;

export interface LoadLevelTexturesOptions {
  /** The map's own path among the files. Default: at their root. */
  readonly mapPath?: string;
  /** Stops it before its next texture, and it rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Called at the start, then after each texture. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** The further images of a texture, and how their files' names may end. */
const TEXTURE_MAPS = [
  ['normalMap', ['_norm']],
  ['glossMap', ['_gloss']],
  ['glowMap', ['_glow', '_luma']],
] as const;

type TextureMaps = Partial<Record<(typeof TEXTURE_MAPS)[number][0], Image>>;

export interface LevelTextures {
  /** Every drawn texture and its other frames, by its name as `LevelSurface.texture` spells it. */
  readonly textures: Map<string, LevelTexture>;
  readonly warnings: Warning[];
}

interface Outcome {
  readonly texture: LevelTexture;
  readonly warning?: Warning;
  /** The WAD that has it, if only a palette is missing. */
  readonly uncolouredWad?: string;
}

/**
 * Finds and decodes the textures that a level draws: those that it holds, then loose images, then
 * WADs. One that is missing or damaged gets a stand-in and a warning. Rejects only if the files
 * cannot be listed, or the signal is aborted.
 */
export async function loadLevelTextures(
  document: LevelDocument,
  files: FileSource,
  options: LoadLevelTexturesOptions = {},
): Promise<LevelTextures> {
  return loadTextures(drawnTextures(document), document, files, options);
}

/** Loads textures by name, and adds their other frames to `uses`. The document names the WADs. */
export async function loadTextures(
  uses: TextureUse[],
  document: LevelDocument,
  files: FileSource,
  { mapPath = '', signal, onProgress }: LoadLevelTexturesOptions,
): Promise<LevelTextures> {
  signal?.throwIfAborted();
  onProgress?.({ fraction: 0 });
  const paths = await files.list();
  const warnings: Warning[] = [];
  const wadNames = namedWads(document);
  const embedded = new Map(document.textures?.map((each) => [textureKey(each.name), each]));
  const findImages = indexImages(paths, mapPath, wadNames);
  const findInWads = createWadSearch(files, paths, mapPath, wadNames, warnings);

  /** Only those beside the image count: another set's would not fit it. */
  async function loadMaps(name: string, imagePath: string): Promise<TextureMaps> {
    const folder = folders(imagePath).join('/');
    const maps: TextureMaps = {};
    for (const [map, endings] of TEXTURE_MAPS) {
      const found = endings.flatMap((ending) => findImages(name + ending));
      const file = found.find(({ path }) => folders(path).join('/') === folder)?.path;
      if (file === undefined) continue;
      try {
        const { width, height, data } = await decodeImage(await files.read(file), { file });
        maps[map] = { width, height, data };
      } catch (error) {
        const message = `${causeOf(error)}; the texture "${name}" is drawn without it`;
        warnings.push({ code: 'level/bad-texture', message, file });
      }
    }
    return maps;
  }

  async function load({ name, kind, line }: TextureUse): Promise<Outcome> {
    signal?.throwIfAborted();
    let damaged: { file: string | undefined; line?: number; cause: string } | undefined;
    const settle = (texture: LevelTexture): Outcome => {
      if (!damaged) return { texture };
      const used = texture.path ?? 'a stand-in';
      const message = `${damaged.cause}; ${used} is used for the texture "${name}"`;
      const { file, line } = damaged;
      return {
        texture,
        warning: { code: 'level/bad-texture', message, file, ...(line && { line }) },
      };
    };
    const own = embedded.get(name);
    try {
      if (own) return { texture: await decodeEmbeddedTexture(own) };
    } catch (error) {
      damaged = { file: document.file, line: own?.line, cause: causeOf(error) };
    }
    for (const { path, fullbright } of findImages(name)) {
      try {
        const image = await decodeImage(await files.read(path), { file: path });
        return settle({
          ...levelTexture(image, path, fullbright),
          ...(await loadMaps(name, path)),
        });
      } catch (error) {
        damaged ??= { file: path, cause: causeOf(error) };
      }
    }
    const found = await findInWads(name);
    if (found?.image) return settle(levelTexture(found.image, found.path));
    const texture = standInTexture(name, kind);
    if (damaged) return settle(texture);
    if (found) return { texture, uncolouredWad: found.path };
    const message = `no image or WAD near the map has the texture "${name}"; a stand-in is used`;
    return {
      texture,
      warning: { code: 'level/missing-texture', message, file: document.file, line },
    };
  }

  const outcomes: Outcome[] = [];
  let next = 0;
  let done = 0;
  async function work(): Promise<void> {
    while (next < uses.length) {
      const index = next++;
      outcomes[index] = await load(uses[index]);
      done++;
      onProgress?.({ fraction: done / uses.length });
    }
  }
  await Promise.all(Array.from({ length: CONCURRENT_READS }, work));

  // Frames that no face names are optional, so no further WAD is opened in search of them.
  const inUse = new Set(outcomes.map(({ texture }) => texture.path));
  for (const frame of otherFrames(uses)) {
    const isAtHand = embedded.has(frame.name) || findImages(frame.name).length > 0;
    if (!isAtHand && !(await findInWads(frame.name, inUse))?.image) continue;
    uses.push(frame);
    outcomes.push(await load(frame));
  }

  signal?.throwIfAborted();
  const uncoloured = outcomes.flatMap(({ uncolouredWad }) => uncolouredWad ?? []);
  if (uncoloured.length > 0) {
    const message =
      `its textures have no colours without the game's palette.lmp, so stand-ins are used ` +
      `(${uncoloured.length} in all); put that file beside the WAD or the map`;
    warnings.push({ code: 'level/missing-palette', message, file: uncoloured[0] });
  }
  return {
    textures: new Map(outcomes.map(({ texture }, i) => [uses[i].name, texture])),
    warnings: warnings.concat(outcomes.flatMap(({ warning }) => warning ?? [])),
  };
}
