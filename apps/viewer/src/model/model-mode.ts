import type { ModelData } from '@zfx/assets/model';
import type { Warning } from '@zfx/core';
import type { Mode } from '../mode.js';
import { byId } from '../shared/dom.js';
import type { Stage } from '../stage.js';
import { listenToGestures } from './gestures.js';
import { Inspector } from './inspector.js';
import { listenToKeys } from './keys.js';
import { Orbit } from './orbit.js';
import { Outline } from './outline.js';
import type { Marks } from './overlays.js';
import { ModelScene } from './scene.js';
import { connectTimeline } from './timeline.js';
import { Transport } from './transport.js';

/** Seconds without motion after which the picture counts as still. A drag has shorter gaps. */
const SETTLING_TIME = 0.15;

/** What the picture shows. It is drawn again only when that is out of date. */
interface Drawn {
  clip?: number;
  time?: number;
  isPlaying?: boolean;
  marks?: Marks;
}

/** Circles a model, plays its clips and shows how it is made. */
export class ModelMode implements Mode {
  readonly name = 'model';
  readonly title: string;
  readonly #outline: Outline;
  readonly #transport: Transport;
  readonly #orbit = new Orbit();
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #listening = new AbortController();
  #scene!: ModelScene;
  #inspector!: Inspector;
  #refreshTimeline!: () => void;
  #isMounted = false;
  #drawn: Drawn = {};
  #aspect = 1;
  #stillFor = Infinity;

  constructor(title: string, data: ModelData) {
    this.title = title;
    this.#outline = new Outline(data);
    this.#transport = new Transport(data, !this.#reducedMotion.matches);
  }

  get warnings(): readonly Warning[] {
    const { warnings } = this.#scene;
    if (this.#outline.vertices > 0) return warnings;
    const message = 'the model has no mesh that is shown';
    return [...warnings, { code: 'viewer/nothing-to-draw', message, file: this.title }];
  }

  async mount(stage: Stage): Promise<void> {
    const scene = await ModelScene.build(stage, this.#outline);
    if (this.#isMounted) this.#scene.dispose();
    this.#scene = scene;
    this.#isMounted = true;
    this.#drawn = {};
  }

  enter(view: HTMLElement): void {
    const { signal } = this.#listening;
    const transport = this.#transport;
    const inspector = (this.#inspector = new Inspector(this.#outline, signal));
    this.#refreshTimeline = connectTimeline(transport, signal);
    view.ariaLabel = 'The model';
    byId<HTMLDetailsElement>('controls').open = false;

    listenToGestures(view, this.#orbit.camera, {
      onClick: (x, y) =>
        inspector.select(this.#scene.pick(x, y, inspector.marks.overlays.has('bones'))),
      onDoubleClick: () => this.#frameSelection(),
      signal,
    });
    const commands = {
      ' ': () => transport.togglePlaying(),
      ',': () => transport.step(-1),
      '.': () => transport.step(1),
      '[': () => transport.choose(transport.index - 1),
      ']': () => transport.choose(transport.index + 1),
      b: () => inspector.toggle('bones'),
      n: () => inspector.toggle('normals'),
      x: () => inspector.toggle('bounds'),
      w: () => inspector.toggle('wires'),
      f: () => this.#frameSelection(),
      r: () => this.#resetView(),
      h: () => void document.body.classList.toggle('bare'),
      escape: () => inspector.select(undefined),
    };
    listenToKeys(this.#orbit.camera, commands, signal);

    const resizes = new ResizeObserver(() => this.#fitTo(view));
    resizes.observe(view);
    signal.addEventListener('abort', () => resizes.disconnect());
    this.#fitTo(view);
  }

  render(_alpha: number, seconds: number): boolean {
    const { stage, studio } = this.#scene;
    const transport = this.#transport;
    const drawn = this.#drawn;
    transport.advance(seconds);
    this.#refreshTimeline();
    const hasRun = transport.index === drawn.clip && transport.time !== drawn.time;
    const hasChanged = this.#pose();
    const hasTurned = this.#orbit.advance(this.#reducedMotion.matches ? Infinity : seconds);
    this.#stillFor = hasRun || hasTurned ? 0 : this.#stillFor + seconds;
    stage.setMoving(this.#stillFor < SETTLING_TIME);
    if (!stage.takeStale() && !hasChanged && !hasTurned) return false;
    studio.look(this.#orbit.camera);
    stage.renderer.render(studio.camera);
    return true;
  }

  dispose(): void {
    this.#listening.abort();
    if (this.#isMounted) this.#scene.dispose();
  }

  /** Brings the figure and its overlays up to date. @returns Whether they were not. */
  #pose(): boolean {
    const { index: clip, time, isPlaying } = this.#transport;
    const { marks } = this.#inspector;
    const { studio, figure, overlays } = this.#scene;
    const drawn = this.#drawn;
    if (clip !== drawn.clip) {
      studio.fit(this.#scene.sweepOf(clip));
      if (!this.#orbit.isMoved) this.#resetView();
    } else if (time === drawn.time && isPlaying === drawn.isPlaying && marks === drawn.marks) {
      return false;
    }
    drawn.clip = clip;
    drawn.time = time;
    drawn.isPlaying = isPlaying;
    drawn.marks = marks;
    figure.pose(clip, time);
    studio.scene.update(0);
    overlays.draw(marks, clip, time, isPlaying);
    return true;
  }

  /** Until the user takes the camera, the model stays framed. */
  #fitTo({ clientWidth, clientHeight }: HTMLElement): void {
    if (clientWidth > 0 && clientHeight > 0) this.#aspect = clientWidth / clientHeight;
    if (this.#orbit.isMoved) return;
    this.#resetView();
    this.#orbit.advance(Infinity);
    this.#drawn = {};
  }

  #resetView(): void {
    this.#orbit.reset(this.#scene.sweepOf(this.#transport.index), this.#aspect);
  }

  #frameSelection(): void {
    const scene = this.#scene;
    const { selected } = this.#inspector.marks;
    const box =
      selected === undefined ? scene.sweepOf(this.#transport.index) : scene.boxOf(selected);
    this.#orbit.camera.frame(box, this.#aspect);
  }
}
