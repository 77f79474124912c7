import { ZfxError, type Warning } from '@zfx/core';
import type { ReadBspOptions } from '../bsp/options.js';
import type { LevelDocument } from '../document.js';
import type { Level } from '../level.js';
import { detectLevelFormat } from './detect.js';

/** Only a `.bsp` file reads other files. */
export type ReadLevelOptions = ReadBspOptions;

/** A source to compile or edit, or a level that is ready to play. */
export type LevelFile = { readonly warnings: Warning[] } & (
  | {
      readonly format: 'map' | 'zfxmap';
      readonly document: LevelDocument;
      readonly level?: undefined;
    }
  | { readonly format: 'zfxlevel' | 'bsp'; readonly level: Level; readonly document?: undefined }
);

/**
 * Reads a level file of any format, which its content decides. Only that format's reader is loaded.
 * @throws ZfxError `level/unknown-format`, or what that reader throws.
 */
export async function readLevel(
  bytes: Uint8Array,
  options: ReadLevelOptions = {},
): Promise<LevelFile> {
  const { file } = options;
  const format = detectLevelFormat(bytes, file);
  switch (format) {
    case 'map':
      return { format, ...(await import('../map/parse.js')).readMap(bytes, { file }) };
    case 'zfxmap':
      return {
        format,
        ...(await import('../zfxmap/parse.js')).readLevelDocument(bytes, { file }),
      };
    case 'zfxlevel': {
      const { readCompiledLevel } = await import('../compiled/read.js');
      return { format, level: readCompiledLevel(bytes, { file }), warnings: [] };
    }
    case 'bsp':
      return { format, ...(await (await import('../bsp/read-bsp.js')).readBsp(bytes, options)) };
    case undefined: {
      const cause = bytes.length === 0 ? 'the file is empty' : 'this is not a level';
      const message = `${cause}; .map, .zfxmap, .zfxlevel and .bsp files can be read`;
      throw new ZfxError('level/unknown-format', message, { file });
    }
  }
}
