import { effect, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Device } from '@zfx/render-device';
import type { ViewCamera } from './camera.js';
import type { Picker } from './contents/picker.js';
import { Stage, type Viewport } from './draw/stage.js';
import { Frames, watchOnce, type Redraw } from './frames.js';
import type { ViewsOptions } from './index.js';
import { BUTTON, type Gestures } from './input/gestures.js';
import type { Layout } from './layout.js';
import { annotate } from './overlay/annotations.js';
import { Legend } from './overlay/legend.js';
import { OverlayCanvas } from './overlay/overlay-canvas.js';
import { pointAtPixel } from './pointing.js';
import type { Hit, ViewId, ViewsPointer } from './types.js';
import { VIEW_IDS, type EditorView } from './view.js';

export interface ScreenOptions extends ViewsOptions {
  readonly device: Device;
  readonly layout: Layout;
  readonly views: Readonly<Record<ViewId, EditorView>>;
  readonly picker: Picker;
  readonly gestures: Gestures;
  readonly paused: ReadonlySignal<boolean>;
  readonly pointer: Signal<ViewsPointer | undefined>;
  /** Ends it. */
  readonly signal: AbortSignal;
}

/** Milliseconds of rest before the cutaway is mended, and how much of it one task does. */
const SETTLING = { pause: 200, brushes: 200 } as const;

/** Decides when to draw, and draws: the GPU's picture, then the overlay. */
export class Screen {
  readonly #options: ScreenOptions;
  readonly #stage: Stage;
  readonly #overlay: OverlayCanvas;
  readonly #legend: Legend;
  readonly #frames: Frames;
  #hover: Hit | undefined;
  #settling: ReturnType<typeof setTimeout> | undefined;
  #isRecut = false;
  #stopWatchingTool: (() => void) | undefined;

  constructor(options: ScreenOptions) {
    const { device, layout, editor, textures, compiler, gestures, paused, signal } = options;
    this.#options = options;
    const frames = (this.#frames = new Frames(
      () => this.#follow(),
      (what) => this.#draw(what),
    ));
    const redraw = (): void => frames.request('all');
    const views = VIEW_IDS.map((id) => options.views[id]);
    this.#stage = new Stage({ ...options, views, redraw });
    this.#overlay = new OverlayCanvas(layout.overlay);
    this.#legend = new Legend(options);
    options.picker.onRecut(() => (this.#isRecut = true));

    // The device learns of its new size from an observer that was made earlier, so this one can
    // draw before the page shows a stretched picture.
    const resizes = new ResizeObserver(() => {
      untracked(() => this.#arrange());
      frames.drawNow();
    });
    resizes.observe(layout.root);
    this.#followPixelRatio();
    const { document, selection, hidden, toggles, grid, activeSector, openGroup, dragging } =
      editor;
    const shown = [document, selection, hidden, toggles, grid, activeSector, openGroup, dragging];
    const stops = [
      effect(() => this.#arrange()),
      ...[...shown, textures.revision, compiler.leak, paused].map((source) =>
        source.subscribe(redraw),
      ),
      compiler.compiled.subscribe((compiled) => compiled?.light !== 'unlit' && redraw()),
      // New light may have waited for the gesture to end.
      gestures.busy.subscribe((isBusy) => !isBusy && toggles.peek().lit && redraw()),
      editor.mode.subscribe(() => frames.request('overlay')),
      device.on('restored', redraw),
    ];
    for (const canvas of [layout.legend, layout.overlay]) {
      canvas.addEventListener('contextrestored', () => {
        canvas.width = 0;
        this.#legend.spoil();
        redraw();
      });
    }
    signal.addEventListener('abort', () => {
      for (const stop of stops) stop();
      resizes.disconnect();
      clearTimeout(this.#settling);
      this.#stopWatchingTool?.();
      frames.stop();
      this.#stage.dispose();
    });
  }

  request(what: Redraw): void {
    this.#frames.request(what);
  }

  drawn(): Promise<void> {
    return this.#frames.drawn();
  }

  async settled(): Promise<void> {
    await this.drawn();
    await this.#stage.settled();
    await this.drawn();
  }

  #arrange(): void {
    const { layout, views } = this.#options;
    layout.arrange();
    for (const [id, { width, height }] of layout.areas) Object.assign(views[id], { width, height });
    this.request('all');
  }

  /** The window may go to another screen, and keep its size. */
  #followPixelRatio(): void {
    const onChange = (): void => {
      this.#followPixelRatio();
      // The canvas has its new size only after this frame's observers have run.
      requestAnimationFrame(() => this.request('all'));
    };
    const { signal } = this.#options;
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener('change', onChange, { once: true, signal });
  }

  /** Lets the tool and the status bar catch up with the pointer. */
  #follow(): void {
    const { editor, gestures, tool, paused, pointer: told } = this.#options;
    if (paused.peek()) return;
    gestures.step();
    const { pointer, pressed } = gestures;
    this.#hover = undefined;
    if (!pointer) told.value = undefined;
    else if (!pressed?.hasStrayed) {
      const { view, x, y } = pointer;
      const now = pointAtPixel(editor, view, x, y);
      const last = told.peek();
      const isSame = last?.view === view && last.hit?.id === now.hit?.id;
      if (!isSame || last.point.join() !== now.point.join()) told.value = now;
      if (tool.peek()?.highlightsHover) this.#hover = view.pick(x, y);
    }
  }

  #draw(what: Redraw): void {
    const { layout, views, editor, gestures, paused } = this.#options;
    const { width, height } = layout;
    if (paused.peek() || width < 4 || height < 4) return;
    if (what === 'all') {
      const viewports = new Map<ViewCamera, Viewport>();
      for (const [id, at] of layout.areas)
        viewports.set(views[id], [
          at.x / width,
          at.y / height,
          at.width / width,
          at.height / height,
        ]);
      this.#stage.draw(viewports, gestures.busy.peek() || editor.dragging.peek());
      this.#legend.sync();
      this.#isRecut = false;
      if (!this.#options.picker.cutaway.isSettled) this.#settleLater(SETTLING.pause);
    }
    this.#stopWatchingTool?.();
    this.#stopWatchingTool = watchOnce(
      () => this.#drawOverlay(),
      () => this.request('overlay'),
    );
    if (gestures.isFlying) this.request('all');
  }

  /** Draws once more at the end, if a wall is then cut differently. */
  #settleLater(milliseconds: number): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      if (this.#options.picker.settle(SETTLING.brushes)) this.#settleLater(0);
      else if (this.#isRecut) this.request('all');
      else this.#legend.sync();
    }, milliseconds);
  }

  #drawOverlay(): void {
    const { layout, views, editor, picker, compiler, gestures } = this.#options;
    const { pointer, pressed } = gestures;
    const tool = this.#options.tool.peek();
    const { marks } = this.#stage;
    const about = {
      editor,
      picker,
      hover: this.#hover,
      links: marks.selectedLinks
        .map((link) => marks.endsOf(link))
        .filter((ends) => ends !== undefined),
      leak: compiler.leak.peek(),
    };
    const movesCamera = pressed?.hasStrayed && pressed.button !== BUTTON.left;
    const cursor = movesCamera ? 'grabbing' : (tool?.cursor?.() ?? '');
    this.#overlay.clear(layout.width, layout.height);
    for (const [id, area] of layout.areas) {
      const view = views[id];
      const at = pointer?.view === view ? ([pointer.x, pointer.y] as const) : undefined;
      this.#overlay.paint(view, area, at, (painter) => {
        annotate(painter, about);
        tool?.draw?.(painter, view);
      });
      layout.panes[id].style.cursor = cursor;
    }
  }
}
