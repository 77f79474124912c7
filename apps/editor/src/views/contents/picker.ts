import type { MapPoint } from '@zfx/level';
import { emptyBox, growBox, type Box } from '@zfx/level/geometry';
import { vec3 } from '@zfx/zfx3d';
import { normalize } from '../../geometry/vectors.js';
import type { Editor, Id } from '../../model/index.js';
import type { ViewCamera } from '../camera.js';
import type { Hit, PickOptions, Point, Ray, Rectangle } from '../types.js';
import { between, pointAt } from '../vectors.js';
import { BoxIndex } from './box-index.js';
import { Contents, type Entry } from './contents.js';
import { Cutaway } from './cutaway.js';
import { hitOutline, hitSurface } from './hits.js';

/** Pixels from an outline within which a click takes it. */
const OUTLINE_REACH = 4;
/** Objects. In a larger level, the cutaway follows an edit in slices, after its frame. */
const SMALL_LEVEL = 400;

/** The points p with p · normal ≥ offset. */
interface HalfSpace {
  readonly normal: Point;
  readonly offset: number;
}

/** Finds what lies under the pointer. It needs no GPU, and is never behind the document. */
export class Picker {
  readonly contents: Contents;
  readonly cutaway: Cutaway;
  /** The entities with no shapes. */
  readonly markers: Set<Entry> = new Set();
  /** Rises whenever `markers` changes. */
  markerChanges = 0;
  readonly #editor: Editor;
  readonly #index = new BoxIndex();
  readonly #recut: ((entry: Entry) => void)[] = [];

  #opened = -1;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.contents = new Contents(editor);
    this.cutaway = new Cutaway(this.contents.entries);
    this.contents.listen((before, after) => {
      this.#index.note(before, after);
      this.cutaway.note(before, after);
      if (!before?.marker && !after?.marker) return;
      this.markerChanges++;
      if (before) this.markers.delete(before);
      if (after?.marker) this.markers.add(after);
    });
  }

  /** Around all that is shown; undefined if nothing is. */
  bounds(): Box | undefined {
    this.sync();
    const { entries } = this.#index;
    if (entries.length === 0) return undefined;
    return entries.reduce((box, { shape }) => growBox(box, shape.box), emptyBox());
  }

  /** Tells of an entry whose cut faces have changed. */
  onRecut(listener: (entry: Entry) => void): void {
    this.#recut.push(listener);
  }

  sync(): void {
    this.contents.sync();
    const opened = this.#editor.opened.peek();
    if (opened !== this.#opened || this.contents.entries.size <= SMALL_LEVEL) this.settle(Infinity);
    this.#opened = opened;
  }

  /** Brings the cutaway of so many brushes up to date. @returns Whether more are left to do now. */
  settle(limit: number): boolean {
    // Walls that flickered under a drag would distract, and cost each step a search.
    if (this.#editor.dragging.peek()) return false;
    this.contents.sync();
    for (const entry of this.cutaway.settle(limit))
      for (const listener of this.#recut) listener(entry);
    return !this.cutaway.isSettled;
  }

  /** Whether a view is outside, and sees into rooms. */
  cutsAway({ axis, eye }: ViewCamera): boolean {
    return (
      axis === undefined &&
      this.#editor.toggles.peek().cutaway &&
      !this.cutaway.isEmpty &&
      !this.cutaway.isIndoors(eye)
    );
  }

  pick(view: ViewCamera, x: number, y: number, options: PickOptions, limit: number): Hit[] {
    this.sync();
    const ray = view.ray(x, y);
    const accepts = this.#acceptor(options);
    if (view.axis !== undefined) return this.#pickFlat(view, ray, accepts).slice(0, limit);

    const met = this.#index.alongRay(ray).filter(({ entry }) => accepts(entry));
    met.sort((a, b) => a.enters - b.enters);
    const isCut = this.cutsAway(view);
    const seen: Hit[] = [];
    const unseen: Entry[] = [];
    let nearest = Infinity;
    for (const { entry, enters } of met) {
      if (limit === 1 && enters > nearest) break;
      const hit = hitSurface(entry, ray, isCut ? this.cutaway.cutsOf(entry.id) : undefined);
      if (hit) {
        seen.push(hit);
        nearest = Math.min(nearest, hit.distance);
      } else unseen.push(entry);
    }
    seen.sort(byDistance);
    if (seen.length >= limit) return seen.slice(0, limit);
    // A cut wall and the back of a polygon show only an outline, and are taken last.
    const outlined = unseen.flatMap((entry) => hitSurface(entry, ray, undefined, true) ?? []);
    return seen.concat(outlined.sort(byDistance)).slice(0, limit);
  }

  /** Whether no wall that is drawn stands between the eye and a point. */
  canSee(view: ViewCamera, point: Point): boolean {
    const offset = between(view.eye, point);
    const ray = { origin: view.eye, direction: normalize(offset) };
    const reach = vec3.length(offset);
    const isCut = this.cutsAway(view);
    return !this.#index.alongRay(ray, 0, reach).some(({ entry }) => {
      if (entry.marker || entry.isVolume || entry.kind === 'portal') return false;
      const hit = hitSurface(entry, ray, isCut ? this.cutaway.cutsOf(entry.id) : undefined);
      return hit && hit.distance < reach;
    });
  }

  pickRectangle(
    view: ViewCamera,
    area: Rectangle,
    options: PickOptions & { touching?: boolean },
  ): Id[] {
    this.sync();
    const sides = sidesOf(view, area);
    const accepts = this.#acceptor(options);
    const middle = view.ray((area[0] + area[2]) / 2, (area[1] + area[3]) / 2);
    const isTaken = (entry: Entry): boolean => {
      const { box, edges } = entry.shape;
      if (sides.some((side) => heightOfBox(box, side, 1) < 0)) return false;
      if (sides.every((side) => heightOfBox(box, side, -1) >= 0)) return true;
      if (options.touching && hitSurface(entry, middle, undefined, true)) return true;
      for (let at = 0; at < edges.length; at += 6) {
        const inside = shareInside(pointAt(edges, at), pointAt(edges, at + 3), sides);
        if (options.touching ? inside > 0 : inside < 1) return options.touching ?? false;
      }
      return !options.touching;
    };
    return this.#index.entries
      .filter((entry) => isTaken(entry) && accepts(entry))
      .map(({ id }) => id);
  }

  #acceptor({ anything, filter }: PickOptions): (entry: Entry) => boolean {
    return ({ id, kind, look }) =>
      (anything || (look !== 'inactive' && this.#editor.targetOf(id) !== undefined)) &&
      (filter?.(kind, id) ?? true);
  }

  #pickFlat(view: ViewCamera, ray: Ray, accepts: (entry: Entry) => boolean): Hit[] {
    const axis = view.axis!;
    const reach = OUTLINE_REACH * view.zoom;
    const ranked = this.#index.alongRay(ray, reach).flatMap(({ entry }) => {
      if (!accepts(entry)) return [];
      const surface = hitSurface(entry, ray, undefined, true);
      const outline = hitOutline(entry, ray, axis);
      const isOnOutline = outline.gap <= reach;
      if (!surface && !isOnOutline) return [];
      const { box } = entry.shape;
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      return {
        hit: surface ?? outline.hit,
        // Neighbours share an outline: the one that the pointer is inside is meant.
        rank: entry.marker ? (surface ? 0 : 1) : isOnOutline ? (surface ? 2 : 3) : 4,
        area: (box[u + 3] - box[u]) * (box[v + 3] - box[v]),
      };
    });
    ranked.sort((a, b) => a.rank - b.rank || a.area - b.area || byDistance(a.hit, b.hit));
    return ranked.map(({ hit }) => hit);
  }
}

const byDistance = (a: Hit, b: Hit): number => a.distance - b.distance;

/** The four sides of the space that a rectangle covers. */
function sidesOf(view: ViewCamera, [x0, y0, x1, y1]: Rectangle): HalfSpace[] {
  const side = (x: number, y: number, run: Point, sign: number): HalfSpace => {
    const { origin, direction } = view.ray(x, y);
    const normal = vec3.cross([0, 0, 0], direction, run) as MapPoint;
    vec3.scale(normal, normal, sign);
    return { normal, offset: vec3.dot(normal, origin) };
  };
  return [
    side(Math.min(x0, x1), y0, view.up, 1),
    side(Math.max(x0, x1), y0, view.up, -1),
    side(x0, Math.min(y0, y1), view.right, 1),
    side(x0, Math.max(y0, y1), view.right, -1),
  ];
}

/** Of its corner that is deepest inside, or with a sign of -1 farthest outside. */
function heightOfBox(box: readonly number[], { normal, offset }: HalfSpace, sign: number): number {
  let height = -offset;
  for (let i = 0; i < 3; i++) height += normal[i] * box[normal[i] * sign > 0 ? i + 3 : i];
  return height;
}

function shareInside(a: Point, b: Point, sides: readonly HalfSpace[]): number {
  let enters = 0;
  let leaves = 1;
  for (const { normal, offset } of sides) {
    const [from, to] = [vec3.dot(normal, a) - offset, vec3.dot(normal, b) - offset];
    if (from < 0 && to < 0) return 0;
    if (from < 0) enters = Math.max(enters, from / (from - to));
    else if (to < 0) leaves = Math.min(leaves, from / (from - to));
  }
  return leaves - enters;
}
