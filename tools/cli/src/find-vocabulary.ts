import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readVocabulary, type Vocabulary } from '@zfx/ai/plans';
import { messageOf, ZfxError } from '@zfx/core';
import { readNamedFile } from './read-file.js';

/** The deathmatch's vocabulary. It is read from the game's own code, so it is never out of date. */
const BOTS = 'coldsnap bot';

const builtIn = (name: string): string => `the built-in "${name}"`;

export interface FoundVocabulary {
  readonly vocabulary: Vocabulary<unknown>;
  /** Where it came from, for the user. */
  readonly source: string;
}

/** Reads a JSON file, or runs a module. Only a module that the user names is ever run. */
export async function loadVocabulary(file: string): Promise<FoundVocabulary> {
  const bytes = await readNamedFile(file);
  const json = /\.[cm]?[jt]s$/i.test(file) ? await exportedBy(file) : bytes;
  return { vocabulary: readVocabulary(json, { file }), source: file };
}

/** Looks in the plan's folder and those above it, and then among the ones that ship with zfx. */
export async function findVocabulary(
  plan: string,
  name: string | undefined,
): Promise<FoundVocabulary | undefined> {
  if (name === undefined) return undefined;
  // A name is made of words, so it cannot lead to another folder.
  const wanted = `${name.replaceAll(' ', '-')}.vocabulary.json`;
  for (let folder = dirname(resolve(plan)); ; folder = dirname(folder)) {
    const file = join(folder, wanted);
    if (existsSync(file)) return loadVocabulary(relative('.', file));
    if (folder === dirname(folder)) break;
  }
  if (name === BOTS) {
    const { botVocabulary } = await import('@zfx/deathmatch-rules/bots');
    return { vocabulary: readVocabulary(JSON.stringify(botVocabulary())), source: builtIn(name) };
  }
  const shipped = fileURLToPath(new URL(`vocabularies/${wanted}`, import.meta.url));
  if (!existsSync(shipped)) return undefined;
  return { ...(await loadVocabulary(shipped)), source: builtIn(name) };
}

async function exportedBy(file: string): Promise<string> {
  const exports = (await import(pathToFileURL(resolve(file)).href).catch((cause: unknown) => {
    const message = `the module could not be run (${messageOf(cause)})`;
    throw new ZfxError('cli/bad-module', message, { file, cause });
  })) as { default?: Partial<Vocabulary<unknown>>; vocabulary?: Partial<Vocabulary<unknown>> };
  const vocabulary = exports.vocabulary ?? exports.default;
  if (typeof vocabulary?.toJSON === 'function') return JSON.stringify(vocabulary);
  const message = 'export a vocabulary as the default, or under the name "vocabulary"';
  throw new ZfxError('cli/bad-module', message, { file });
}
