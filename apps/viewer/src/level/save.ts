import type { Level } from '@zfx/level';
import { element } from '../shared/dom.js';

/** Milliseconds for the browser to begin the download, of which it tells nothing. */
const LINK_LIFE = 60_000;

/** Downloads a level as a `.zfxlevel` file, named after the file that it came from. */
export async function saveLevel(level: Level, file = 'courtyard'): Promise<void> {
  const { writeCompiledLevel } = await import('@zfx/level/compiled');
  const bytes = writeCompiledLevel(level);
  const link = element('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = `${file.replace(/(?<=.)\.[^.]*$/, '')}.zfxlevel`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE);
}
