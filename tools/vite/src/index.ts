import type { Plugin } from 'vite';
import { levelsPlugin } from './levels-plugin.js';
import type { ZfxOptions } from './options.js';
import { serverPlugin } from './server-plugin.js';

export type { Host, ZfxOptions } from './options.js';

/** Compiles the levels that a game imports, and runs its server beside its pages. */
export function zfx(options: ZfxOptions = {}): Plugin[] {
  const { server } = options;
  return [levelsPlugin(options), ...(server === false ? [] : [serverPlugin(server)])];
}
