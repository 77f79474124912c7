import { createEmitter, messageOf, ZfxError } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import { cleanText, createClient, type Client } from '@zfx/network';
import { createArena } from '../arena/arena.js';
import { beginEvent, createEvent } from '../play/events.js';
import { Input } from '../play/input.js';
import { defineProtocol, FIRST_STREAM, ROUNDS, wrongLevel } from '../protocol.js';
import type { Credentials, RoundNews, Typed } from '../protocol.js';
import { MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../rules.js';
import { resolveSettings } from '../settings.js';
import type { MatchEvent, MatchSettings, Standing, Team } from '../types.js';
import { createFigures, readFigures } from './network-figures.js';
import { Picture } from './picture.js';
import { Scoreboard } from './scoreboard.js';
import type { MatchClient, MatchClientEvents, MatchClientOptions } from './types.js';
import type { MatchClientState, MatchView } from './types.js';

const UNRELIABLE = { reliable: false };

/** Joins a match. It never throws for what the line or the server does: see `state` and `error`. */
export function createMatchClient(options: MatchClientOptions): MatchClient {
  return new PlayingClient(options);
}

class PlayingClient implements MatchClient {
  state: MatchClientState = 'connecting';
  match = '';
  ticket = '';
  settings: MatchSettings | undefined = undefined;
  levelName = '';
  nextLevelName = '';
  id = -1;
  view: MatchView | undefined = undefined;
  readonly network = createFigures();
  readonly #input = new Input();
  readonly input = this.#input.command;
  readonly #events = createEmitter<MatchClientEvents>();
  readonly on = this.#events.on;
  readonly #protocol = defineProtocol();
  readonly #scoreboard = new Scoreboard();
  readonly #options: MatchClientOptions;
  readonly #client: Client;
  #news: RoundNews | undefined;
  #picture: Picture | undefined;
  #fault: ZfxError | undefined;

  constructor(options: MatchClientOptions) {
    const { transport, timeline, name = '' } = options;
    this.#options = options;
    this.#client = createClient({
      transport,
      name,
      protocol: this.#protocol.version,
      credentials: () => JSON.stringify(this.#credentials()),
      ...(timeline && { timeline }),
    });
    this.#listen();
  }

  get error(): ZfxError | undefined {
    return this.#fault ?? this.#client.error;
  }

  get standings(): readonly Standing[] {
    return this.#scoreboard.ranked;
  }

  standing(id: number): Standing | undefined {
    return this.#scoreboard.byId.get(id);
  }

  update(): void {
    const client = this.#client;
    const picture = this.#picture;
    if (!picture || this.state === 'closed') return;
    const packet = picture.update(client.timeline.now());
    if (packet) client.send(FIRST_STREAM + this.#news!.round, packet, UNRELIABLE);
    readFigures(this.network, client, picture.replica);
    if (!picture.isReady) return;
    if (!this.view) this.#show(picture);
    picture.effects.flush(this.#tell);
  }

  say(text: string, { team = false } = {}): void {
    this.#send(this.#protocol.say, {
      text: cleanText(text.replace(/\s+/g, ' '), MAX_CHAT_LENGTH),
      isTeam: team,
    });
  }

  rename(name: string): void {
    this.#send(this.#protocol.rename, { name: cleanText(name, MAX_NAME_LENGTH) });
  }

  play(team: Team = 0): void {
    this.#send(this.#protocol.choose, { spectate: false, team });
  }

  spectate(): void {
    this.#send(this.#protocol.choose, { spectate: true, team: 0 });
  }

  follow(id: number | 'next'): void {
    const picture = this.#picture;
    if (picture)
      picture.followed =
        id === 'next' ? this.#scoreboard.after(picture.followed) : this.standing(id) ? id : -1;
  }

  dispose(): void {
    this.#client.dispose();
    this.#unload();
    this.#events.clear();
  }

  readonly #tell = (event: Readonly<MatchEvent>): void => this.#events.emit('event', event);

  #credentials(): Credentials {
    const { match, create, ticket, spectate } = this.#options;
    if (this.match === '') return { match, create, ticket, spectate };
    // After a restart of the server, ask for what was asked for at first.
    return {
      match: this.match,
      anyMatch: match === undefined,
      create,
      ticket: this.ticket,
      spectate,
    };
  }

  #send<T>(message: Typed<T>, value: T): void {
    this.#client.send(message.type, message.encode(value));
  }

  #listen(): void {
    const client = this.#client;
    const { round, seat, standings, pings, chat, notice, words } = this.#protocol;
    const hear = <T>(message: Typed<T>, act: (value: T) => void): void =>
      void client.listen(message.type, ({ payload }) => {
        let value: T;
        try {
          value = message.decode(payload);
        } catch (error) {
          return this.#fail(error, 'deathmatch/bad-server');
        }
        act(value);
      });
    client.on('state', () => this.#refresh());
    client.on('welcome', () => this.#unload());
    hear(round, (news) => this.#load(news));
    hear(seat, ({ id }) => (this.id = id));
    hear(standings, ({ gone, changed }) =>
      this.#events.emit('standings', this.#scoreboard.change(changed, gone)),
    );
    hear(pings, (news) => this.#events.emit('standings', this.#scoreboard.ping(news.pings)));
    hear(chat, (line) => this.#events.emit('chat', line));
    hear(notice, (news) => this.#events.emit('notice', news));
    hear(words, ({ type, entity, text, position }) => {
      this.#picture?.effects.add({
        ...beginEvent(createEvent(), type, -1, position),
        entity,
        text,
      });
    });
    for (let each = 0; each < ROUNDS; each++) {
      client.listen(FIRST_STREAM + each, ({ payload }) => {
        try {
          if (each === this.#news?.round) this.#picture?.replica.receive(payload);
        } catch (error) {
          this.#fail(error, 'deathmatch/bad-server');
        }
      });
    }
  }

  #load(news: RoundNews): void {
    this.#unload();
    this.#news = news;
    this.match = this.#client.room;
    ({ ticket: this.ticket, level: this.levelName, nextLevel: this.nextLevelName } = news);
    const fail = (error: unknown): void => {
      if (this.#news === news) this.#fail(error, 'deathmatch/load-failed');
    };
    const enter = (level: Level | LevelDocument): void => {
      if (this.#news !== news) return;
      const { level: name, round, seed, checksum } = news;
      const arena = createArena(level, { name, seed, mode: this.settings!.mode });
      this.#picture = new Picture(arena, this.#input, this.#scoreboard.byId);
      if (arena.checksum !== checksum) throw wrongLevel(name);
      this.#send(this.#protocol.ready, { round, checksum });
    };
    try {
      this.settings = resolveSettings(JSON.parse(news.settings) as MatchSettings);
      this.#refresh();
      const level = this.#options.loadLevel(news.level);
      if ('then' in level) level.then(enter).catch(fail);
      else enter(level);
    } catch (error) {
      fail(error);
    }
  }

  #unload(): void {
    const picture = this.#picture;
    this.#picture = this.#news = undefined;
    this.id = -1;
    this.#scoreboard.clear();
    if (this.view) this.#show(undefined);
    picture?.arena.dispose();
  }

  #show(view: MatchView | undefined): void {
    this.view = view;
    this.#events.emit('view', view);
    this.#refresh();
  }

  #fail(error: unknown, code: 'deathmatch/load-failed' | 'deathmatch/bad-server'): void {
    const what =
      code === 'deathmatch/load-failed'
        ? `the level "${this.levelName}" could not be loaded`
        : 'the server sent what this page cannot read';
    const isOurs = error instanceof ZfxError && error.code === 'deathmatch/wrong-level';
    this.#fault ??= isOurs
      ? error
      : new ZfxError(code, `${what} (${messageOf(error)}); reload the page to try again`);
    this.#client.dispose();
    this.#refresh();
  }

  #refresh(): void {
    const line = this.#client.state;
    const state =
      line !== 'connected' ? line : this.view ? 'playing' : this.match ? 'loading' : 'connecting';
    if (state !== this.state) this.#events.emit('state', (this.state = state));
  }
}
