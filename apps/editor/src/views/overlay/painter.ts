import { along, AXES } from '../../geometry/vectors.js';
import { NEAR, type ViewCamera } from '../camera.js';
import { COLORS } from '../colors.js';
import type { Extent, Overlay, OverlayStyle, Point, Rectangle } from '../types.js';
import { between, boxEdges, cornerOf, pointAt, sidewaysOf, toBox } from '../vectors.js';

type Pixel = readonly [x: number, y: number];

export const FONT = '11px system-ui, sans-serif';
const PLATE = { color: 'rgb(14 17 21 / 82%)', height: 16, padding: 4 } as const;
const DASHES = [5, 4];
const CIRCLE_SEGMENTS = 64;
const ARROW_HEAD = 9;
/** Pixels. A size is written only beside an edge that is at least this long. */
const LEAST_MEASURED = 14;

/** Up to two decimals. */
export const formatUnits = (value: number): string => String(Math.round(value * 100) / 100 + 0);

/** Measuring a text costs as much as drawing it. */
const widths = new Map<string, number>();
const MAX_WIDTHS = 1000;

export function plateWidth(context: CanvasRenderingContext2D, text: string): number {
  if (widths.size > MAX_WIDTHS) widths.clear();
  if (!widths.has(text)) widths.set(text, context.measureText(text).width + 2 * PLATE.padding);
  return widths.get(text)!;
}

/** Draws an overlay on a 2D canvas, whose origin is at the view's top left. */
export class Painter implements Overlay {
  readonly context: CanvasRenderingContext2D;
  readonly view: ViewCamera;
  readonly #pointer: Pixel | undefined;

  constructor(context: CanvasRenderingContext2D, view: ViewCamera, pointer: Pixel | undefined) {
    this.context = context;
    this.view = view;
    this.#pointer = pointer;
  }

  line(from: Point, to: Point, style?: OverlayStyle): void {
    this.edges([...from, ...to], style);
  }

  polyline(points: readonly Point[], style?: OverlayStyle): void {
    this.edges(
      points.slice(1).flatMap((point, i) => [...points[i], ...point]),
      style,
    );
  }

  /** Two points for each. */
  edges(packed: readonly number[], style?: OverlayStyle): void {
    const { context } = this;
    context.beginPath();
    let last: Pixel | undefined;
    for (let at = 0; at < packed.length; at += 6) {
      const ends = this.#cut(pointAt(packed, at), pointAt(packed, at + 3));
      if (!ends) continue;
      // An unbroken path keeps its dashes even.
      if (ends[0][0] !== last?.[0] || ends[0][1] !== last[1]) context.moveTo(...ends[0]);
      context.lineTo(...(last = ends[1]));
    }
    this.#stroke(style);
  }

  polygon(points: readonly Point[], style?: OverlayStyle): void {
    const { context } = this;
    context.beginPath();
    points.forEach((point, i) => {
      for (const end of this.#cut(point, points[(i + 1) % points.length]) ?? [])
        context.lineTo(...end);
    });
    context.closePath();
    this.#fillAndStroke(style);
  }

  box(box: Extent, style?: OverlayStyle): void {
    this.edges(boxEdges(toBox(box)), style);
  }

  sizes(extent: Extent, style?: OverlayStyle): void {
    const box = toBox(extent);
    const middle = this.view.project(along(cornerOf(box, 0), diagonal(box), 0.5));
    const placed: { x: number; y: number; half: number }[] = [];
    for (const axis of AXES) {
      const bit = 1 << axis;
      const beside = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => {
        const [a, b] = [corner, corner | bit].map((end) => this.view.project(cornerOf(box, end)));
        if (!a || !b || !middle || Math.hypot(a[0] - b[0], a[1] - b[1]) < LEAST_MEASURED) return [];
        const [x, y] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
        const isUpright = Math.abs(a[1] - b[1]) > Math.abs(a[0] - b[0]) * 2;
        // The lowest edge, or of upright ones the rightmost, is on the box's silhouette.
        return { x, y, isUpright, score: isUpright ? x - middle[0] : y - middle[1] };
      });
      if (beside.length === 0) continue;
      const { x, y, isUpright } = beside.reduce((a, b) => (b.score > a.score ? b : a));
      const text = formatUnits(box[axis + 3] - box[axis]);
      const color = style?.color ?? COLORS[(['x', 'y', 'z'] as const)[axis]];
      const half = this.widthOf(text) / 2;
      const at = isUpright ? { x: x + 8 + half, y, half } : { x, y: y + 15, half };
      // Of a box that is small on the screen, one size would cover another.
      for (const other of placed.toSorted((a, b) => a.y - b.y)) {
        const isLevel = Math.abs(other.y - at.y) < PLATE.height;
        if (isLevel && Math.abs(other.x - at.x) < other.half + half) at.y = other.y + PLATE.height;
      }
      placed.push(at);
      this.plate(at.x, at.y, text, color);
    }
  }

  arrow(from: Point, to: Point, style?: OverlayStyle): void {
    const ends = this.#cut(from, to);
    if (!ends) return;
    this.line(from, to, style);
    const [[x0, y0], [x, y]] = ends;
    if (Math.hypot(x - x0, y - y0) < ARROW_HEAD) return;
    const { context } = this;
    const back = Math.atan2(y0 - y, x0 - x);
    context.beginPath();
    context.moveTo(x, y);
    for (const angle of [back - 0.4, back + 0.4])
      context.lineTo(x + Math.cos(angle) * ARROW_HEAD, y + Math.sin(angle) * ARROW_HEAD);
    context.closePath();
    this.#fillAndStroke({ ...style, dashed: false, fill: style?.color ?? COLORS.selection });
  }

  circle(centre: Point, normal: Point, radius: number, style?: OverlayStyle): void {
    const [u, v] = sidewaysOf(normal);
    const points = Array.from({ length: CIRCLE_SEGMENTS + 1 }, (_, i) => {
      const angle = (i / CIRCLE_SEGMENTS) * 2 * Math.PI;
      return along(along(centre, u, Math.cos(angle) * radius), v, Math.sin(angle) * radius);
    });
    if (style?.fill) this.polygon(points, style);
    else this.polyline(points, style);
  }

  handle(at: Point, style: Parameters<Overlay['handle']>[1] = {}): void {
    const pixel = this.view.project(at);
    if (!pixel) return;
    const { size = 7, shape, color, fill } = style;
    this.context.beginPath();
    if (shape === 'round') this.context.arc(...pixel, size / 2, 0, 2 * Math.PI);
    else this.context.rect(pixel[0] - size / 2, pixel[1] - size / 2, size, size);
    // With one colour, a dark rim keeps it in sight on any texture.
    const rim = fill && color ? color : PLATE.color;
    this.#fillAndStroke({ width: 1, ...style, color: rim, fill: fill ?? color ?? COLORS.handle });
  }

  label(at: Point, text: string, style?: Parameters<Overlay['label']>[2]): void {
    const pixel = this.view.project(at);
    const [dx, dy] = style?.offset ?? [0, 0];
    if (pixel) this.plate(pixel[0] + dx, pixel[1] + dy, text, style?.color);
  }

  rectangle([x0, y0, x1, y1]: Rectangle, style?: OverlayStyle): void {
    this.context.beginPath();
    this.context.rect(x0, y0, x1 - x0, y1 - y0);
    this.#fillAndStroke(style);
  }

  readout(text: string, style?: OverlayStyle): void {
    if (!this.#pointer) return;
    const { width, height } = this.view;
    const half = this.widthOf(text) / 2;
    const x = Math.max(half, Math.min(width - half, this.#pointer[0] + 14 + half));
    const y = Math.max(PLATE.height, Math.min(height - PLATE.height, this.#pointer[1] + 26));
    this.plate(x, y, text, style?.color);
  }

  /** Of a text with its plate. */
  widthOf(text: string): number {
    return plateWidth(this.context, text);
  }

  /** Centred on a pixel. */
  plate(x: number, y: number, text: string, color = '#e8eaee'): void {
    const { context } = this;
    const width = this.widthOf(text);
    const [left, top] = [Math.round(x - width / 2), Math.round(y - PLATE.height / 2)];
    context.beginPath();
    context.roundRect(left, top, width, PLATE.height, 3);
    context.fillStyle = PLATE.color;
    context.fill();
    context.fillStyle = color;
    context.fillText(text, left + PLATE.padding, top + PLATE.height - 4);
  }

  /** The part of a segment that is before the eye. */
  #cut(from: Point, to: Point): [Pixel, Pixel] | undefined {
    const { view } = this;
    if (view.axis === undefined) {
      const [a, b] = [view.depthOf(from) - NEAR, view.depthOf(to) - NEAR];
      if (!(a >= 0 || b >= 0)) return undefined;
      if (a < 0) from = along(from, between(from, to), a / (a - b));
      else if (b < 0) to = along(from, between(from, to), a / (a - b));
    }
    const [start, end] = [view.project(from), view.project(to)];
    return start && end && [start, end];
  }

  #stroke({ color = COLORS.selection, width = 1.5, dashed }: OverlayStyle = {}): void {
    if (width <= 0) return;
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.setLineDash(dashed ? DASHES : []);
    context.stroke();
  }

  #fillAndStroke(style?: OverlayStyle): void {
    if (style?.fill) {
      this.context.fillStyle = style.fill;
      this.context.fill();
    }
    this.#stroke(style);
  }
}

const diagonal = (box: ReturnType<typeof toBox>): Point =>
  between(cornerOf(box, 0), cornerOf(box, 7));
