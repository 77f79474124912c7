/// <reference types="node" />
import { readFileSync, statSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@zfx/core';
import { MAX_PLAN_BYTES } from '../plans/text/lines.js';

/** A file's bytes, or why there are none. */
export type Sight = Buffer | string;

const MISSING = 'there is no such file';

/** A `readLibrary` that looks in the folder of the plan at `path`. */
export function librariesBeside(path: string | URL): (fileName: string) => Uint8Array | undefined {
  const plan = typeof path === 'string' ? path : fileURLToPath(path);
  return (fileName) => asLibrary(lookNow(beside(plan, fileName)));
}

export function beside(plan: string, fileName: string): string {
  return join(dirname(plan), fileName);
}

export function asLibrary(sight: Sight): Buffer | undefined {
  if (typeof sight !== 'string') return sight;
  if (sight !== MISSING) throw new Error(sight);
  return undefined;
}

export async function look(file: string): Promise<Sight> {
  try {
    return unfit(await stat(file)) ?? (await readFile(file));
  } catch (error) {
    return reasonFor(error);
  }
}

/** For the compiler, which cannot wait. */
export function lookNow(file: string): Sight {
  try {
    return unfit(statSync(file)) ?? readFileSync(file);
  } catch (error) {
    return reasonFor(error);
  }
}

export function isSame(a: Sight, b: Sight | undefined): boolean {
  return typeof a === 'object' && typeof b === 'object' ? a.equals(b) : a === b;
}

function unfit(kind: Stats): string | undefined {
  if (!kind.isFile()) return 'this is not a regular file';
  return kind.size > MAX_PLAN_BYTES ? 'a plan can be at most 256 kB' : undefined;
}

function reasonFor(error: unknown): string {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  return isMissing ? MISSING : `it could not be read (${messageOf(error)})`;
}
