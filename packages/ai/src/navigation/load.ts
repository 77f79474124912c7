import { formatProblem, ZfxError, type Warning } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import type { TriangleSoup } from '@zfx/scene-management';
import { fingerprintOf } from './fingerprint.js';
import { checkVersion, readNavMesh, VERSION, writeNavMesh } from './format.js';
import { settingsOf, type NavMeshOptions } from './options.js';
import { createNavigation } from './query/navigation.js';
import type { Navigation, NavMesh } from './types.js';

const CHUNK = 'navigation';

export interface StoredNavMeshOptions extends NavMeshOptions {
  /** The level's chunk. Keep a mesh for each body size under its own name. Default `navigation`. */
  readonly chunk?: string | undefined;
}

export interface LoadNavigationOptions extends StoredNavMeshOptions {
  /** Told why a stored mesh could not be used. */
  readonly onWarning?: ((warning: Warning) => void) | undefined;
}

/** Finds where a body can go in a level or on any triangles. Only this loads Recast. */
export async function buildNavMesh(
  source: Level | LevelDocument | TriangleSoup,
  options: NavMeshOptions = {},
): Promise<NavMesh> {
  const settings = settingsOf(options);
  const { survey } = await import('./build/survey.js');
  return survey(source, settings);
}

/** Puts a mesh in the level that it was built from, to be saved with it. */
export function storeNavMesh(level: Level, mesh: NavMesh, chunk: string = CHUNK): void {
  level.chunks.set(chunk, { version: VERSION, bytes: writeNavMesh(mesh) });
}

/**
 * The mesh that a level holds, or undefined if it has none. Throws `ai/stale-mesh` if that was built
 * for something else, and `ai/damaged-mesh` or `ai/unsupported-version` if it cannot be read.
 */
export function readStoredNavMesh(
  level: Level,
  options: StoredNavMeshOptions = {},
): NavMesh | undefined {
  const settings = settingsOf(options);
  const { file } = level;
  const chunk = level.chunks.get(options.chunk ?? CHUNK);
  if (!chunk) return undefined;
  checkVersion(chunk.version, file);
  const mesh = readNavMesh(chunk.bytes, { file });
  if (mesh.fingerprint === fingerprintOf(level, settings)) return mesh;
  const message =
    'the navigation mesh was built for other brushes or entities, another body or another mode';
  throw new ZfxError('ai/stale-mesh', message, { file });
}

/** Why a stored mesh may be passed over. */
const UNUSABLE = ['ai/stale-mesh', 'ai/damaged-mesh', 'ai/unsupported-version'];

/** Uses the mesh that a level holds if that fits, and builds one otherwise. */
export async function loadNavigation(
  level: Level | LevelDocument,
  options: LoadNavigationOptions = {},
): Promise<Navigation> {
  let mesh: NavMesh | undefined;
  try {
    if ('chunks' in level) mesh = readStoredNavMesh(level, options);
  } catch (error) {
    if (!(error instanceof ZfxError && UNUSABLE.includes(error.code))) throw error;
    const place = formatProblem({ file: level.file, message: '' });
    const message = `${error.message.slice(place.length)}; a new one is built`;
    options.onWarning?.({ code: error.code, message, file: level.file });
  }
  return createNavigation(mesh ?? (await buildNavMesh(level, options)));
}
