import { batch, signal } from '@preact/signals';
import { createEmitter, messageOf, ZfxError, type Warning } from '@zfx/core';
import type { MatchClient, MatchRequest, MatchView } from '@zfx/deathmatch-rules';
import { createWebSocketTransport } from '@zfx/network';
import { worldToScreen } from '@zfx/renderer';
import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import { botMatch } from '../console/game-commands.js';
import type { Game, GameEvents, GameState, LoadProgress, ServerInfo } from '../game-types.js';
import type { Opening } from '../offline/messages.js';
import type { GameInput } from '../settings/index.js';
import { Backdrop } from './backdrop.js';
import type { Directory } from './directory.js';
import { Frames } from './frames.js';
import type { PlayedLevel } from './picture.js';
import { Pilot } from './pilot.js';
import { linkTo, readLink, type ListedLevel } from './servers.js';
import type { Services } from './services.js';
import { Session, type Joining } from './session.js';
import { findTicket, saveTicket } from './tickets.js';

const FORWARDED = ['state', 'view', 'event', 'standings', 'chat', 'notice'] as const;

type Load = (name: string) => Promise<PlayedLevel>;

/** Goes between the menu and matches, and runs each frame of either. */
export class ScreenGame implements Game {
  readonly state = signal<GameState>('starting');
  readonly client = signal<MatchClient | undefined>(undefined);
  readonly view = signal<MatchView | undefined>(undefined);
  readonly progress = signal<LoadProgress | undefined>(undefined);
  readonly error = signal<ZfxError | undefined>(undefined);
  readonly warnings = signal<readonly Warning[]>([]);
  readonly isOffline = signal(false);
  readonly link = signal<string | undefined>(undefined);
  lastLink: string | undefined;
  readonly backend: Game['backend'];
  readonly isGpuLost: Game['isGpuLost'];
  readonly isPaused: Game['isPaused'];
  readonly levels: Game['levels'];
  readonly opened: Game['opened'];
  readonly hasServer: Game['hasServer'];
  readonly stats: Game['stats'];
  readonly sound: Game['sound'];
  readonly input: GameInput;
  readonly #events = createEmitter<GameEvents>();
  readonly on = this.#events.on;
  readonly pilot: Pilot;
  session: Session | undefined;
  readonly #services: Services;
  readonly #directory: Directory;
  readonly #frames: Frames;
  readonly #stopFollowing: () => void;
  #backdrop: Backdrop | undefined;
  #isDisposed = false;

  constructor(
    services: Services,
    directory: Directory,
    readonly isEmbedded = false,
  ) {
    const { stage, settings } = services;
    this.#services = services;
    this.#directory = directory;
    this.pilot = new Pilot(stage.canvas, settings);
    ({ input: this.input, isPaused: this.isPaused } = this.pilot);
    ({ backend: this.backend, isLost: this.isGpuLost } = stage);
    ({ levels: this.levels, opened: this.opened, hasServer: this.hasServer } = directory);
    this.sound = services.sound;
    this.#frames = new Frames(stage, {
      step: (seconds) => this.#step(seconds),
      draw: (seconds) => (this.session ?? this.#backdrop)?.draw(seconds) ?? false,
      fail: (error) => this.#fault(error),
    });
    this.stats = this.#frames.stats;
    this.#stopFollowing = settings.arena.subscribe(() => void this.#showBackdrop());
    Promise.all([stage.ready, directory.own]).then(
      () => this.state.peek() === 'starting' && this.#enterMenu(),
      (error: unknown) => this.#quit(error, 'failed'),
    );
  }

  playBots(request: MatchRequest = {}): void {
    const load: Load = (name) => this.#download(name);
    void this.#begin(true, load, async (session) => {
      await this.#directory.own;
      const chosen = botMatch(this, this.#services.settings);
      const { levels = chosen.levels } = request;
      return this.#open(session, { request: { ...chosen, ...request, levels } });
    });
  }

  /** Plays a level that the caller holds. Resolves once it has been joined, or has failed. */
  playLevel(played: PlayedLevel, opening: Omit<Opening, 'level'>): Promise<void> {
    const load: Load = () => Promise.resolve(played);
    return this.#begin(true, load, (session) => this.#open(session, opening));
  }

  host(create: MatchRequest, address?: string): void {
    this.#connect(address, { create });
  }

  join({ match = '', address, spectate }: Parameters<Game['join']>[0] = {}): void {
    const link = readLink(match);
    this.#connect(link.address ?? address, { match: link.match, spectate });
  }

  listMatches(address?: string): Promise<ServerInfo> {
    return this.#directory.list(address);
  }

  leave(): void {
    if (this.session) this.#quit();
  }

  pause(): void {
    this.pilot.pause();
  }

  resume(): void {
    this.pilot.resume();
  }

  setTyping(isTyping: boolean): void {
    this.pilot.setTyping(isTyping);
  }

  clearError(): void {
    if (this.state.peek() !== 'failed') this.error.value = undefined;
  }

  titleOf(level: string): string {
    return this.#directory.titleOf(level);
  }

  project(out: Vec3, position: ReadonlyVec3): boolean {
    const camera = this.session?.picture?.camera;
    return camera !== undefined && worldToScreen(out, camera, position);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#stopFollowing();
    this.#frames.dispose();
    this.#end();
    this.pilot.dispose();
    this.#events.clear();
  }

  #step(seconds: number): void {
    this.input.poll();
    const { session } = this;
    const client = session?.client;
    this.pilot.steer(client, seconds);
    session?.setPaused(this.isPaused.peek() || document.hidden);
    if (!session?.isPaused) client?.update();
    this.#backdrop?.step(seconds);
    this.sound.update(this.session?.isPaused ? undefined : this.view.peek());
    this.#events.emit('frame', seconds);
  }

  #connect(address: string | undefined, joining: Partial<Joining>): void {
    let listed: readonly ListedLevel[] = [];
    const load: Load = (name) => this.#download(name, listed);
    void this.#begin(false, load, async (session) => {
      const { connect, home, levels } = await this.#directory.findServer(address);
      if (session.isDisposed) return undefined;
      listed = levels;
      const { match } = joining;
      const linkOf = (id: string): string => linkTo(id, home, location.href);
      if (match !== undefined) this.lastLink = linkOf(match);
      const client = session.join({
        ...joining,
        transport: createWebSocketTransport(connect),
        name: this.#name(),
        ticket: match === undefined ? undefined : findTicket(linkOf(match)),
      });
      client.on('state', () => {
        if (session.isDisposed || client.match === '') return;
        this.link.value = this.lastLink = linkOf(client.match);
        saveTicket(this.lastLink, client.ticket);
      });
      return client;
    });
  }

  #open(session: Session, opening: Omit<Opening, 'level'>): Promise<MatchClient | undefined> {
    return session.open(this.#services.thread, opening, { name: this.#name() });
  }

  #name(): string | undefined {
    return this.#services.settings.name.peek() || undefined;
  }

  async #download(name: string, listed?: readonly ListedLevel[]): Promise<PlayedLevel> {
    const { session } = this;
    const tell = (done?: number): void => {
      // The bots' server asks for the next level during the end screen.
      if (session !== this.session || this.view.peek()) return;
      this.progress.value = { step: 'download', level: this.titleOf(name), done };
    };
    tell();
    return { level: await this.#directory.load(name, listed, tell) };
  }

  async #begin(
    isOffline: boolean,
    load: Load,
    connect: (session: Session) => Promise<MatchClient | undefined>,
  ): Promise<void> {
    if (this.state.peek() === 'failed') return;
    const onError = (error: unknown): void => void (session.isDisposed || this.#quit(error));
    const session: Session = new Session(this.#services.stage, {
      load,
      onError,
      onWarning: (warning) => (this.warnings.value = [...this.warnings.peek(), warning]),
      onPrepare: (name) =>
        (this.progress.value = { step: 'prepare', level: this.titleOf(name), done: undefined }),
    });
    batch(() => {
      this.#end();
      this.session = session;
      this.error.value = this.lastLink = undefined;
      this.isOffline.value = isOffline;
      this.state.value = 'connecting';
      this.pilot.board();
    });
    try {
      const client = await connect(session);
      if (client && !session.isDisposed) this.#follow(client, session);
    } catch (error) {
      // Without a GPU, `failed` says it better.
      await this.#services.stage.ready.then(() => onError(error)).catch(() => {});
    }
  }

  #follow(client: MatchClient, session: Session): void {
    const { sound } = this;
    const onState = (): void => {
      if (session.isDisposed) return;
      if (client.state === 'closed') this.#quit(client.error);
      else this.state.value = client.state;
    };
    client.on('state', onState);
    client.on('view', (view) => session.isDisposed || this.#show(view));
    client.on('event', (event) => client.view && sound.onEvent(event, client.view));
    client.on('chat', () => sound.play('chat'));
    for (const name of FORWARDED) client.on(name, (payload) => this.#events.emit(name, payload));
    this.client.value = client;
    onState();
  }

  #show(view: MatchView | undefined): void {
    batch(() => {
      this.warnings.value = view ? [...view.arena.warnings, ...this.warnings.peek()] : [];
      if (view) this.progress.value = undefined;
      this.view.value = view;
    });
  }

  #end(): void {
    const { session } = this;
    this.#backdrop?.dispose();
    this.#backdrop = this.session = undefined;
    session?.dispose();
    this.pilot.alight();
    this.sound.setTheme(false);
    this.sound.update(undefined);
    this.#show(undefined);
    this.client.value = this.progress.value = this.link.value = undefined;
  }

  #quit(error?: unknown, state: 'menu' | 'failed' = 'menu'): void {
    if (error !== undefined) this.#directory.forgetLevels();
    batch(() => {
      this.#end();
      this.error.value = error === undefined ? undefined : inWords(error);
      if (state === 'menu') this.#enterMenu();
      else this.state.value = state;
    });
  }

  /** A frame threw. Going on would throw sixty times a second. */
  #fault(error: unknown): void {
    reportError(error);
    if (this.session) return this.#quit(error);
    this.#backdrop?.dispose();
    this.#backdrop = undefined;
  }

  #enterMenu(): void {
    this.state.value = 'menu';
    if (this.isEmbedded || this.#isDisposed) return;
    this.sound.setTheme(true);
    if (!this.#backdrop) void this.#showBackdrop();
  }

  async #showBackdrop(): Promise<void> {
    const { stage, thread, settings } = this.#services;
    const opened = (await this.#directory.own)?.opened;
    const levels = this.levels.peek();
    const wanted = opened ?? settings.arena.peek();
    const { name } = levels.find((level) => level.name === wanted) ?? levels[0] ?? {};
    if (!name || this.session || this.#isDisposed || this.state.peek() === 'failed') return;
    this.#backdrop?.dispose();
    this.#backdrop = new Backdrop(stage, thread, name, this.#directory.load(name));
  }
}

function inWords(error: unknown): ZfxError {
  if (error instanceof ZfxError) return error;
  const message = `the game met a fault (${messageOf(error)}); try again, or reload the page`;
  return new ZfxError('deathmatch/fault', message, { cause: error });
}
