import { along, boxCentre } from '../../geometry/vectors.js';
import type { Editor } from '../../model/index.js';
import type { ViewCamera } from '../camera.js';
import type { Entry } from '../contents/contents.js';
import type { Picker } from '../contents/picker.js';
import type { Layout } from '../layout.js';
import type { ViewId } from '../types.js';
import { MAX_DETAILED } from './annotations.js';
import { legibleLabels, nearLabels, type Label } from './labels.js';
import { OverlayCanvas } from './overlay-canvas.js';
import type { Painter } from './painter.js';
import { drawCompass, drawRulers } from './rulers.js';

export interface LegendOptions {
  readonly layout: Layout;
  readonly views: Readonly<Record<ViewId, ViewCamera>>;
  readonly editor: Editor;
  readonly picker: Picker;
}

/** Rulers, compasses and names. Text is slow to draw, and most edits change none of it. */
export class Legend {
  readonly #options: LegendOptions;
  readonly #canvas: OverlayCanvas;
  #near = new Map<ViewId, Label[]>();
  #nearFor = '';
  #legible = new Map<ViewId, Label[]>();
  #legibleFor: readonly unknown[] = [];
  #drawnFor = '';

  constructor(options: LegendOptions) {
    this.#options = options;
    this.#canvas = new OverlayCanvas(options.layout.legend);
  }

  /** Its canvas has lost its picture. */
  spoil(): void {
    this.#drawnFor = '';
  }

  sync(): void {
    const { layout, views, editor } = this.#options;
    const grid = editor.grid.peek();
    const cameras = Array.from(layout.areas, ([id, { x, y, width, height }]) => {
      const { eye, forward, zoom } = views[id];
      return [id, x, y, width, height, eye, forward, zoom];
    }).join();
    const labels = this.#labels(cameras);
    const names = [...labels.values()]
      .flat()
      .map(({ entry, x, y }) => [entry.marker!.label, entry.color, x, y]);
    const { eye, forward } = views.perspective;
    const state = [cameras, eye, forward, grid, devicePixelRatio, names].join();
    if (state === this.#drawnFor) return;
    this.#drawnFor = state;
    this.#canvas.clear(layout.width, layout.height);
    for (const [id, area] of layout.areas) {
      this.#canvas.paint(views[id], area, undefined, (painter) => {
        drawRulers(painter, grid);
        drawCompass(painter);
        if (painter.view.axis !== undefined) drawEye(painter, views.perspective);
        for (const { entry, x, y } of labels.get(id) ?? [])
          painter.plate(x, y, entry.marker!.label, entry.color);
      });
    }
  }

  #labels(cameras: string): Map<ViewId, Label[]> {
    const { layout, views, editor, picker } = this.#options;
    const labels = new Map<ViewId, Label[]>();
    if (!editor.toggles.peek().labels) return labels;
    const namesSelected = editor.selected.peek().size <= MAX_DETAILED;
    const state = [cameras, picker.markerChanges, namesSelected].join();
    if (state !== this.#nearFor) this.#near = new Map();
    this.#nearFor = state;
    // What hides a name is judged again only once a drag has ended, and the cutaway has followed.
    const isAtRest = !editor.dragging.peek() && picker.cutaway.isSettled;
    const document = isAtRest ? editor.document.peek() : this.#legibleFor[1];
    const causes = [
      state,
      document,
      editor.hidden.peek(),
      editor.toggles.peek(),
      editor.activeSector.peek(),
    ];
    if (causes.every((cause, i) => cause === this.#legibleFor[i])) return this.#legible;
    [this.#legible, this.#legibleFor] = [labels, causes];
    for (const id of layout.areas.keys()) {
      const view = views[id];
      if (!this.#near.has(id)) this.#near.set(id, nearLabels(view, picker, namesSelected));
      const isSeen = ({ look, shape }: Entry): boolean =>
        view.axis !== undefined ||
        (namesSelected && look === 'selected') ||
        picker.canSee(view, boxCentre(shape.box));
      labels.set(id, legibleLabels(this.#near.get(id)!, isSeen, this.#canvas.widthOf));
    }
    return labels;
  }
}

/** Where the perspective view stands, and which way it looks. */
function drawEye(painter: Painter, { eye, forward }: ViewCamera): void {
  const color = '#8f9bb0';
  painter.arrow(eye, along(eye, forward, 24 * painter.view.zoom), { color, width: 1 });
  painter.handle(eye, { color, shape: 'round', size: 8 });
}
