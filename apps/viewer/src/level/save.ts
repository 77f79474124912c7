import { saveAsDownload } from '@zfx/assets';
import type { Level } from '@zfx/level';

/** Downloads a level as a `.zfxlevel` file, named after the file that it came from. */
export async function saveLevel(level: Level, file = 'courtyard'): Promise<void> {
  const { writeCompiledLevel } = await import('@zfx/level/compiled');
  saveAsDownload(`${file.replace(/(?<=.)\.[^.]*$/, '')}.zfxlevel`, writeCompiledLevel(level));
}
