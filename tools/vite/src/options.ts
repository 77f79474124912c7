import type { Server } from 'node:http';
import type { CompileOptions } from '@zfx/level-compiler';

export interface ZfxOptions {
  /** How finely a map is lit, or `false` for not at all. Default `normal`. */
  readonly light?: CompileOptions['light'];
  /**
   * The module that exports `host`, from the project's root, or `false` for none. Default
   * `src/server.ts`, if it is there.
   */
  readonly server?: string | false;
}

/**
 * Starts a game's server, which takes WebSockets at a path of an HTTP server. If `dispose` gives a
 * promise, as when it saves the game, a restart waits for that, as does the built server's exit.
 */
export type Host = (
  http: Server,
  path: string,
) => { dispose(): unknown } | Promise<{ dispose(): unknown }>;
