import type { Warning } from '@zfx/core';
import { viewRotation } from '@zfx/movement';
import { quat, vec3 } from '@zfx/zfx3d';
import type { Mode, OpenRequest } from '../mode.js';
import { byId } from '../shared/dom.js';
import type { Stage } from '../stage.js';
import { Compilation, workerCount, type Target } from './compilation.js';
import { CompilePanel, requestedTarget } from './compile-panel.js';
import { createControls, type Controls } from './controls.js';
import { Feedback, gaitOf } from './feedback.js';
import { isSource, loadLevel, type Edition, type OpenedLevel } from './load.js';
import { Player } from './player.js';
import { saveLevel } from './save.js';
import { LevelScene, type Pose } from './scene.js';
import { Tools } from './tools.js';

export async function openLevel({ files, path, report }: OpenRequest): Promise<Mode> {
  return new LevelMode(await loadLevel(files, path, report));
}

/** Walks or flies through a level, in first person, and compiles it meanwhile. */
export class LevelMode implements Mode {
  readonly name = 'level';
  readonly title: string;
  warnings: readonly Warning[];
  onWarnings?: () => void;
  readonly #level: OpenedLevel;
  readonly #player: Player;
  readonly #firstWarnings: readonly Warning[];
  readonly #life = new AbortController();
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #pose: Pose = { eye: vec3.create(), rotation: quat.create() };
  /** The one to show. The scene may still be of the one before. */
  #edition: Edition;
  #scene: LevelScene | undefined;
  #builds: Promise<unknown> = Promise.resolve();
  #isHeld = false;
  #compilation: Compilation | undefined;
  #controls: Controls | undefined;
  #feedback: Feedback | undefined;
  #tools: Tools | undefined;
  #frozen: { readonly pose: Pose; readonly goBack: () => void } | undefined;

  constructor(level: OpenedLevel) {
    this.title = level.title;
    this.#level = level;
    this.#edition = level.content;
    this.#player = new Player(level);
    // Every real map has items and monsters, and a viewer is not expected to know them.
    const faults = this.#player.world.warnings.filter(
      ({ code }) => code !== 'world/unknown-classes',
    );
    this.warnings = this.#firstWarnings = [...level.warnings, ...faults];
  }

  mount(stage: Stage): Promise<void> {
    return this.#rebuild(stage);
  }

  enter(view: HTMLElement): void {
    const { signal } = this.#life;
    const { content } = this.#level;
    view.ariaLabel = 'The level, in first person';
    const tools = (this.#tools = new Tools(() => this.#applyChoices(), signal));
    this.#controls = createControls(view, (name) => tools.toggle(name));
    const feedback = (this.#feedback = new Feedback(this.#player.world));
    this.#player.onEvent = (event) => feedback.tell(event);
    this.#applyChoices();

    const commands = {
      aimAt: (target: Target) => this.#compile(target),
      cancel: () => this.#compilation?.cancel(),
    };
    const panel = new CompilePanel(isSource(content) ? commands : undefined, signal);
    byId('save-level').addEventListener('click', () => this.#save(panel), { signal });
    if (!isSource(content)) return;
    let told: readonly Warning[] = [];
    const compilation: Compilation = new Compilation(content, {
      show: (edition) => {
        this.#edition = edition;
        return this.#rebuild();
      },
      changed: () => {
        panel.show(compilation.state);
        if (told !== compilation.warnings) this.#addWarnings((told = compilation.warnings));
      },
    });
    this.#compilation = compilation;
    this.#compile(requestedTarget());
  }

  update(): void {
    this.#controls?.steer(this.#player);
    this.#player.step();
  }

  render(alpha: number, seconds: number): boolean {
    const scene = this.#scene;
    const player = this.#player;
    this.#controls?.look(player, seconds);
    if (!scene || this.#isHeld) return false;
    const { forward, right, up } = player.command;
    scene.stage.setMoving(forward !== 0 || right !== 0 || up !== 0);
    player.eye(this.#pose.eye, alpha);
    viewRotation(this.#pose.rotation, player.command);
    if (!this.#reducedMotion.matches) scene.advance(seconds);
    scene.render(this.#pose, alpha);
    this.#feedback?.show(this.#pose.eye);
    return true;
  }

  showFigures(show: (name: string, text: string) => void): void {
    const { state, command } = this.#player;
    show('mode', gaitOf(state));
    show('position', `${Array.from(state.position, tenths).join(', ')} m`);
    show('heading', `${Math.round(360 - (command.yaw * 180) / Math.PI) % 360}°`);
    const counts = this.#tools?.isOpen && this.#scene?.countStages();
    if (counts) this.#tools?.showCounts(counts);
  }

  dispose(): void {
    this.#life.abort();
    this.#compilation?.dispose();
    this.#controls?.dispose();
    this.#feedback?.dispose();
    this.#scene?.dispose();
    this.#player.dispose();
    if (this.#tools) delete document.body.dataset.level;
  }

  #compile(target: Target): void {
    const { software } = this.#scene!.stage.device.adapter;
    void this.#compilation?.aimAt(target, workerCount(navigator.hardwareConcurrency, software));
  }

  /** The scene before is drawn until the new one is ready. Builds take turns, and skip the stale. */
  #rebuild(newStage?: Stage): Promise<void> {
    const { signal } = this.#life;
    const done = this.#builds.then(async () => {
      const before = this.#scene;
      const edition = this.#edition;
      if (signal.aborted || (!newStage && before?.edition === edition)) return;
      const scene = await this.#build(newStage ?? before!.stage, edition);
      if (this.#life.signal.aborted) return scene.dispose();
      scene.advance(before?.time ?? 0);
      before?.dispose();
      this.#scene = scene;
      this.#applyChoices();
    });
    // An edition that cannot be drawn must not keep another back end from drawing the last good one.
    this.#builds = done.catch(() => newStage ?? (this.#edition = this.#scene!.edition));
    return done;
  }

  async #build(stage: Stage, edition: Edition): Promise<LevelScene> {
    // WebGL2 answers about a shader only after the frames before, which in software would block
    // the page for seconds. So those are finished first, and no more are added.
    const { backend, software } = stage.device.adapter;
    this.#isHeld = stage === this.#scene?.stage && software && backend === 'webgl2';
    try {
      if (this.#isHeld) await stage.device.finish();
      return await LevelScene.build(stage, edition, this.#player.world, this.#compilation?.leak);
    } finally {
      this.#isHeld = false;
    }
  }

  #applyChoices(): void {
    const [tools, scene] = [this.#tools, this.#scene];
    if (!tools || !scene) return;
    const { edition } = scene;
    document.body.dataset.level = isSource(edition) ? 'source' : edition.light ? 'lit' : 'unlit';
    tools.fit(edition);
    const { choices } = tools;
    if (choices.overlays.has('freeze')) {
      const { eye, rotation } = this.#pose;
      this.#frozen ??= {
        pose: { eye: vec3.clone(eye), rotation: quat.clone(rotation) },
        goBack: this.#player.leave(),
      };
    } else {
      this.#frozen?.goBack();
      this.#frozen = undefined;
    }
    scene.choose(choices, this.#frozen?.pose);
  }

  /** A bad brush is found both when it is drawn and when it is compiled, and is listed once. */
  #addWarnings(found: readonly Warning[]): void {
    const keyOf = ({ code, line, message }: Warning): string => `${code} ${line} ${message}`;
    const known = new Set(this.#firstWarnings.map(keyOf));
    this.warnings = [...this.#firstWarnings, ...found.filter((each) => !known.has(keyOf(each)))];
    this.onWarnings?.();
  }

  #save(panel: CompilePanel): void {
    const { edition } = this.#scene!;
    if (isSource(edition)) return;
    saveLevel(edition, this.#level.file).catch((error: unknown) =>
      panel.fail('The level could not be saved', error),
    );
  }
}

/** Rounding first keeps a minus sign off zero. */
const tenths = (value: number): string => (Math.round(value * 10) / 10).toFixed(1);
