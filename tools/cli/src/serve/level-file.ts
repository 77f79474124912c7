import { existsSync, statSync } from 'node:fs';
import { extname, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ZfxError } from '@zfx/core';
import { ARENAS } from '@zfx/deathmatch-content/arenas';

/** A level that the user named. */
export interface LevelFile {
  /** What matches call it. */
  readonly name: string;
  readonly title: string;
  readonly file: string;
  /** The page has these itself. */
  readonly isArena: boolean;
}

export const ARENA_NAMES: readonly string[] = ARENAS.map(({ name }) => name);

/** Takes an arena's name or a path. A file of an arena's name wins over the arena. */
export function findLevel(given: string): LevelFile {
  const isFile = statSync(given, { throwIfNoEntry: false })?.isFile() ?? false;
  if (!isFile && ARENA_NAMES.includes(given)) return arenaFile(given);
  if (extname(given) === '' && !existsSync(given)) {
    const message = `there is no such file or arena; the arenas are ${ARENA_NAMES.join(', ')}`;
    throw new ZfxError('cli/no-such-level', message, { file: given });
  }
  const { name } = parse(given);
  return { name, title: name, file: given, isArena: false };
}

export function arenaFile(name: string): LevelFile {
  const url = import.meta.resolve(`@zfx/deathmatch-content/arenas/${name}.zfxlevel`);
  const title = ARENAS.find((arena) => arena.name === name)?.title ?? name;
  return { name, title, file: fileURLToPath(url), isArena: true };
}

export function notALevel(file: string): ZfxError {
  const message = 'this is a model; name a .map, .zfxmap, .zfxlevel or .bsp file';
  return new ZfxError('cli/unsupported', message, { file });
}
