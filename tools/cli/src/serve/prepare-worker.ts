// The thread that `prepareLevel` starts.
import { parentPort, workerData } from 'node:worker_threads';
import { readStoredNavMesh } from '@zfx/ai/navigation';
import { messageOf, ZfxError, type Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import { writeCompiledLevel } from '@zfx/level/compiled';
import { compileInput } from '../compile/compile-input.js';
import { addNavigation } from '../compile/navigation.js';
import type { Progress } from '../compile/progress.js';
import { readNamedFile } from '../read-file.js';
import { readInput } from '../read-input.js';
import { notALevel } from './level-file.js';
import type { PrepareMessage } from './prepare-level.js';

const post = (message: PrepareMessage): void => parentPort?.postMessage(message);
const progress: Progress = { show: (stage, fraction) => post({ stage, fraction }), clear() {} };

function hasNavigation(level: Level): boolean {
  try {
    return readStoredNavMesh(level) !== undefined;
  } catch {
    // A damaged or outdated mesh is built anew.
    return false;
  }
}

async function prepare(file: string): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const input = await readInput(file);
  if (input.kind === 'model') throw notALevel(file);
  const { level, warnings } =
    input.kind === 'level' ? await compileInput(file, input, { light: 'draft' }, progress) : input;
  const all = [...warnings];
  if (!hasNavigation(level)) await addNavigation(level, all, progress);
  else if (input.format === 'zfxlevel') return { bytes: await readNamedFile(file), warnings: all };
  return { bytes: writeCompiledLevel(level), warnings: all };
}

try {
  post(await prepare(workerData as string));
} catch (error) {
  post({ code: error instanceof ZfxError ? error.code : 'cli/failed', message: messageOf(error) });
}
