import type { Level, LevelDocument, LevelTexture } from '@zfx/level';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import type { BackendName } from './game-types.js';
import { Embedded } from './game/embedded.js';

/** Where a player stands, in engine space: the feet, in metres with Y up, and radians. */
export interface Place {
  readonly position: ReadonlyVec3;
  readonly yaw: number;
  readonly pitch?: number;
}

export interface EmbedOptions {
  /** The game fills it while it plays, and is hidden otherwise. Give it a size and a `position`. */
  readonly container: HTMLElement;
  readonly backend?: BackendName | undefined;
  /** The game has stopped: the player left, as by Escape, or `error` ended it. `place` was its last. */
  readonly onExit?: ((place: Place | undefined, error?: Error) => void) | undefined;
}

export interface PlayOptions {
  /** It is copied to a worker, and not changed. */
  readonly level: Level | LevelDocument;
  /** For a document. A compiled level holds its own. */
  readonly textures?: ReadonlyMap<string, LevelTexture> | undefined;
  /** Default: a spawn point. With it, the level needs none. */
  readonly start?: Place | undefined;
  /** How many. They stand still until their navigation is built. Default 0. */
  readonly bots?: number | undefined;
}

export interface EmbeddedGame {
  readonly isPlaying: boolean;
  /**
   * Shows the game, and resolves at its first frame. Call it from a click or a key, so that the
   * pointer can be taken. Rejects with a `ZfxError`, stopped. A `stop` meanwhile resolves it.
   */
  play(options: PlayOptions): Promise<void>;
  /** While idle, readies the shaders and the server for a `play` of this level or of one like it. */
  prepare(level: Level | LevelDocument): Promise<void>;
  /** Draws this in place of the level that is played: the same one, as when it has been lit. */
  setLevel(level: Level): Promise<void>;
  /** Where the player stands now, if it plays. */
  place(): Place | undefined;
  /** Hides it and idles, without calling `onExit`. */
  stop(): void;
  dispose(): void;
}

/**
 * Prepares a hidden, idle game: device, worker, models and shaders. While idle it hears no keys and
 * runs no frames. Rejects with a `ZfxError` if there is no GPU.
 */
export async function createGame(options: EmbedOptions): Promise<EmbeddedGame> {
  const game = new Embedded(options);
  try {
    await game.prepare({ entities: [] });
    return game;
  } catch (error) {
    game.dispose();
    throw error;
  }
}
