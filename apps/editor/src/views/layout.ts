import { signal, type Signal } from '@preact/signals';
import type { ViewId } from './types.js';
import { VIEW_IDS } from './view.js';
import './views.css';

/** In CSS pixels from the top left of all the views. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const TITLES = { perspective: '3D', top: 'Top', front: 'Front', side: 'Side' } as const;
/** Shares of the width and the height that the perspective view has at first. */
const FIRST_SPLITS = [0.58, 0.58] as const;
const LEAST_SHARE = 0.1;
const KEY_STEP = 0.02;
const SVG = 'http://www.w3.org/2000/svg';
const ICONS = {
  maximize: 'M6 .5h3.5V4M4 9.5H.5V6M9.5.5 6 4M.5 9.5 4 6',
  restore: 'M.5.5h9v9h-9zM5 .5v9M.5 5h9',
} as const;

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = '',
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** The views' elements: three canvases under four panes, and the splits between those. */
export class Layout {
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly legend: HTMLCanvasElement;
  readonly overlay: HTMLCanvasElement;
  readonly panes: Readonly<Record<ViewId, HTMLElement>>;
  readonly maximized: Signal<ViewId | undefined> = signal(undefined);
  readonly splits: Signal<readonly number[]> = signal(FIRST_SPLITS);
  /** Of the views that are shown. */
  areas: ReadonlyMap<ViewId, Area> = new Map();
  width = 0;
  height = 0;
  readonly #bars: readonly HTMLElement[];

  constructor(container: HTMLElement) {
    if (getComputedStyle(container).position === 'static') container.style.position = 'relative';
    this.root = add(container, 'div', 'views');
    this.canvas = add(this.root, 'canvas');
    this.legend = add(this.root, 'canvas');
    this.overlay = add(this.root, 'canvas');
    const panes = VIEW_IDS.map((id) => [id, this.#addPane(id)]);
    this.panes = Object.fromEntries(panes) as Record<ViewId, HTMLElement>;
    this.#bars = [0, 1].map((axis) => this.#addBar(axis));
  }

  /** Places the panes for the present size. A container with no size leaves them as they were. */
  arrange(): void {
    const maximized = this.maximized.value;
    const splits = this.splits.value;
    const { clientWidth: width, clientHeight: height } = this.root;
    [this.width, this.height] = [width, height];
    if (width < 4 || height < 4) return;
    const [x, y] = [width, height].map((size, i) => Math.max(1, Math.round(size * splits[i])));
    const quarters: Record<ViewId, Area> = {
      perspective: { x: 0, y: 0, width: x, height: y },
      top: { x, y: 0, width: width - x, height: y },
      front: { x: 0, y, width: x, height: height - y },
      side: { x, y, width: width - x, height: height - y },
    };
    this.areas = new Map(
      maximized
        ? [[maximized, { x: 0, y: 0, width, height }]]
        : VIEW_IDS.map((id) => [id, quarters[id]]),
    );
    for (const id of VIEW_IDS) this.#placePane(id, this.areas.get(id));
    this.#bars.forEach((bar, axis) => {
      bar.hidden = maximized !== undefined;
      bar.style[axis === 0 ? 'left' : 'top'] = `${axis === 0 ? x : y}px`;
      bar.ariaValueNow = String(Math.round(splits[axis] * 100));
    });
  }

  #placePane(id: ViewId, area: Area | undefined): void {
    const pane = this.panes[id];
    pane.hidden = !area;
    if (!area) return;
    const { x: left, y: top, width, height } = area;
    for (const [name, value] of Object.entries({ left, top, width, height }))
      pane.style.setProperty(name, `${value}px`);
    const isAlone = this.areas.size === 1;
    const button = pane.querySelector('button')!;
    button.title = isAlone ? 'Show all four views' : 'Show only this view';
    button.ariaPressed = String(isAlone);
    pane.querySelector('path')!.setAttribute('d', isAlone ? ICONS.restore : ICONS.maximize);
  }

  #addPane(id: ViewId): HTMLElement {
    const pane = add(this.root, 'div', 'view');
    pane.dataset.view = id;
    pane.tabIndex = -1;
    pane.role = 'group';
    pane.ariaLabel = `${TITLES[id]} view`;
    const button = add(pane, 'button', 'view-title');
    button.type = 'button';
    const icon = document.createElementNS(SVG, 'svg');
    icon.setAttribute('viewBox', '0 0 10 10');
    icon.append(document.createElementNS(SVG, 'path'));
    button.append(TITLES[id], icon);
    button.addEventListener('click', ({ detail }) => {
      this.maximized.value = this.maximized.peek() ? undefined : id;
      if (detail > 0) pane.focus();
    });
    return pane;
  }

  #addBar(axis: number): HTMLElement {
    const bar = add(this.root, 'div', 'view-split');
    bar.role = 'separator';
    bar.tabIndex = 0;
    bar.ariaLabel = axis === 0 ? 'Width of the 3D view' : 'Height of the 3D view';
    bar.ariaOrientation = axis === 0 ? 'vertical' : 'horizontal';
    const moveTo = (share: number): void => {
      const kept = Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, share));
      this.splits.value = this.splits.peek().with(axis, kept);
    };
    bar.addEventListener('pointerdown', (event) => {
      // The keys stay with the views.
      event.preventDefault();
      bar.setPointerCapture(event.pointerId);
    });
    bar.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (!bar.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = this.root.getBoundingClientRect();
      moveTo(axis === 0 ? (clientX - left) / width : (clientY - top) / height);
    });
    bar.addEventListener('dblclick', () => moveTo(FIRST_SPLITS[axis]));
    bar.addEventListener('keydown', (event) => {
      const keys = axis === 0 ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
      if (!keys.includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      moveTo(this.splits.peek()[axis] + (event.key === keys[0] ? -KEY_STEP : KEY_STEP));
    });
    return bar;
  }
}
