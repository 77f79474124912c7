// docs/formats/zfxlevel.md specifies the file.
import type { Format } from '@zfx/assets/internal';

export const ZFXLEVEL: Format = {
  name: '.zfxlevel',
  area: 'zfxlevel',
  letters: 'ZFL',
  version: 1,
  reader: '@zfx/level',
};
