import type { FileSource } from '@zfx/assets';
import type { Warning } from '@zfx/core';
import { collisionMesh, entityValue, levelLights, meshLevel, spawnPoints } from '@zfx/level';
import type { CollisionMesh, EnginePoint, Level, LevelBounds } from '@zfx/level';
import type { LevelDocument, LevelTexture, SpawnPoint } from '@zfx/level';
import type { ViewedLevel } from '@zfx/level-view';
import { readLevel } from '@zfx/level/read';
import { loadLevelTextures } from '@zfx/level/textures';
import { baseName } from '../files/paths.js';
import type { Report } from '../mode.js';

/** A level as its maker wrote it, ready to be walked without a compile. */
export interface SourceLevel extends ViewedLevel {
  readonly document: LevelDocument;
  readonly textures: Level['textures'];
  readonly collision: CollisionMesh;
}

/** One of the forms in which a level can be shown. */
export type Edition = SourceLevel | Level;

export const isSource = (edition: Edition): edition is SourceLevel => 'document' in edition;

/** All that the viewer keeps of a level's file. None of it belongs to a GPU. */
export interface OpenedLevel {
  readonly title: string;
  /** Without its folder. The built-in level has none. */
  readonly file: string | undefined;
  readonly content: Edition;
  readonly bounds: LevelBounds;
  readonly spawns: readonly SpawnPoint[];
  /** A place in the open, for a level with no spawn point. */
  readonly firstLight: EnginePoint | undefined;
  readonly warnings: readonly Warning[];
}

export async function loadLevel(
  files: FileSource,
  path: string,
  report: Report,
): Promise<OpenedLevel> {
  await report(`Reading ${baseName(path)}`);
  const { document, level, warnings } = await readLevel(await files.read(path), {
    file: path,
    files,
  });
  if (level) return describe(level, path, warnings);
  const found = await loadLevelTextures(document, files, {
    mapPath: path,
    // If the work is given up, the next step's report says so.
    onProgress: ({ fraction }) => void report('Loading textures', fraction).catch(() => {}),
  });
  await report('Building the level');
  return buildLevel(document, found.textures, [...warnings, ...found.warnings]);
}

export function buildLevel(
  document: LevelDocument,
  textures: Level['textures'],
  warnings: readonly Warning[],
): OpenedLevel {
  const textureSize = (name: string): LevelTexture | undefined => textures.get(name);
  const mesh = meshLevel(document, { textureSize, splitEntities: true });
  const collision = collisionMesh(document);
  const source = { document, textures, mesh, collision };
  return describe(source, document.file, [...warnings, ...mesh.warnings]);
}

function describe(
  content: Edition,
  path: string | undefined,
  earlierWarnings: readonly Warning[],
): OpenedLevel {
  const data = isSource(content) ? content.document : content;
  const drawn = isSource(content) ? content.mesh.surfaces : content.indices;
  const spawns = spawnPoints(data);
  const warnings = [...earlierWarnings];
  if (drawn.length === 0) {
    const message = 'no brush or patch is drawn';
    warnings.push({ code: 'viewer/nothing-to-draw', message, file: path });
  } else if (spawns.length === 0) {
    const message = 'the map has no info_player_start, so you start in flight';
    warnings.push({ code: 'viewer/no-spawn-point', message, file: path });
  }
  const file = path && baseName(path);
  return {
    title: [nameOf(data.entities), file].filter(Boolean).join(' · '),
    file,
    content,
    bounds: isSource(content) ? content.mesh.bounds : content.models[0].bounds,
    spawns,
    firstLight: levelLights(data)[0]?.position,
    warnings,
  };
}

/** Makers break a long name with a backslash and an `n`. */
function nameOf(entities: readonly Parameters<typeof entityValue>[0][]): string | undefined {
  const world = entities.find((entity) => entityValue(entity, 'classname') === 'worldspawn');
  return world && entityValue(world, 'message')?.replaceAll('\\n', ' ').trim();
}
