import { ZfxError } from '@zfx/core';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { Area } from '../types.js';
import { CLEAR, type Stage } from './stage.js';

/** The four ways from a cell. Each is a quarter turn from the one before. */
export const WAYS: readonly ReadonlyVec3[] = [
  [1, 0, 0],
  [0, 0, 1],
  [-1, 0, 0],
  [0, 0, -1],
];
/** What lies beside a cell, if not another cell. */
export const WALL = -1;
export const LEDGE = -2;

const MAX_CELLS = 2_000_000;
/** Bits of a column's key for each axis. No mesh is wide enough for two columns to share a key. */
const KEY_BITS = 15;
const KEY_MASK = (1 << KEY_BITS) - 1;
/** Shares of a stair's height from which the body is let down: less if the ceiling is low. */
const LIFTS = [1, 0.5, 0.25, 0];
/** The cells around a seed, nearest first, as its own may be in a wall. */
const AROUND = [0, 0, 1, 0, -1, 0, 0, 1, 0, -1, 1, 1, -1, 1, 1, -1, -1, -1];

/**
 * The points of a grid at which the body can stand. They are found by spreading from seeds with the
 * body's own box, so whatever stops a player stops them, and no roof or void is ever visited.
 */
export class Floor {
  readonly cellSize: number;
  /** By cell. */
  readonly places: Vec3[] = [];
  readonly areas: number[] = [];
  /** The entity that it stands on, or 0. */
  readonly bodies: number[] = [];
  /** Four to a cell: a cell, `WALL` or `LEDGE`. */
  readonly sides: number[] = [];
  readonly #stage: Stage;
  readonly #columns = new Map<number, number>();
  /** The next cell in the same column, or -1. */
  readonly #below: number[] = [];
  readonly #probe = vec3.create();

  constructor(stage: Stage, cellSize: number) {
    this.#stage = stage;
    this.cellSize = cellSize;
  }

  /** The cell within a stair's height of a point, or -1. */
  cellAt(point: ReadonlyVec3): number {
    const reach = this.#stage.tuning.stepHeight + CLEAR;
    let cell = this.#columns.get(this.#keyOf(point)) ?? -1;
    while (cell >= 0 && Math.abs(this.places[cell][1] - point[1]) > reach) cell = this.#below[cell];
    return cell;
  }

  /** Finds or adds the cell where the body stands at about this point. Returns it, or less than 0. */
  seed(point: ReadonlyVec3): number {
    const { cellSize } = this;
    for (let i = 0; i < AROUND.length; i += 2) {
      const x = (Math.floor(point[0] / cellSize) + AROUND[i] + 0.5) * cellSize;
      const z = (Math.floor(point[2] / cellSize) + AROUND[i + 1] + 0.5) * cellSize;
      const cell = this.#stepTo(x, point[1], z);
      if (cell >= 0) return cell;
    }
    return WALL;
  }

  /** Adds all that can be walked to from the cells so far. */
  spread(): void {
    const { places, sides, cellSize } = this;
    for (let cell = sides.length / 4; cell < places.length; cell++) {
      const [x, y, z] = places[cell];
      for (const way of WAYS) {
        sides.push(this.#stepTo(x + way[0] * cellSize, y, z + way[2] * cellSize));
      }
    }
  }

  /**
   * The cells to keep. A box can hang on by its very edge, so the two rows along each ledge are left
   * out, unless the second is all that there is.
   */
  firmCells(): number[] {
    const { sides, places } = this;
    const depths = new Uint8Array(places.length).fill(2);
    sides.forEach((side, at) => side === LEDGE && (depths[at >> 2] = 0));
    const isBeside = (cell: number, depth: number): boolean => {
      for (let way = 0; way < 4; way++) {
        const next = sides[cell * 4 + way];
        if (next < 0) continue;
        if (depths[next] === depth || depths[sides[next * 4 + ((way + 1) & 3)]] === depth)
          return true;
      }
      return false;
    };
    const cells = [...places.keys()];
    for (const cell of cells) if (depths[cell] === 2 && isBeside(cell, 0)) depths[cell] = 1;
    return cells.filter((cell) => depths[cell] === 2 || (depths[cell] === 1 && !isBeside(cell, 2)));
  }

  #stepTo(x: number, y: number, z: number): number {
    const stage = this.#stage;
    const { stepHeight } = stage.tuning;
    const known = this.cellAt(vec3.set(this.#probe, x, y, z));
    if (known >= 0) return known;
    for (const share of LIFTS) {
      const lift = share * stepHeight + CLEAR / 2;
      this.#probe[1] = y + lift;
      if (stage.drop(this.#probe, lift + stepHeight + CLEAR / 2)) return this.#add(stage.end);
      if (!stage.trace.startSolid) return stage.end[1] > y ? WALL : LEDGE;
    }
    return WALL;
  }

  #add(feet: ReadonlyVec3): number {
    const stage = this.#stage;
    const { body } = stage;
    const role = body ? stage.world?.entities[body].route?.role : undefined;
    if (role === 'train' || stage.isUnsafe(feet)) return LEDGE;
    if (this.places.length === MAX_CELLS) {
      const area = Math.round(MAX_CELLS * this.cellSize ** 2);
      const message = `There is more than ${area} m² to walk on. Give a larger "cellSize".`;
      throw new ZfxError('ai/too-large', message);
    }
    const key = this.#keyOf(feet);
    this.#below.push(this.#columns.get(key) ?? -1);
    this.#columns.set(key, this.places.length);
    this.areas.push(role ? Area.mover : stage.isSwimming(feet) ? Area.water : Area.ground);
    this.bodies.push(body);
    return this.places.push(vec3.clone(feet)) - 1;
  }

  #keyOf(point: ReadonlyVec3): number {
    const x = Math.floor(point[0] / this.cellSize) & KEY_MASK;
    return (x << KEY_BITS) | (Math.floor(point[2] / this.cellSize) & KEY_MASK);
  }
}
