import type { Server } from 'node:http';
import type { CompileOptions } from '@zfx/level-compiler';

export interface ZfxOptions {
  /** How finely a map is lit. Default `normal`. */
  readonly light?: CompileOptions['light'];
  /** The module that exports `host`, from the project's root. Default `src/server.ts`, if it is there. */
  readonly server?: string;
}

/** Starts a game's server, which takes WebSockets at a path of an HTTP server. */
export type Host = (http: Server, path: string) => Promise<{ dispose(): void }>;
