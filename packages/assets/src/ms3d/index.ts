import { createFaults } from '../binary.js';
import {
  beginModel,
  createImageTable,
  createNode,
  finishModel,
  stemOf,
  type ClipChannel,
  type ModelClip,
  type ModelData,
  type ReadModelOptions,
  type Warnings,
} from '../model/importing.js';
import { findClipRanges, type ClipRange } from './clip-list.js';
import { cutClips, spanOf } from './clips.js';
import { Cursor } from './cursor.js';
import { parseExtras } from './extras.js';
import { convertMaterial } from './materials.js';
import { buildGroups } from './meshes.js';
import { parseTables, type Ms3dFile } from './parse.js';
import { buildSkeleton } from './skeleton.js';
import { tagsOf } from './tags.js';

export type { ClipRange };

export interface ReadMs3dOptions extends ReadModelOptions {
  /**
   * Cuts the file's one run of frames into clips: ranges, or a text of lines such as `1 14 Walk`.
   * Without it, `NAME.clips` or `NAME.txt` beside the model is read. `[]` keeps the run whole.
   */
  readonly clips?: string | Uint8Array | readonly ClipRange[];
}

/** Reads a binary MilkShape 3D file. */
export async function readMs3d(
  bytes: Uint8Array,
  options: ReadMs3dOptions = {},
): Promise<ModelData> {
  const { file } = options;
  const warnings = beginModel(bytes, options);
  const cursor = new Cursor(bytes, createFaults('ms3d', bytes, file));
  const tables = parseTables(bytes, cursor);
  const { comment, influences, alphaCutoff } = parseExtras(cursor, tables, warnings);

  const images = createImageTable(options, warnings);
  const materials = tables.materials.map((each) => convertMaterial(each, alphaCutoff, images));
  const meshes = buildGroups(tables, influences, file, warnings);
  const { nodes: joints, skin, channels } = buildSkeleton(tables.joints, file, warnings);
  const isSkinned = joints.length > 0;
  const nodes = [
    createNode(tagsOf({ name: stemOf(file ?? ''), comment })),
    ...joints,
    ...meshes.map(({ name }, mesh) =>
      createNode({ name, parent: 0, mesh, ...(isSkinned && { skin: 0 }) }),
    ),
  ];
  const clips = await readClips(tables, channels, options, warnings);
  return finishModel(
    {
      info: { format: 'ms3d', frameRate: tables.frameRate },
      nodes,
      meshes,
      materials,
      skins: isSkinned ? [skin] : [],
      clips,
      images: await images.load(),
      warnings: warnings.list,
    },
    options,
  );
}

async function readClips(
  { frameRate, frameCount }: Ms3dFile,
  channels: readonly ClipChannel[],
  options: ReadMs3dOptions,
  warnings: Warnings,
): Promise<ModelClip[]> {
  if (channels.length === 0) {
    if (options.clips?.length) warnings.add('ms3d/no-keys', 'there are no keys to cut into clips');
    return [];
  }
  const span = spanOf(channels, frameRate, frameCount);
  const listed = await findClipRanges(options.clips, span.last, options, warnings);
  const ranges = listed.length > 0 ? listed : [{ name: 'all', ...span }];
  return cutClips(channels, ranges, frameRate, options.file);
}
