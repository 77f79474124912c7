import type { BackendName } from '../game-types.js';
import { ServerThread } from '../offline/server-thread.js';
import { createSettings, type Settings } from '../settings/index.js';
import { createGameSound, type GameSound } from '../sound/index.js';
import { Stage } from './stage.js';

/** What is slow to start, and so is started once. */
export interface Services {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly thread: ServerThread;
  readonly sound: GameSound;
  dispose(): void;
}

export function startServices(container: HTMLElement, backend?: BackendName): Services {
  const settings = createSettings();
  const thread = new ServerThread();
  const stage = new Stage(container, settings, backend);
  const sound = createGameSound();
  const stop = settings.volume.subscribe((master) =>
    sound.setVolumes({ master, effects: 1, music: 1 }),
  );
  return {
    settings,
    stage,
    thread,
    sound,
    dispose() {
      stop();
      for (const part of [sound, stage, thread]) part.dispose();
    },
  };
}
