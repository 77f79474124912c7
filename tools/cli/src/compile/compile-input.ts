import { compileLevel, type CompileOptions, type CompileResult } from '@zfx/level-compiler';
import { loadLevelTextures } from '@zfx/level/textures';
import { collectLevelFiles } from '../play/level-files.js';
import type { LevelInput } from '../read-input.js';
import type { Progress } from './progress.js';

/** Compiles a map with the textures that lie near it. The result has the warnings of every step. */
export async function compileInput(
  file: string,
  { document, warnings: earlier }: LevelInput,
  options: Pick<CompileOptions, 'light' | 'visibilityBudget' | 'workers'>,
  progress: Progress | undefined,
): Promise<CompileResult> {
  const warnings = [...earlier];
  const near = await collectLevelFiles(file, document, (warning) => void warnings.push(warning));
  const loaded = await loadLevelTextures(document, near.files, {
    mapPath: near.path,
    onProgress: ({ fraction }) => progress?.show('textures', fraction),
  });
  const result = await compileLevel(document, {
    ...options,
    textures: loaded.textures,
    onProgress: ({ stage, fraction }) => progress?.show(stage, fraction),
  });
  return { ...result, warnings: warnings.concat(loaded.warnings, result.warnings) };
}
