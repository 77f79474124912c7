import { messageOf, ZfxError, type Warning } from '@zfx/core';
import { createMatchServer, RULES } from '@zfx/deathmatch-rules';
import type { BotFactory, Match, MatchServer } from '@zfx/deathmatch-rules';
import { loadBots } from '@zfx/deathmatch-rules/bots';
import type { Level, LevelDocument } from '@zfx/level';
import { teleportCharacter } from '@zfx/movement';
import { acceptPort, type Port, type Timeline } from '@zfx/network';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { lateBots } from './late-bots.js';
import { OFFLINE_MATCH, type Opening, type Order, type Report } from './messages.js';
import { createPausableTimeline, type PausableTimeline } from './timeline.js';

/** Seconds before the end screen is over at which the match stops for a level that has not come. */
const HOLD_MARGIN = 1;

export interface HostOptions {
  /** Gives a level its navigation mesh, without holding up this thread. It may fail to. */
  readonly survey: (level: Level, signal: AbortSignal) => Promise<void>;
  readonly timeline?: Timeline;
}

/** The dedicated server's code, with one match, for the page at the far end of a port. */
export class Host {
  readonly #port: Port;
  readonly #options: HostOptions;
  readonly #timeline: PausableTimeline;
  readonly #closing = new AbortController();
  /** The server looks a level up when its turn comes, so later ones are filled in by then. */
  readonly #levels: Record<string, Level | LevelDocument> = {};
  readonly #missing = new Set<string>();
  readonly #brains = new Map<object, BotFactory>();
  #onShown!: () => void;
  /** The match's first frame has the processor to itself: a survey waits for it. */
  readonly #firstFrame = new Promise<void>((resolve) => (this.#onShown = resolve));
  #server: MatchServer | undefined;
  #hasBots = false;
  #isPaused = false;
  #awaited: string | undefined;

  constructor(port: Port, options: HostOptions) {
    this.#port = port;
    this.#options = options;
    this.#timeline = createPausableTimeline(options.timeline);
    port.addEventListener('message', this.#hear);
    port.start?.();
  }

  readonly #hear = (event: object): void => {
    this.#obey((event as MessageEvent<Order>).data).catch(this.#fail);
  };

  async #obey(message: Order): Promise<void> {
    if (message.order === 'open') await this.#open(message.opening);
    else if (message.order === 'pause') this.#isPaused = message.paused;
    else if (message.order === 'shown') this.#onShown();
    else if (message.order === 'close') this.#close();
    else if (message.order === 'level') {
      await this.#readyBots(message.level);
      this.#levels[message.name] = message.level;
      this.#missing.delete(message.name);
    } else return;
    this.#keepTime();
  }

  async #open({ request, level, start }: Opening): Promise<void> {
    const [first] = request.levels;
    const levels = Object.assign(this.#levels, { [first]: level });
    const timeline = this.#timeline;
    this.#hasBots = (request.fillTo ?? 0) > 1;
    await this.#readyBots(level);
    if (this.#closing.signal.aborted) return;
    const bots = this.#hasBots ? lateBots((played) => this.#brains.get(played)) : undefined;
    const server = (this.#server = createMatchServer({ levels, bots, timeline }));
    for (const name of request.levels) if (name !== first) this.#missing.add(name);
    for (const name of this.#missing) levels[name] = level;
    let place = 0;
    server.on('fault', ({ error }) => this.#fail(error));
    server.on('end', () => this.#expect(request.levels[++place % request.levels.length]));
    const { current } = server.createMatch(request, OFFLINE_MATCH);
    if (start) putAtStart(current, start, server);
    acceptPort(server.network, this.#port);
    this.#tell({ report: 'opened' });
  }

  /** Waits only where that is quick: for a mesh that the level holds. */
  async #readyBots(level: Level | LevelDocument): Promise<void> {
    if (!this.#hasBots) return;
    const { signal } = this.#closing;
    const onWarning = (warning: Warning): void => this.#tell({ report: 'warning', warning });
    const load = async (): Promise<void> =>
      void this.#brains.set(level, await loadBots({ levels: [level], onWarning, signal }));
    if (!('chunks' in level)) void load().catch(this.#fail);
    else if (level.chunks.has('navigation')) await load();
    else {
      const surveyed = this.#firstFrame.then(() => this.#options.survey(level, signal));
      void surveyed.then(load).catch(this.#fail);
    }
  }

  #expect(name: string): void {
    if (!this.#missing.has(name)) return;
    this.#tell({ report: 'need', name });
    this.#timeline.after(RULES.endTime - HOLD_MARGIN, () => {
      this.#awaited = name;
      this.#keepTime();
    });
  }

  #keepTime(): void {
    this.#timeline.paused = this.#isPaused || this.#missing.has(this.#awaited ?? '');
  }

  #close(): void {
    this.#closing.abort();
    this.#isPaused = true;
    this.#server?.dispose();
    this.#port.removeEventListener('message', this.#hear);
  }

  readonly #fail = (error: unknown): void => {
    if (this.#closing.signal.aborted) return;
    const code = error instanceof ZfxError ? error.code : 'deathmatch/bots-failed';
    this.#tell({ report: 'failed', code, message: messageOf(error) });
  };

  #tell(report: Report): void {
    this.#port.postMessage(report);
  }
}

/** Moves the first person who enters, player or spectator, after its first tick. */
function putAtStart(match: Match, start: ReadonlyVec3, server: MatchServer): void {
  const stop = server.on('tick', () => {
    const person = match.players.find(({ isBot }) => !isBot);
    if (!person) return;
    teleportCharacter(person.state, start);
    stop();
  });
}
