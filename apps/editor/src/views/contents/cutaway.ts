import type { MapPoint } from '@zfx/level';
import { createMaterialLookup, type Box } from '@zfx/level/geometry';
import { AXES } from '../../geometry/vectors.js';
import type { Id } from '../../model/types.js';
import type { Point } from '../types.js';
import type { Entry } from './contents.js';
import type { Facet } from './shape.js';

/** Map units across a column of the index. */
const COLUMN = 256;
/** A box that spans more columns is kept in a list that every question reads. */
const MAX_COLUMNS = 1024;
/** Of the six directions. One may be open: a doorway, or the sky over a yard. */
const WALLS_OF_A_ROOM = 5;
/** Map units before a face at which its surroundings are judged. */
const PROBE_DISTANCE = 1;
/** With more walls changed, judging all is quicker than finding whom each concerns. */
const MAX_SEPARATE_CHANGES = 48;

/**
 * Finds the faces that hide a room from outside, with no compile. A place is indoors if walls lie
 * around it. Of a brush that has a face indoors, the other faces are cut away; what is left faces
 * into the room, so the near walls vanish. A brush that stands in the open stays whole.
 */
export class Cutaway {
  readonly #entries: ReadonlyMap<Id, Entry>;
  readonly #materialOf = createMaterialLookup();
  readonly #walls = new Map<Id, Readonly<Box>>();
  /** For each axis, the walls that a line along it may meet. */
  readonly #columns = AXES.map(() => new Map<number, Readonly<Box>[]>());
  readonly #wide = AXES.map((): Readonly<Box>[] => []);
  readonly #cuts = new Map<Id, readonly boolean[]>();
  readonly #changed: Readonly<Box>[] = [];
  readonly #doubted = new Set<Id>();
  readonly #probe: MapPoint = [0, 0, 0];

  constructor(entries: ReadonlyMap<Id, Entry>) {
    this.#entries = entries;
  }

  get isEmpty(): boolean {
    return this.#cuts.size === 0;
  }

  /** For each of an entry's facets, whether it is cut. Undefined if none is. */
  cutsOf(id: Id): readonly boolean[] | undefined {
    return this.#cuts.get(id);
  }

  isIndoors(point: Point): boolean {
    let open = 0;
    for (let axis = 0; axis < 3; axis++) {
      const key = columnKey(cell(point[(axis + 1) % 3]), cell(point[(axis + 2) % 3]));
      const sides = wallsAlong(this.#columns[axis].get(key), this.#wide[axis], point, axis);
      open += 2 - (sides & 1) - (sides >> 1);
      if (open > 6 - WALLS_OF_A_ROOM) return false;
    }
    return true;
  }

  note(before: Entry | undefined, after: Entry | undefined): void {
    const { id } = (before ?? after)!;
    // A hidden wall still counts, so that hiding a roof does not close the other walls.
    const isWall = after && after.kind !== 'portal' && !after.marker && this.#hides(after);
    const box = isWall ? after.shape.box : undefined;
    const known = this.#walls.get(id);
    if (box === known) return;
    if (known) this.#index(known, false);
    if (box) {
      this.#index(box, true);
      this.#walls.set(id, box);
    } else {
      this.#walls.delete(id);
      this.#cuts.delete(id);
    }
  }

  get isSettled(): boolean {
    return this.#changed.length + this.#doubted.size === 0;
  }

  /**
   * Judges anew up to `limit` of the brushes in line with what has changed.
   * @returns Those whose cuts differ.
   */
  settle(limit: number): Entry[] {
    const changed = this.#changed.splice(0);
    const isAll = changed.length > MAX_SEPARATE_CHANGES;
    if (changed.length > 0) {
      this.#walls.forEach((box, id) => {
        if (isAll || changed.some((at) => areInLine(at, box))) this.#doubted.add(id);
      });
    }
    const differing: Entry[] = [];
    for (const id of this.#doubted) {
      if (limit-- <= 0) break;
      this.#doubted.delete(id);
      const entry = this.#entries.get(id);
      if (entry?.kind !== 'brush' || !this.#walls.has(id)) continue;
      const cuts = this.#judge(entry.shape.facets);
      const known = this.#cuts.get(id);
      if (cuts === known || (cuts && known && cuts.join() === known.join())) continue;
      if (cuts) this.#cuts.set(id, cuts);
      else this.#cuts.delete(id);
      differing.push(entry);
    }
    return differing;
  }

  #judge(facets: readonly Facet[]): boolean[] | undefined {
    const outdoors: boolean[] = [];
    for (const facet of facets) outdoors.push(!this.isIndoors(probe(this.#probe, facet)));
    return outdoors.includes(false) && outdoors.includes(true) ? outdoors : undefined;
  }

  #hides({ isVolume, shape }: Entry): boolean {
    return !isVolume && shape.facets.some((facet) => this.#materialOf(facet).fill === 'solid');
  }

  #index(box: Readonly<Box>, adds: boolean): void {
    if (this.#changed.length <= MAX_SEPARATE_CHANGES) this.#changed.push(box);
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const lastU = cell(box[u + 3]);
      const lastV = cell(box[v + 3]);
      if ((lastU - cell(box[u]) + 1) * (lastV - cell(box[v]) + 1) > MAX_COLUMNS) {
        edit(this.#wide[axis], box, adds);
        continue;
      }
      const columns = this.#columns[axis];
      for (let i = cell(box[u]); i <= lastU; i++) {
        for (let j = cell(box[v]); j <= lastV; j++) {
          const column = columns.get(columnKey(i, j));
          if (column) edit(column, box, adds);
          else columns.set(columnKey(i, j), [box]);
        }
      }
    }
  }
}

function edit(list: Readonly<Box>[], box: Readonly<Box>, adds: boolean): void {
  if (adds) list.push(box);
  else list.splice(list.lastIndexOf(box), 1);
}

const cell = (coordinate: number): number => Math.floor(coordinate / COLUMN) | 0;
const columnKey = (u: number, v: number): number => u * 0x4000 + v;

/** Bit 1 if a wall lies before the point on a line along the axis, and bit 2 if one lies after it. */
function wallsAlong(
  column: readonly Readonly<Box>[] | undefined,
  wide: readonly Readonly<Box>[],
  at: Point,
  axis: number,
): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const x = at[u];
  const y = at[v];
  let sides = 0;
  for (let i = -wide.length; i < (column?.length ?? 0) && sides < 3; i++) {
    const box = i < 0 ? wide[-1 - i] : column![i];
    if (x < box[u] || x > box[u + 3] || y < box[v] || y > box[v + 3]) continue;
    if (box[axis + 3] < at[axis]) sides |= 1;
    else if (box[axis] > at[axis]) sides |= 2;
  }
  return sides;
}

function probe(out: MapPoint, { positions, normals }: Facet): Point {
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    for (let at = axis; at < positions.length; at += 3) sum += positions[at];
    out[axis] = (sum * 3) / positions.length + normals[axis] * PROBE_DISTANCE;
  }
  return out;
}

/** Whether a line along some axis may pass through one box and the probes of the other. */
function areInLine(a: Readonly<Box>, b: Readonly<Box>): boolean {
  let apart = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (a[axis] > b[axis + 3] + PROBE_DISTANCE || b[axis] > a[axis + 3] + PROBE_DISTANCE) apart++;
  }
  return apart < 2;
}
