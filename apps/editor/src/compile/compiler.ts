import { batch, effect, signal, untracked } from '@preact/signals';
import { messageOf, ZfxError } from '@zfx/core';
import {
  MAP_UNITS_PER_METRE as UNITS,
  type LevelDocument,
  type LevelTexture,
  type MapPoint,
} from '@zfx/level';
import type { Store } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import { drawnTextures } from '../textures/names.js';
import { Caller, type Line } from '../workers/calls.js';
import { Mirror } from '../workers/mirror.js';
import type { CompileJobs, CompileReport, Output } from './jobs.js';
import type { Compiled, Compiler, CompilerStage, CompileWarning } from './types.js';

/** Milliseconds without an edit before a compile starts. */
const PAUSE = 250;
/** The same after opening a level, which has its first picture to draw. */
const PAUSE_AFTER_OPENING = 1000;
/** The page and the compiler's own thread each keep a core. */
const KEPT_CORES = 2;
const MAX_WORKERS = 8;
const LIGHTS: readonly Compiled['light'][] = ['unlit', 'draft', 'final'];

export interface CompilerOptions {
  readonly editor: Pick<Store, 'document' | 'dragging' | 'opened'>;
  readonly textures: TextureLibrary;
  readonly startWorker?: () => Line;
}

interface Run {
  readonly document: LevelDocument;
  readonly quality: Compiler['quality']['value'];
  readonly control: AbortController;
  /** Stand-ins too, as one of them may be replaced. */
  textures?: ReadonlyMap<string, LevelTexture>;
  latest?: Compiled;
}

interface Waiter {
  readonly light: Compiled['light'];
  readonly resolve: (compiled: Compiled) => void;
  readonly reject: (error: unknown) => void;
}

export function hasShapes({ entities }: LevelDocument): boolean {
  return entities.some(({ brushes, patches, polygons, meshes }) =>
    [brushes, patches, polygons, meshes].some((list) => list?.length),
  );
}

export function createCompiler(options: CompilerOptions): Compiler {
  return new BackgroundCompiler(options);
}

const startWorker = (): Line =>
  new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

class BackgroundCompiler implements Compiler {
  readonly automatic = signal(true);
  readonly quality = signal<Run['quality']>('normal');
  readonly stage = signal<CompilerStage>('idle');
  readonly progress = signal(0);
  readonly compiled = signal<Compiled | undefined>();
  readonly leak = signal<readonly MapPoint[] | undefined>();
  readonly warnings = signal<readonly CompileWarning[]>([]);
  readonly error = signal<string | undefined>();
  readonly #options: CompilerOptions;
  readonly #worker: Caller<CompileJobs>;
  readonly #mirror: Mirror;
  readonly #stopFollowing: () => void;
  readonly #waiters = new Set<Waiter>();
  #run: Run | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #opened = 0;
  #deferral: Promise<unknown> | undefined;

  constructor(options: CompilerOptions) {
    const { editor, textures } = (this.#options = options);
    this.#worker = new Caller(options.startWorker ?? startWorker);
    this.#mirror = new Mirror(this.#worker);
    this.#stopFollowing = effect(() => {
      const followed = [editor.document, editor.dragging, editor.opened, textures.revision];
      for (const each of [...followed, this.automatic, this.quality]) void each.value;
      untracked(() => this.#follow());
    });
  }

  require(light: Compiled['light']): Promise<Compiled> {
    return new Promise((resolve, reject) => {
      this.#waiters.add({ light, resolve, reject });
      if (this.#isCurrent() && this.stage.peek() !== 'failed') this.#answer();
      else void this.#start();
    });
  }

  deferLight(until: Promise<unknown>): void {
    this.#deferral = until.catch(() => {});
  }

  dispose(): void {
    this.#stopFollowing();
    this.#cancel();
    this.#worker.stop();
    this.#refuse(new ZfxError('editor/disposed', 'the compiler was stopped'));
  }

  #isCurrent(): boolean {
    const { editor, textures } = this.#options;
    const run = this.#run;
    if (run?.document !== editor.document.peek() || run.quality !== this.quality.peek())
      return false;
    return [...(run.textures ?? [])].every(([name, texture]) => textures.get(name) === texture);
  }

  #follow(): void {
    const { document, dragging, opened } = this.#options.editor;
    const isOpened = opened.value !== this.#opened;
    this.#opened = opened.value;
    if (!isOpened && this.#isCurrent()) return;
    this.#cancel();
    const isEmpty = !hasShapes(document.value);
    if (isOpened || isEmpty) {
      this.compiled.value = this.leak.value = this.error.value = undefined;
      if (this.warnings.value.length > 0) this.warnings.value = [];
    }
    if (isOpened) this.#refuse(new ZfxError('editor/closed', 'another level was opened meanwhile'));
    const isWanted = this.#waiters.size > 0 || (this.automatic.value && !isEmpty);
    this.stage.value = isWanted ? 'waiting' : 'idle';
    this.progress.value = 0;
    if (!isWanted || dragging.value) return;
    this.#timer = setTimeout(() => void this.#start(), isOpened ? PAUSE_AFTER_OPENING : PAUSE);
  }

  #cancel(): void {
    clearTimeout(this.#timer);
    this.#run?.control.abort();
    this.#run = undefined;
  }

  async #start(): Promise<void> {
    this.#cancel();
    const document = this.#options.editor.document.peek();
    const run = (this.#run = {
      document,
      quality: this.quality.peek(),
      control: new AbortController(),
    });
    this.#show('geometry', 0);
    try {
      await this.#compile(run);
      this.#show('done', 1);
    } catch (error) {
      if (run.control.signal.aborted) return;
      this.#show('failed', 0, messageOf(error));
      this.#refuse(error);
    }
  }

  async #compile(run: Run): Promise<void> {
    const { signal } = run.control;
    const library = this.#options.textures;
    await library.coming;
    const all = await library.load(drawnTextures(run.document, (name) => library.has(name)));
    signal.throwIfAborted();
    run.textures = all;
    // The compiler makes its own stand-ins, as a face's flags may call for another kind.
    const real = [...all].filter(([, { path }]) => path !== undefined);
    const { ids, objects } = await this.#mirror.send([
      run.document,
      ...real.map(([, each]) => each),
    ]);
    const order = {
      document: ids[0],
      textures: real.map(([name], i): [string, number] => [name, ids[i + 1]]),
    };
    const publish = (output: Output, light: Compiled['light']): void => {
      signal.throwIfAborted();
      for (const name of output.borrowed) output.level.textures.set(name, all.get(name)!);
      this.#publish(run, output, light, objects);
    };
    const onReport = (report: CompileReport): void => {
      const isShown = (stage: CompilerStage): boolean => (stage === 'geometry') === !run.latest;
      if ('level' in report) publish(report, 'draft');
      else if (isShown(report.stage)) this.#show(report.stage, report.fraction);
    };

    // Visibility can take longer than all else, and neither play nor the leak path needs it.
    const bare = { ...order, light: false as const, visibilityBudget: 0, workers: 0 };
    const quick = await this.#worker.call('compile', bare, { signal, onReport });
    const warnings = quick.warnings.filter(({ code }) => code !== 'compile/visibility-budget');
    publish({ ...quick, warnings }, 'unlit');
    this.#show('visibility', 0);
    await this.#deferral;

    const cores = globalThis.navigator?.hardwareConcurrency ?? KEPT_CORES;
    const workers = Math.max(0, Math.min(MAX_WORKERS, cores - KEPT_CORES));
    const full = { ...order, light: run.quality, workers };
    publish(await this.#worker.call('compile', full, { signal, onReport }), 'final');
  }

  #publish(
    run: Run,
    output: Output,
    light: Compiled['light'],
    objects: ReadonlyMap<number, object>,
  ): void {
    batch(() => {
      this.compiled.value = run.latest = { document: run.document, level: output.level, light };
      this.leak.value = output.leak?.map(([x, y, z]) => [x * UNITS, 0 - z * UNITS, y * UNITS]);
      this.warnings.value = output.warnings.map(({ code, message, line = 0 }) => ({
        code,
        // The worker's lines are ids, which would mean nothing to the maker.
        message: message.replace(/the one at line \d+/, 'another'),
        subject: objects.get(line),
      }));
    });
    this.#answer();
  }

  #show(stage: CompilerStage, progress: number, error?: string): void {
    batch(() => {
      this.stage.value = stage;
      this.progress.value = progress;
      this.error.value = error;
    });
  }

  #answer(): void {
    const latest = this.#run?.latest;
    for (const waiter of this.#waiters) {
      if (!latest || LIGHTS.indexOf(latest.light) < LIGHTS.indexOf(waiter.light)) continue;
      this.#waiters.delete(waiter);
      waiter.resolve(latest);
    }
  }

  #refuse(error: unknown): void {
    for (const { reject } of this.#waiters) reject(error);
    this.#waiters.clear();
  }
}
