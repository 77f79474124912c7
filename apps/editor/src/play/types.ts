import type { ReadonlySignal, Signal } from '@preact/signals';
import type { MapPoint } from '@zfx/level';

/** Where the 3D view's camera is. */
export interface Viewpoint {
  /** The eye, in map space. */
  readonly position: Readonly<MapPoint>;
  /** Where it looks, in map space, of any length. */
  readonly forward: Readonly<MapPoint>;
}

/** The real game, in the open level. The editor's cameras and document are never touched. */
export interface Play {
  /** Unless it is `editing`, show the container, rest the views and leave the keys to the game. */
  readonly state: ReadonlySignal<'editing' | 'starting' | 'playing'>;
  /** Whether the game has been loaded, which happens by itself when edits pause. */
  readonly isPrepared: ReadonlySignal<boolean>;
  readonly bots: Signal<number>;
  /**
   * Starts on the floor under the camera; if that is outside the level, or with `spawn`, at a spawn
   * point or in a room. Never rejects: a failure goes to `notify`.
   */
  start(from?: 'camera' | 'spawn'): Promise<void>;
  stop(): void;
  /** The player's, while playing. */
  viewpoint(): Viewpoint | undefined;
  dispose(): void;
}
