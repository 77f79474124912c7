import { effect, signal, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import type { MapPoint } from '@zfx/level';
import type { Device } from '@zfx/render-device';
import { Picker } from './contents/picker.js';
import type { ViewsOptions } from './index.js';
import { Gestures, type Pointer } from './input/gestures.js';
import { listen } from './input/listen.js';
import type { Layout } from './layout.js';
import { placementAt, pointAtPixel } from './pointing.js';
import { Screen } from './screen.js';
import type { Extent, Point, ViewId, Views, ViewsPointer } from './types.js';
import { toBox } from './vectors.js';
import { EditorView, VIEW_IDS } from './view.js';

/** What an empty level is framed as: room enough for a first room. */
const EMPTY_LEVEL = [-256, -256, 0, 256, 256, 128] as const;

export class FourViews implements Views {
  readonly all: Readonly<Record<ViewId, EditorView>>;
  readonly active: Signal<EditorView>;
  readonly maximized: Signal<ViewId | undefined>;
  readonly pointer: Signal<ViewsPointer | undefined> = signal(undefined);
  readonly busy: ReadonlySignal<boolean>;
  readonly paused: Signal<boolean> = signal(false);
  readonly backend: Views['backend'];
  readonly #options: ViewsOptions;
  readonly #layout: Layout;
  readonly #picker: Picker;
  readonly #gestures: Gestures;
  readonly #screen: Screen;
  readonly #ending = new AbortController();

  constructor(options: ViewsOptions, layout: Layout, device: Device) {
    const { editor, tool } = (this.#options = options);
    this.#layout = layout;
    this.maximized = layout.maximized;
    this.backend = device.adapter.backend as Views['backend'];
    const picker = (this.#picker = new Picker(editor));
    const views = (this.all = Object.fromEntries(
      VIEW_IDS.map((id) => [id, new EditorView(id, picker)]),
    ) as Record<ViewId, EditorView>);
    const active = (this.active = signal(views.perspective));
    const gestures = (this.#gestures = new Gestures({
      tool,
      moved: () => this.#screen.request('all'),
      openMenu: (pointer) => this.#openMenu(pointer),
    }));
    this.busy = gestures.busy;
    const { paused, pointer } = this;
    const { signal: ending } = this.#ending;
    const shared = { ...options, layout, views, gestures, paused, signal: ending };
    const screen = (this.#screen = new Screen({ ...shared, device, picker, pointer }));
    listen({ ...shared, active, touched: () => screen.request('overlay') });

    const stops = [
      effect(() => {
        const chosen = tool.value;
        screen.request('overlay');
        return () =>
          untracked(() => {
            gestures.cancel();
            chosen?.deactivate?.();
          });
      }),
      effect(() => {
        const maximized = layout.maximized.value;
        if (maximized) active.value = views[maximized];
        for (const id of VIEW_IDS)
          layout.panes[id].classList.toggle('active', id === active.value.id);
      }),
      paused.subscribe((isPaused) => isPaused && gestures.cancel()),
    ];
    ending.addEventListener('abort', () => {
      for (const stop of stops) stop();
      picker.contents.dispose();
      device.dispose();
      layout.root.remove();
    });
    this.frameAll();
  }

  frame(extent: Extent | undefined = this.#options.editor.selectionBounds.peek()): void {
    if (!extent) return this.frameAll();
    for (const id of VIEW_IDS) this.all[id].frame(toBox(extent));
    this.#screen.request('all');
  }

  frameAll(): void {
    this.frame(this.#picker.bounds() ?? EMPTY_LEVEL);
  }

  viewpoint(): { position: MapPoint; forward: MapPoint } {
    const { eye, forward } = this.all.perspective;
    return { position: [...eye], forward: [...forward] };
  }

  setViewpoint(position: Point, forward: Point): void {
    this.all.perspective.place(position, forward);
    this.#screen.request('all');
  }

  placement(): MapPoint {
    const { editor } = this.#options;
    const active = this.active.peek();
    const middle = { view: active, x: active.width / 2, y: active.height / 2 };
    const { view, x, y } = this.#gestures.pointer ?? middle;
    return placementAt(editor, pointAtPixel(editor, view, x, y));
  }

  pointerAt(clientX: number, clientY: number): ViewsPointer | undefined {
    const { left, top } = this.#layout.root.getBoundingClientRect();
    for (const [id, area] of this.#layout.areas) {
      const [x, y] = [clientX - left - area.x, clientY - top - area.y];
      if (x >= 0 && y >= 0 && x < area.width && y < area.height)
        return pointAtPixel(this.#options.editor, this.all[id], x, y);
    }
    return undefined;
  }

  drawn(): Promise<void> {
    return this.#screen.drawn();
  }

  settled(): Promise<void> {
    return this.#screen.settled();
  }

  dispose(): void {
    this.#ending.abort();
  }

  #openMenu({ view, x, y }: Pointer): void {
    const { editor, onMenu } = this.#options;
    const { left, top } = this.#layout.panes[view.id].getBoundingClientRect();
    onMenu?.({ clientX: left + x, clientY: top + y, pointer: pointAtPixel(editor, view, x, y) });
  }
}
