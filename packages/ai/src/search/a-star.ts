import { ZfxError } from '@zfx/core';
import { Frontier } from './frontier.js';

/** Nodes are the whole numbers below `size`. */
export interface Graph {
  readonly size: number;
  /** Calls `visit` for each edge out of a node, with a cost of 0 or more. Infinity bars the edge. */
  neighbours(node: number, visit: (next: number, cost: number) => void): void;
  /** Never more than the true cost, or the path may not be the cheapest. Default: 0. */
  estimate?(node: number, goal: number): number;
}

export interface GraphPath {
  /** From the start on. */
  readonly nodes: number[];
  readonly cost: number;
  /** If false, it ends at the node with the least estimate instead. */
  readonly complete: boolean;
}

/** A* over one graph. */
export interface GraphSearch {
  /** @param maxVisits After so many nodes it gives a partial path. Default: no limit. */
  findPath(start: number, goal: number, maxVisits?: number): GraphPath;
}

/** Share of a cost. Sums of the same steps in another order differ by less, and are no gain. */
const ROUNDING = 1e-12;
/** Of equally good nodes the one nearest the goal goes first, or all open ground would be tried. */
const TIE_BREAK = 1e-9;

/** A*. The graph may change between searches. */
export function createGraphSearch(graph: Graph): GraphSearch {
  const frontier = new Frontier();
  let node = 0;
  let target = 0;
  const check = (value: number): void => {
    if (Number.isInteger(value) && value >= 0 && value < graph.size) return;
    throw new ZfxError(
      'ai/no-such-node',
      `There is no node ${value}. The graph has ${graph.size}.`,
    );
  };
  const estimate = (from: number): number => graph.estimate?.(from, target) ?? 0;
  const visit = (next: number, step: number): void => {
    check(next);
    if (!(step >= 0)) {
      const message = `The edge from ${node} to ${next} costs ${step}. Give 0 or more.`;
      throw new ZfxError('ai/bad-cost', message);
    }
    const cost = frontier.costs[node] + step;
    if (step === Infinity || !frontier.improves(next, cost * (1 + ROUNDING))) return;
    frontier.add(next, node, cost, cost + estimate(next) * (1 + TIE_BREAK));
  };
  return {
    findPath(start, goal, maxVisits = Infinity) {
      check(start);
      check(goal);
      target = goal;
      frontier.begin(graph.size);
      frontier.add(start, -1, 0, 0);
      let best = start;
      let least = Infinity;
      for (let visits = 0; visits < maxVisits && (node = frontier.take()) >= 0; visits++) {
        const left = node === goal ? -1 : estimate(node);
        if (left < least) [best, least] = [node, left];
        if (node === goal) break;
        graph.neighbours(node, visit);
      }
      return { nodes: frontier.trail(best), cost: frontier.costs[best], complete: best === goal };
    },
  };
}

export interface GridOptions {
  readonly width: number;
  readonly height: number;
  /** Of entering a cell: 1 or more, or Infinity for a wall. It is asked anew in each search. */
  readonly cost: (x: number, y: number) => number;
  /** Whether to step diagonally too, though never past a wall's corner. Default true. */
  readonly diagonal?: boolean | undefined;
}

/** A graph in which the cell at `x`, `y` is node `y * width + x`. */
export function createGridGraph({ width, height, cost, diagonal = true }: GridOptions): Graph {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    const message = `The grid is ${width} by ${height}. Give whole numbers above 0.`;
    throw new ZfxError('ai/bad-option', message);
  }
  const costAt = (x: number, y: number): number => {
    const value = x >= 0 && y >= 0 && x < width && y < height ? cost(x, y) : Infinity;
    if (value >= 1) return value;
    // The estimate would be too high, and the path silently not the cheapest.
    const message = `The cell at ${x}, ${y} costs ${value}. Give 1 or more, or Infinity for a wall.`;
    throw new ZfxError('ai/bad-cost', message);
  };
  return {
    size: width * height,
    neighbours(node, visit) {
      const x = node % width;
      const y = (node - x) / width;
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const isDiagonal = dx !== 0 && dy !== 0;
          if (dx === 0 && dy === 0) continue;
          if (isDiagonal && (!diagonal || costAt(x + dx, y) + costAt(x, y + dy) === Infinity))
            continue;
          const step = costAt(x + dx, y + dy) * (isDiagonal ? Math.SQRT2 : 1);
          if (step !== Infinity) visit(node + dy * width + dx, step);
        }
      }
    },
    estimate(node, goal) {
      const dx = Math.abs((node % width) - (goal % width));
      const dy = Math.abs(Math.floor(node / width) - Math.floor(goal / width));
      return dx + dy - (diagonal ? (2 - Math.SQRT2) * Math.min(dx, dy) : 0);
    },
  };
}
