import { expect, it } from 'vitest';
import { createGraphSearch, createGridGraph } from '../../src/navigation/index.js';
import { randomOf } from '../../src/random.js';

const gridOf = (rows, diagonal) =>
  createGridGraph({
    width: rows[0].length,
    height: rows.length,
    diagonal,
    cost: (x, y) => (rows[y][x] === '#' ? Infinity : 1),
  });

it('goes round walls, and cuts no corner', () => {
  const rows = ['.#.', '.#.', '...'];
  expect(createGraphSearch(gridOf(rows)).findPath(0, 2)).toEqual({
    nodes: [0, 3, 6, 7, 8, 5, 2],
    cost: 6,
    complete: true,
  });
  expect(createGraphSearch(gridOf(['..', '..'])).findPath(0, 3).cost).toBe(Math.SQRT2);
  expect(createGraphSearch(gridOf(['..', '..'], false)).findPath(0, 3).cost).toBe(2);
});

it('ends as near as it can when walled off, or out of visits', () => {
  expect(createGraphSearch(gridOf(['..#.'])).findPath(0, 3)).toEqual({
    nodes: [0, 1],
    cost: 1,
    complete: false,
  });
  expect(createGraphSearch(gridOf(['......'])).findPath(0, 5, 3)).toMatchObject({
    nodes: [0, 1, 2],
    complete: false,
  });
});

it('finds the costs that relaxing every edge does', () => {
  const cost = (x, y) => (randomOf(x * 99 + y) < 0.2 ? Infinity : 1 + 5 * randomOf(x + y * 77));
  const graph = createGridGraph({ width: 12, height: 12, cost });
  const costs = Array(graph.size).fill(Infinity);
  costs[66] = 0;
  for (let round = 0; round < graph.size; round++) {
    costs.forEach((own, node) =>
      graph.neighbours(node, (next, step) => (costs[next] = Math.min(costs[next], own + step))),
    );
  }
  const search = createGraphSearch(graph);
  expect(costs.filter(Number.isFinite).length).toBeGreaterThan(80);
  costs.forEach((wanted, goal) => {
    const { complete, cost } = search.findPath(66, goal);
    expect(complete ? cost : Infinity).toBeCloseTo(wanted, 9);
  });
});

it.each([true, false])(
  'crosses open ground without trying all of it (diagonal: %s)',
  (diagonal) => {
    const graph = createGridGraph({ width: 200, height: 200, diagonal, cost: () => 1 });
    expect(createGraphSearch(graph).findPath(0, 120 * 200 + 199, 330).complete).toBe(true);
  },
);

it('refuses a node or a cost that cannot be', () => {
  const search = createGraphSearch({ size: 2, neighbours: (_, visit) => visit(1, -1) });
  expect(() => search.findPath(0, 2)).toThrow(/no node 2/);
  expect(() => search.findPath(0, 1)).toThrow(/costs -1/);
  const free = createGraphSearch(createGridGraph({ width: 2, height: 1, cost: () => 0 }));
  expect(() => free.findPath(0, 1)).toThrow(/cell at 1, 0 costs 0/);
});
