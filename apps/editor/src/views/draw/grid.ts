import { createRawMaterial, parseColor, type SceneNode } from '@zfx/renderer';
import type { ViewCamera } from '../camera.js';
import { COLORS } from '../colors.js';
import { BACKGROUND, LAYER, ORDER } from './layers.js';
import { Parts } from './parts.js';
import { flatGrid, ground } from './shaders.js';

/** Pixels. Closer lines are left out, by doubling the step. */
const LEAST_GAP = 7;
const LINE_COLORS = { minor: '#1c2128', major: '#272e38', block: '#343d4b' } as const;
/** Steps between major lines, and between the strongest. */
const MAJOR = 4;
const BLOCK = 32;

/** The grid's size, doubled until its lines are at least `gap` pixels apart. */
export function gridStep(size: number, unitsPerPixel: number, gap: number = LEAST_GAP): number {
  return size * 2 ** Math.max(0, Math.ceil(Math.log2((gap * unitsPerPixel) / size)));
}

/** The lines of an orthographic view that run across one of its sides: each with its pixel. */
export function gridMarks(
  view: ViewCamera,
  side: 'right' | 'up',
  step: number,
): { value: number; pixel: number }[] {
  const middle = view.eye[view[side].indexOf(1)];
  const half = (side === 'right' ? view.width : view.height) / 2;
  const marks = [];
  const last = Math.floor((middle + half * view.zoom) / step);
  for (let i = Math.ceil((middle - half * view.zoom) / step); i <= last; i++) {
    const offset = (i * step - middle) / view.zoom;
    marks.push({ value: i * step + 0, pixel: half + (side === 'right' ? offset : -offset) });
  }
  return marks;
}

export const gridLayer = ({ axis }: ViewCamera): number => LAYER.grid << (axis ?? 3);

/** The lines behind one view. */
export class Grid {
  readonly #view: ViewCamera;
  readonly #parts: Parts;
  readonly #lines = createRawMaterial({ source: flatGrid, depthWrite: false });
  readonly #ground = createRawMaterial({
    source: ground,
    color: BACKGROUND.perspective,
    uniforms: { grid: 1 },
    depthWrite: false,
  });
  #drawnFor = '';

  constructor(parent: SceneNode, view: ViewCamera) {
    this.#view = view;
    this.#parts = new Parts(parent);
  }

  /** @param size 0 leaves only an orthographic view's axes. */
  sync(size: number, pixelRatio: number): void {
    const view = this.#view;
    const isFlat = view.axis !== undefined;
    const state = isFlat
      ? [size, pixelRatio, view.eye, view.zoom, view.width, view.height]
      : [size];
    if (state.join() === this.#drawnFor) return;
    this.#drawnFor = state.join();
    const coat = { layers: gridLayer(view), order: ORDER.grid, cullMargin: Infinity };
    this.#parts.restate(() => {
      if (isFlat) {
        const data = { ...this.#flatLines(size, pixelRatio), topology: 'lines' } as const;
        this.#parts.set('lines', data, [{ ...coat, material: this.#lines }]);
      } else if (size > 0) {
        const material = this.#ground.set({ uniforms: { grid: size } });
        const positions = [-1, -1, 0, 3, -1, 0, -1, 3, 0];
        this.#parts.set('ground', { positions }, [{ ...coat, material }]);
      }
    });
  }

  #flatLines(size: number, pixelRatio: number): { positions: number[]; colors: number[] } {
    const view = this.#view;
    const step = size > 0 ? gridStep(size, view.zoom) : Number.MAX_SAFE_INTEGER;
    const lines = (['right', 'up'] as const).flatMap((side) => {
      const length = Math.round((side === 'right' ? view.width : view.height) * pixelRatio);
      const runsAlong = view[side === 'right' ? 'up' : 'right'].indexOf(1);
      const axisColor = parseColor(COLORS[(['x', 'y', 'z'] as const)[runsAlong]]);
      const colors = [
        ...Object.values(LINE_COLORS).map(parseColor),
        axisColor.map((value, i) => (i < 3 ? value * 0.3 : 1)),
      ];
      return gridMarks(view, side, step).map(({ value, pixel }) => {
        // On the middle of a pixel, a line is sharp.
        const at = ((Math.floor(pixel * pixelRatio) + 0.5) / length) * 2 - 1;
        const index = value / step;
        const rank = index === 0 ? 3 : index % BLOCK === 0 ? 2 : index % MAJOR === 0 ? 1 : 0;
        const ends = side === 'right' ? [at, -1, 0, at, 1, 0] : [-1, -at, 0, 1, -at, 0];
        return { rank, ends, color: colors[rank] };
      });
    });
    lines.sort((a, b) => a.rank - b.rank);
    return {
      positions: lines.flatMap(({ ends }) => ends),
      colors: lines.flatMap(({ color }) => [...color, ...color]),
    };
  }
}
