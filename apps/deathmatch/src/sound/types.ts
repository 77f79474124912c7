import type { MatchEvent, MatchView } from '@zfx/deathmatch-rules';

/** The interface's own sounds. */
export type Cue = 'hover' | 'accept' | 'back' | 'refuse' | 'chat';

/** Each from 0 to 1. Menus and signals go with `effects`. */
export interface Volumes {
  readonly master: number;
  readonly effects: number;
  readonly music: number;
}

/** One for the page. It is silent until the first gesture, and makes its sounds in a worker. */
export interface GameSound {
  setVolumes(volumes: Volumes): void;
  play(cue: Cue): void;
  /** Whether the menu's theme plays. At first it does not. */
  setTheme(isOn: boolean): void;
  /** Call it each frame after `client.update`, and with no view once a level is over. */
  update(view: MatchView | undefined): void;
  /** Give it each of the client's events. */
  onEvent(event: Readonly<MatchEvent>, view: MatchView): void;
  dispose(): void;
}
