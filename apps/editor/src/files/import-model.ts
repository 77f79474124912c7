import type { FileSource, Image } from '@zfx/assets';
import { decodeImage } from '@zfx/assets/image';
import { describeModel, forEachPosedPart, readModel } from '@zfx/assets/model';
import type { MeshPart, ModelData, ModelMap, ModelMaterial } from '@zfx/assets/model';
import { ZfxError, type Warning } from '@zfx/core';
import type { LevelTexture } from '@zfx/level';
import { createMaterialLookup } from '@zfx/level/geometry';
import type { ImportedModel } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import { textureOf, warningOf } from '../textures/scan.js';
import type { TextureSource } from '../textures/types.js';
import { baseName, withoutExtension } from './sort-files.js';

/** Each becomes a polygon that can be edited, lit and walked on. */
const MAX_TRIANGLES = 100_000;
/** Metres. A model whose longest side is outside these was made in other units. */
const [SMALLEST, LARGEST] = [0.05, 30];
const FITTED_SIZE = 2;
/** Of a material that is only a colour. */
const PLAIN_SIDE = 8;
const PLAIN_GREY = [0.6, 0.6, 0.6];
/** Near enough to sRGB for tinting. */
const GAMMA = 2.2;

export interface ReadModel {
  readonly model: ImportedModel;
  /** Under names that the library does not have. */
  readonly sources: TextureSource[];
  readonly warnings: Warning[];
}

/** Reads a model of any format in its rest pose, with a texture for each material. */
export async function importModel(
  files: FileSource,
  file: string,
  library: Pick<TextureLibrary, 'source'>,
): Promise<ReadModel> {
  const data = await readModel(await files.read(file), { file, files });
  const { sceneTriangles, bounds } = describeModel(data);
  if (!bounds || sceneTriangles === 0)
    throw new ZfxError('editor/empty-model', 'it has no triangles', { file });
  if (sceneTriangles > MAX_TRIANGLES) {
    const [count, limit] = [sceneTriangles, MAX_TRIANGLES].map((each) => each.toLocaleString('en'));
    throw new ZfxError(
      'editor/large-model',
      `it has ${count} triangles, and the limit is ${limit}`,
      { file },
    );
  }
  const warnings = [...data.warnings];
  const size = Math.max(...bounds.max.map((value, i) => value - bounds.min[i]));
  const scale = size > 0 && (size < SMALLEST || size > LARGEST) ? FITTED_SIZE / size : 1;
  if (scale !== 1) {
    const message = `it was ${Number(size.toPrecision(3))} m across, and is scaled to ${FITTED_SIZE} m`;
    warnings.push({ code: 'editor/model-scaled', message, file });
  }

  const posed: [MeshPart, Float64Array, isMirrored: boolean][] = [];
  forEachPosedPart(data, (...each) => each[0].topology === 'triangles' && posed.push(each));
  const name = withoutExtension(baseName(file));
  const sources: TextureSource[] = [];
  const names = new Map<number | undefined, string>();
  const parts: ImportedModel['parts'][number][] = [];
  for (const [part, positions, isMirrored] of posed) {
    const material = part.material === undefined ? undefined : data.materials[part.material];
    if (!names.has(part.material)) {
      const texture = await paint(data, material, warnings);
      const taken = (each: string): TextureSource | undefined =>
        sources.find(({ entry }) => entry.name === each) ?? library.source(each);
      const free = nameTexture(`${name}_${material?.name ?? ''}`, texture, taken);
      const { width, height } = texture;
      const entry = { name: free, origin: 'level', collection: 'Models', width, height } as const;
      if (!taken(free)) sources.push({ entry, texture });
      names.set(part.material, free);
    }
    parts.push({
      texture: names.get(part.material)!,
      positions: positions.map((value) => value * scale),
      uvs: uvsOf(part, material?.maps.color),
      indices: isMirrored ? part.indices.toReversed() : part.indices,
    });
  }
  return { model: { name, parts }, sources, warnings };
}

/** A name that the compiler takes for a wall, and under which no other image is known. */
function nameTexture(
  wish: string,
  texture: LevelTexture,
  taken: (name: string) => TextureSource | undefined,
): string {
  const plain = wish
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/_$/, '');
  const isWall = plain !== '' && createMaterialLookup()({ texture: plain }).kind === 'solid';
  const stem = texture.cutout ? `{${plain}` : isWall ? plain : `model_${plain}`;
  const isSame = ({ width, data }: Image): boolean =>
    width === texture.width &&
    data.length === texture.data.length &&
    data.every((byte, i) => byte === texture.data[i]);
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}_${count}`;
    const other = taken(name);
    if (!other || (other.texture && isSame(other.texture))) return name;
  }
}

async function paint(
  data: ModelData,
  material: ModelMaterial | undefined,
  warnings: Warning[],
): Promise<LevelTexture> {
  const decode = async (map: ModelMap | undefined): Promise<Image | undefined> => {
    const { name: file, bytes } = (map && data.images[map.image]) ?? {};
    try {
      return bytes && (await decodeImage(bytes, { file }));
    } catch (error) {
      return void warnings.push(warningOf(error));
    }
  };
  const white = {
    width: PLAIN_SIDE,
    height: PLAIN_SIDE,
    data: new Uint8Array(PLAIN_SIDE ** 2 * 4).fill(255),
  };
  const isCut = material !== undefined && material.alphaMode !== 'opaque';
  const color = tint(
    (await decode(material?.maps.color)) ?? white,
    material?.color ?? PLAIN_GREY,
    isCut,
  );
  const normalMap = await decode(material?.maps.normal);
  const { emissive = [] } = material ?? {};
  const glow = emissive.some((value) => value > 0) && (await decode(material?.maps.emissive));
  return {
    ...textureOf(color, data.info.name),
    ...(normalMap && { normalMap }),
    ...(glow && { glowMap: tint(glow, emissive, false) }),
  };
}

function tint(
  { width, height, data }: Image,
  linear: readonly number[],
  keepsAlpha: boolean,
): Image {
  const factors = [0, 1, 2].map((i) => Math.min(1, linear[i]) ** (1 / GAMMA));
  const tinted = data.map((byte, i) =>
    i % 4 < 3 ? Math.round(byte * factors[i % 4]) : keepsAlpha ? byte : 255,
  );
  return { width, height, data: tinted };
}

function uvsOf(part: MeshPart, map: ModelMap | undefined): Float32Array | undefined {
  const uvs = map?.uvSet === 1 ? part.uvs2 : part.uvs;
  const { scale = [1, 1], rotation = 0, offset = [0, 0] } = map ?? {};
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return uvs?.map((_, i) => {
    const [u, v] = [uvs[i & ~1] * scale[0], uvs[i | 1] * scale[1]];
    return i % 2 === 0 ? cos * u + sin * v + offset[0] : cos * v - sin * u + offset[1];
  });
}
