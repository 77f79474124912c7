import { effect } from '@preact/signals';
import { spawnPoints, MAP_UNITS_PER_METRE, type Level, type LevelDocument } from '@zfx/level';
import type { EmbeddedGame, EmbedOptions, Place, PlayOptions } from '../embed.js';
import { mountInterface } from '../ui/index.js';
import { Directory } from './directory.js';
import { ScreenGame } from './game.js';
import { Rehearsal } from './rehearsal.js';
import { startServices, type Services } from './services.js';

/** Metres from a player's feet up to the origin of its spawn point. */
const ORIGIN_HEIGHT = 0.75;
const NAME = 'level';

interface Run {
  readonly game: ScreenGame;
  readonly cleanUps: (() => void)[];
  options: PlayOptions;
  /** Settles the `play` that has not had its first frame. */
  settle: ((error?: Error) => void) | undefined;
  place: Place | undefined;
}

/** The game inside another page. Its input and interface exist only while it plays. */
export class Embedded implements EmbeddedGame {
  readonly #root = document.createElement('div');
  readonly #services: Services;
  readonly #onExit: EmbedOptions['onExit'];
  #run: Run | undefined;
  #rehearsal: Rehearsal | undefined;
  #isWarm = false;

  constructor({ container, backend, onExit }: EmbedOptions) {
    this.#root.style.cssText = 'position:absolute;inset:0;overflow:hidden;background:#070d1a';
    this.#root.hidden = true;
    container.append(this.#root);
    this.#services = startServices(this.#root, backend);
    this.#onExit = onExit;
  }

  get isPlaying(): boolean {
    return this.#run !== undefined;
  }

  async prepare(level: Level | LevelDocument): Promise<void> {
    if (this.isPlaying) return;
    this.#rehearsal?.dispose();
    if (!this.#isWarm && 'models' in level) {
      const played = { level: withSpawnPoint(level, { position: [0, 0, 0], yaw: 0 }) };
      this.#rehearsal = new Rehearsal(this.#services, played);
      if (await this.#rehearsal.ended) this.#isWarm = true;
      return;
    }
    const { stage } = this.#services;
    const picture = await stage.prepare({ level });
    if (this.isPlaying) picture.dispose();
    else stage.keep(picture);
  }

  play(options: PlayOptions): Promise<void> {
    const run = (this.#run ??= this.#start(options));
    const { game } = run;
    const { level, textures, start, bots = 0 } = (run.options = options);
    const request = { levels: [NAME], fillTo: bots + 1, scoreLimit: 0, timeLimit: 0 };
    run.settle?.();
    return new Promise((resolve, reject) => {
      run.settle = (error) => (error ? reject(error) : resolve());
      const played = { level: start ? withSpawnPoint(level, start) : level, textures };
      void game.playLevel(played, { request, start: start?.position });
    });
  }

  async setLevel(level: Level): Promise<void> {
    const run = this.#run;
    if (!run) return;
    const { game, options } = run;
    const old = options.level;
    const isSame = 'models' in old && old.entities.length === level.entities.length;
    // A document counts its entities otherwise, so its world cannot move the level's doors.
    if (!isSame || !game.view.peek())
      return this.play({ ...options, level, start: placeIn(game) ?? options.start });
    run.options = { ...options, level };
    await game.session?.show({ level });
  }

  place(): Place | undefined {
    return this.#run && placeIn(this.#run.game);
  }

  stop(): void {
    this.#rehearsal?.dispose();
    const run = this.#run;
    this.#run = undefined;
    for (const cleanUp of run?.cleanUps ?? []) cleanUp();
    run?.game.dispose();
    run?.settle?.();
    this.#root.hidden = true;
  }

  dispose(): void {
    this.stop();
    this.#services.dispose();
    this.#root.remove();
  }

  #start(options: PlayOptions): Run {
    this.#rehearsal?.dispose();
    this.#isWarm = true;
    const { settings, stage } = this.#services;
    this.#root.hidden = false;
    stage.measure();
    const title = options.level.file?.split(/[/\\]/).at(-1) ?? '';
    const game = new ScreenGame(this.#services, new Directory([{ name: NAME, title }]), true);
    const run: Run = { game, options, cleanUps: [], settle: undefined, place: undefined };
    run.cleanUps.push(
      game.on('view', (view) => view && this.#arrive(run)),
      game.on('frame', () => this.#noteFrame(run)),
      effect(() => {
        // Escape frees the pointer, which pauses. Turning to another window does too, and is no exit.
        const hasEscaped = game.isPaused.value && document.hasFocus();
        if (hasEscaped || game.state.value === 'menu') queueMicrotask(() => this.#exit(run));
      }),
      mountInterface(this.#root, game, settings),
    );
    return run;
  }

  #arrive({ game, options: { start } }: Run): void {
    if (start)
      Object.assign(game.client.peek()!.input, { yaw: start.yaw, pitch: start.pitch ?? 0 });
  }

  #noteFrame(run: Run): void {
    if (!run.game.view.peek()) return;
    run.place = placeIn(run.game, run.place);
    if (this.#services.stage.isStale) return;
    run.settle?.();
    run.settle = undefined;
  }

  #exit(run: Run): void {
    if (run !== this.#run) return;
    const error = run.game.error.peek();
    const isRefused = error !== undefined && run.settle !== undefined;
    run.settle?.(error);
    this.stop();
    if (!isRefused) this.#onExit?.(run.place, error);
  }
}

/** @param out Is used again, if it is given. */
function placeIn({ view }: ScreenGame, out?: Place): Place | undefined {
  const { self, eye } = view.peek() ?? {};
  if (!self || !eye) return undefined;
  const place = (out ?? { position: [0, 0, 0] }) as {
    position: number[];
    yaw: number;
    pitch: number;
  };
  for (let i = 0; i < 3; i++) place.position[i] = self.position[i];
  place.yaw = eye.yaw;
  place.pitch = eye.pitch;
  return place;
}

/** A level that is still being built may have nowhere to return to after a freeze. */
function withSpawnPoint(level: Level | LevelDocument, { position }: Place): Level | LevelDocument {
  if (spawnPoints(level).length > 0) return level;
  const origin = [position[0], -position[2], position[1] + ORIGIN_HEIGHT];
  const properties: [string, string][] = [
    ['classname', 'info_player_deathmatch'],
    ['origin', origin.map((metres) => (metres * MAP_UNITS_PER_METRE).toFixed(2)).join(' ')],
  ];
  if ('models' in level) return { ...level, entities: [...level.entities, { properties }] };
  return { ...level, entities: [...level.entities, { properties, brushes: [], patches: [] }] };
}
