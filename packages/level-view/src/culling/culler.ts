import { cellAt, type Level, type LevelModel } from '@zfx/level';
import type { Camera } from '@zfx/renderer';
import { createPortalGraph, createPortalView } from '@zfx/scene-management';
import type { PortalGraph, PortalView } from '@zfx/scene-management';
import { CellSearch } from './cell-search.js';
import { FaceSet } from './face-set.js';
import { measureFaces, type FaceShapes } from './face-shapes.js';
import { Sight } from './sight.js';

/** Each can be changed at any time, by assigning to it. The stages are all on by default. */
export interface Culling {
  /** Keeps the cells that may be seen from anywhere in the camera's cell. */
  pvs: boolean;
  /** Keeps the cells that the camera sees through open portals. */
  portals: boolean;
  /** Keeps the faces that are in the view, as those portals have narrowed it. */
  frustum: boolean;
  /** Drops the faces that face away. */
  backFaces: boolean;
  /** Culls for this camera, whichever draws: leave one behind, and fly out to see what it sees. */
  from: Camera | undefined;
}

/** What was left after each stage. */
export interface CullingStats {
  /** The camera's, or -1 in a wall, in the void and without perspective. */
  readonly cell: number;
  readonly cellsInPvs: number;
  readonly cells: number;
  /** Those seen through. */
  readonly portals: number;
  readonly faces: number;
  readonly triangles: number;
}

/** Metres that the eye must be behind a face, for rounding not to matter. */
const BEHIND = 0.01;

function countBits(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Finds the cells and faces that a view may see. */
export class Culler {
  readonly stages: Culling = {
    pvs: true,
    portals: true,
    frustum: true,
    backFaces: true,
    from: undefined,
  };
  readonly counts = { cell: -1, cellsInPvs: 0, cells: 0, portals: 0, faces: 0, triangles: 0 };
  readonly sight = new Sight();
  readonly search: CellSearch;
  readonly faces: FaceSet;
  readonly shapes: FaceShapes;
  readonly graph: PortalGraph;
  readonly #level: Level;
  readonly #portalView: PortalView;
  readonly #look: { allowed: Uint32Array | undefined; count: number };
  /** A bit for each cell. */
  readonly #pvs: Uint32Array;
  /** The first `counts.cells` are in view. */
  readonly #cells: Uint32Array;
  readonly #seen: Uint8Array;
  readonly #eyeBox = new Float64Array(6);
  /** Whether the view starts in a cell. From elsewhere, walls are seen through from behind. */
  #inside = false;
  #usesPortals = false;

  constructor(level: Level, exact: boolean | undefined) {
    const cellCount = level.cells.sectors.length;
    this.#level = level;
    this.search = new CellSearch(level);
    this.faces = new FaceSet(level);
    this.shapes = measureFaces(level);
    this.graph = createPortalGraph({ sectorCount: cellCount, portals: level.portals });
    this.#portalView = createPortalView(this.graph, { exact });
    this.#look = { allowed: undefined, count: 0 };
    this.#pvs = new Uint32Array(Math.ceil(cellCount / 32));
    this.#cells = new Uint32Array(cellCount);
    this.#seen = new Uint8Array(cellCount);
  }

  /** Finds the cells that `sight` sees, and the world's faces in them. */
  cull(): void {
    const { counts, stages } = this;
    for (let i = 0; i < counts.cells; i++) this.#seen[this.#cells[i]] = 0;
    counts.cells = counts.portals = counts.faces = counts.triangles = 0;
    this.faces.words.fill(0);

    const starts = this.#findStarts();
    const usesPvs = starts > 0 && stages.pvs && this.#level.cells.visibility !== undefined;
    this.#usesPortals = starts > 0 && stages.portals && this.graph.portalCount > 0;
    this.#inside = usesPvs || this.#usesPortals;
    this.#fillPvs(usesPvs ? starts : 0);
    if (this.#usesPortals) this.#followPortals(starts);
    else this.#listPvs();

    if (this.#inside) for (let i = 0; i < counts.cells; i++) this.#addCell(this.#cells[i]);
    else if (this.#level.models.length > 0) this.addModel(this.#level.models[0]);
  }

  /** Adds those of a model's faces that are in the frustum and face the eye. */
  addModel({ firstFace, faceCount }: LevelModel): void {
    const { frustum, backFaces } = this.stages;
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      if (this.faces.has(face) || (backFaces && this.#facesAway(face))) continue;
      if (!frustum || this.sight.frames(this.shapes.bounds, face * 6)) this.#add(face);
    }
  }

  isInPvs(cell: number): boolean {
    return (this.#pvs[cell >> 5] & (1 << cell)) !== 0;
  }

  seesCell(cell: number): boolean {
    return this.#seen[cell] === 1;
  }

  seesPortal(portal: number): boolean {
    return this.#usesPortals && this.#portalView.seesPortal(portal);
  }

  /** @param cells Those that it touches, if they are known. */
  seesBox(box: Float32Array | Float64Array, cells?: Uint32Array): boolean {
    const { frustum } = this.stages;
    if (frustum && !this.sight.frames(box, 0)) return false;
    if (!this.#inside) return true;
    const count = cells ? cells.length : this.search.around(box);
    cells ??= this.search.found;
    const narrowed = frustum && this.#usesPortals;
    for (let i = 0; i < count; i++) {
      if (this.#seen[cells[i]] && (!narrowed || this.#portalView.seesBox(cells[i], box, 0)))
        return true;
    }
    return false;
  }

  /** Leaves in `search.found` the cells in which the view's rays start. @returns How many. */
  #findStarts(): number {
    const { eye, hasOpening, opening } = this.sight;
    this.counts.cell = hasOpening || eye[3] === 0 ? -1 : cellAt(this.#level, eye);
    if (hasOpening) return this.search.around(opening);
    if (this.counts.cell < 0) return 0;
    for (let i = 0; i < 6; i++) this.#eyeBox[i] = eye[i % 3];
    return this.search.around(this.#eyeBox);
  }

  /** Joins the sets of the first `starts` cells found. With none, any cell may be seen. */
  #fillPvs(starts: number): void {
    const pvs = this.#pvs.fill(starts > 0 ? 0 : ~0);
    const { visibility, sectors } = this.#level.cells;
    for (let i = 0; i < starts; i++) {
      const cell = this.search.found[i];
      for (let word = 0; word < pvs.length; word++)
        pvs[word] |= visibility![cell * pvs.length + word];
      pvs[cell >> 5] |= 1 << cell;
    }
    if (sectors.length & 31) pvs[pvs.length - 1] &= ~(-1 << sectors.length);
    let count = 0;
    for (let word = 0; word < pvs.length; word++) count += countBits(pvs[word] | 0);
    this.counts.cellsInPvs = count;
  }

  #followPortals(starts: number): void {
    const view = this.#portalView;
    this.#look.allowed = this.#pvs;
    this.#look.count = starts;
    view.look(this.sight.viewProjection, this.search.found, this.#look);
    for (let i = 0; i < view.sectorCount; i++) this.#list(view.sectors[i]);
    this.counts.portals = view.portalCount;
  }

  #listPvs(): void {
    const pvs = this.#pvs;
    const { bounds } = this.#level.cells;
    for (let word = 0; word < pvs.length; word++) {
      for (let bits = pvs[word] | 0; bits !== 0; bits &= bits - 1) {
        const cell = word * 32 + 31 - Math.clz32(bits & -bits);
        if (!this.stages.frustum || this.sight.frames(bounds, cell * 6)) this.#list(cell);
      }
    }
  }

  #list(cell: number): void {
    this.#seen[cell] = 1;
    this.#cells[this.counts.cells++] = cell;
  }

  #addCell(cell: number): void {
    const { firstFace, faces } = this.#level.cells;
    const { frustum, backFaces } = this.stages;
    const { bounds } = this.shapes;
    for (let i = firstFace[cell]; i < firstFace[cell + 1]; i++) {
      const face = faces[i];
      if (this.faces.has(face) || (backFaces && this.#facesAway(face))) continue;
      const inView =
        !frustum ||
        (this.#usesPortals
          ? this.#portalView.seesBox(cell, bounds, face * 6)
          : this.sight.frames(bounds, face * 6));
      if (inView) this.#add(face);
    }
  }

  #facesAway(face: number): boolean {
    const { planes } = this.shapes;
    const { eye } = this.sight;
    const at = face * 4;
    const height = planes[at] * eye[0] + planes[at + 1] * eye[1] + planes[at + 2] * eye[2];
    return height + planes[at + 3] * eye[3] < -BEHIND;
  }

  #add(face: number): void {
    const { firstIndex } = this.#level.faces;
    this.faces.add(face);
    this.counts.faces++;
    this.counts.triangles += (firstIndex[face + 1] - firstIndex[face]) / 3;
  }
}
