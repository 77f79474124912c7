import type { Warning } from '@zfx/core';
import { createMatchClient } from '@zfx/deathmatch-rules';
import type { MatchClient, MatchClientOptions } from '@zfx/deathmatch-rules';
import type { Level, LevelDocument } from '@zfx/level';
import { OFFLINE_MATCH, type Opening } from '../offline/messages.js';
import type { OfflineMatch } from '../offline/offline-match.js';
import type { ServerThread } from '../offline/server-thread.js';
import type { Picture, PlayedLevel } from './picture.js';
import type { Stage } from './stage.js';

/** Milliseconds without a frame, as in a hidden tab, after which sparks would all come at once. */
const UNSEEN = 500;

export interface SessionListener {
  readonly load: (name: string) => Promise<PlayedLevel>;
  readonly onPrepare?: (name: string) => void;
  readonly onWarning?: (warning: Warning) => void;
  /** It cannot go on. Dispose of it. */
  readonly onError: (error: unknown) => void;
}

export type Joining = Omit<MatchClientOptions, 'loadLevel'>;

/** One stay in a match, on any server: its client, and the picture of each level in turn. */
export class Session {
  client: MatchClient | undefined;
  picture: Picture | undefined;
  isDisposed = false;
  readonly #stage: Stage;
  readonly #listener: SessionListener;
  #offline: OfflineMatch | undefined;
  /** Counts the pictures that were asked for: only the last is wanted. */
  #serial = 0;
  #drawnAt = 0;
  #firstFrame: 'due' | 'drawn' | 'shown' = 'due';

  constructor(stage: Stage, listener: SessionListener) {
    this.#stage = stage;
    this.#listener = listener;
  }

  /** Whether time stands still for it. */
  get isPaused(): boolean {
    return this.#offline?.timeline.paused ?? false;
  }

  /** Starts a server of its own, while the picture is prepared. Undefined if it was disposed of. */
  async open(
    thread: ServerThread,
    opening: Omit<Opening, 'level'>,
    joining: Pick<Joining, 'name' | 'spectate'>,
  ): Promise<MatchClient | undefined> {
    const { load, onWarning = () => {}, onError } = this.#listener;
    const [name] = opening.request.levels;
    const played = await load(name);
    if (this.isDisposed) return undefined;
    const offline = (this.#offline = thread.open(
      { ...opening, level: played.level },
      { load: async (next) => (await load(next)).level, onWarning, onError },
    ));
    this.#listener.onPrepare?.(name);
    await Promise.all([offline.opened, this.show(played)]);
    if (this.isDisposed) return undefined;
    const { transport, timeline } = offline;
    return this.join({ ...joining, transport, timeline, match: OFFLINE_MATCH }, played.level);
  }

  /** @param shown The first level, if its picture is there already. */
  join(joining: Joining, shown?: Level | LevelDocument): MatchClient {
    const loadLevel = (name: string): ReturnType<MatchClientOptions['loadLevel']> => {
      const level = shown ?? this.#enter(name);
      shown = undefined;
      return level;
    };
    const client = (this.client = createMatchClient({ ...joining, loadLevel }));
    client.on('view', () => (this.#drawnAt = performance.now()));
    client.on('event', (event) => {
      if (client.view && performance.now() - this.#drawnAt < UNSEEN)
        this.picture?.effects.onEvent(event, client.view);
    });
    return client;
  }

  /** Draws this level from now on. */
  async show(played: PlayedLevel, serial = ++this.#serial): Promise<void> {
    if (serial !== this.#serial) return;
    const picture = await this.#stage.prepare(played);
    if (serial === this.#serial) this.#stage.keep((this.picture = picture));
    else picture.dispose();
  }

  /** Only a server of its own stops, and only once there is something to look at. */
  setPaused(paused: boolean): void {
    this.#offline?.setPaused(paused && this.client?.state === 'playing');
  }

  /** @returns Whether it drew a moving picture. A still one is drawn only when it has to be. */
  draw(seconds: number): boolean {
    const { picture, isPaused } = this;
    const view = this.client?.view;
    this.#drawnAt = performance.now();
    // The browser asks for another frame once it has taken the first.
    if (this.#firstFrame === 'drawn') {
      this.#firstFrame = 'shown';
      this.#offline?.tellShown();
    }
    if (!view || !picture || (isPaused && !this.#stage.isStale)) return false;
    this.#stage.draw(picture, view, isPaused ? 0 : seconds, isPaused);
    if (this.#firstFrame === 'due') this.#firstFrame = 'drawn';
    return !isPaused;
  }

  dispose(): void {
    this.isDisposed = true;
    this.#serial++;
    this.client?.dispose();
    this.#offline?.dispose();
    this.client = this.picture = this.#offline = undefined;
  }

  async #enter(name: string): Promise<Level | LevelDocument> {
    const serial = ++this.#serial;
    const played = await this.#listener.load(name);
    if (serial === this.#serial) this.#listener.onPrepare?.(name);
    await this.show(played, serial);
    return played.level;
  }
}
