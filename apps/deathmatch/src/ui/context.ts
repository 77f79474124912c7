import type { ReadonlySignal, Signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { GameConsole } from '../console/index.js';
import type { Game } from '../game-types.js';
import type { GameInput, Settings } from '../settings/index.js';
import type { Cue } from '../sound/types.js';
import type { Strings, Translate } from '../strings/index.js';
import type { Gauges } from './hud/gauges.js';
import type { News } from './hud/news.js';

export type PanelName = 'online' | 'host' | 'settings' | 'help';
export type Typing = 'chat' | 'teamChat' | 'console';

/** What every part of the interface shares. */
export interface Ui {
  readonly game: Game;
  readonly input: GameInput;
  readonly settings: Settings;
  readonly strings: Strings;
  readonly t: Translate;
  readonly console: GameConsole;
  readonly gauges: Gauges;
  readonly news: News;
  /** What is open over the title or the pause menu. */
  readonly panel: Signal<PanelName | undefined>;
  readonly typing: Signal<Typing | undefined>;
  readonly showsScores: Signal<boolean>;
  /** The kind that was used last, for the right prompts. */
  readonly device: ReadonlySignal<'keyboard' | 'gamepad' | 'touch'>;
  readonly isPointerLocked: ReadonlySignal<boolean>;
  /** A binding as the player's keyboard and language have it. */
  readonly nameOf: (binding: string) => string;
  /** Rises whenever a binding changes. */
  readonly bindingChanges: ReadonlySignal<number>;
  readonly cue: (cue: Cue) => void;
}

export const UiContext = /* @__PURE__ */ createContext<Ui | undefined>(undefined);

export const useUi = (): Ui => useContext(UiContext)!;
