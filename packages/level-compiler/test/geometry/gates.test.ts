import { describe, expect, it } from 'vitest';
import { boxPlanes } from '../../../level/test/maps.js';
import {
  box,
  compile,
  compileGeometry,
  entity,
  polygon,
  read,
  sectorPolygons,
  start,
  twoRooms,
  upright,
  walls,
  world,
} from './build.js';
import {
  badPortals,
  cellAtMap,
  codes,
  cornersOfPortal,
  facesOfCell,
  openEdges,
  portalArea,
} from './inspect.js';

const sectorAt = (level, point) => level.sectors[level.cells.sectors[cellAtMap(level, point)]];
const gateArea = (level, { portals }) => portals.reduce((sum, i) => sum + portalArea(level, i), 0);
const door = (from, to, texture = 'door', top = 96) =>
  entity('func_door', {}, box(texture, [252, from, 0], [260, to, top]));
const [WEST, EAST] = [
  [32, 32, 32],
  [480, 32, 32],
];

describe('among brushes', () => {
  it('halves a cell that is far longer than the others', async () => {
    const crates = [0, 1, 2].map((i) =>
      box('crate', [40 + i * 40, 100, 0], [60 + i * 40, 150, 20 + i * 9]),
    );
    const { level } = await compile(
      world(...walls([0, 0, 0], [4096, 256, 128]), ...crates),
      start(),
    );
    const xs = level.portals.corners.filter((_, i) => i % 3 === 0);
    expect(xs.some((x) => Math.abs(x * 32 - 2048) < 128)).toBe(true);
    expect(badPortals(level)).toEqual([]);
  });

  it('puts a portal where a hint is', async () => {
    const faces = boxPlanes([100, 0, 0], [120, 256, 128]).map(
      (plane, i) => `${plane} ${i === 0 ? 'hint' : 'hintskip'} 0 0 0 1 1\n`,
    );
    const { level } = await compile(world(...walls(), `{\n${faces.join('')}}\n`), start());
    expect([...level.portals.cells].sort()).toEqual([0, 1]);
    expect(cornersOfPortal(level, 0).map(([x]) => x * 32)).toEqual([100, 100, 100, 100]);
    expect([level.sectors.length, level.portals.gates.length]).toEqual([1, 0]);
  });

  it.each([
    ['a door', [door(96, 160)], [2]],
    ['a pair of doors', [door(96, 128), door(128, 160)], [2, 3]],
    ['a door wider than it', [door(80, 170, 'door', 110)], [2]],
    [
      'a door in a frame of detail',
      [door(104, 160), entity('func_detail', {}, box('frame', [248, 96, 0], [264, 104, 96]))],
      [2],
    ],
  ])('makes a gate of the opening that is filled by %s', async (_, entities, doors) => {
    const { level } = await compile(world(...twoRooms), start(), ...entities);
    expect(level.portals.gates).toMatchObject([{ doors }]);
    expect(gateArea(level, level.portals.gates[0])).toBe(64 * 96);
    expect(sectorAt(level, WEST)).not.toBe(sectorAt(level, EAST));
    expect(badPortals(level)).toEqual([]);
  });

  it.each([
    ['leaves a gap', door(96, 160, 'door', 95)],
    ['has holes', door(96, 160, '{bars')],
    ['is invisible', door(96, 160, 'skip')],
  ])('makes none for a door that %s', async (_, text) => {
    const { level } = await compile(world(...twoRooms), start(), text);
    expect([level.portals.gates, level.sectors.length]).toEqual([[], 1]);
  });

  it('divides sectors at a hand-placed portal, which a door shuts', async () => {
    const document = read(world(...twoRooms), start(), door(96, 160));
    document.entities[1].sector = 'hall';
    document.sectors = [{ name: 'hall' }, { name: 'vault', ambient: [0.1, 0.2, 0.3] }];
    document.portals = [
      { id: 7, sector: 'vault', corners: upright([254, 80], [254, 170], -8, 110) },
    ];
    const { level, warnings } = await compileGeometry(document);
    expect(warnings).toEqual([]);
    expect(level.portals.gates).toMatchObject([{ id: 7, doors: [2] }]);
    expect(gateArea(level, level.portals.gates[0])).toBe(64 * 96);
    expect(sectorAt(level, WEST).name).toBe('hall');
    expect(sectorAt(level, EAST)).toEqual(document.sectors[1]);
  });

  it.each(['brushes', 'group'])('names a room by the wall in it, in sectors by %s', async (by) => {
    // The middle of each shared wall is in the west room, and that of the east wall is covered.
    const [west, ...rest] = walls([-512, 0, 0], [512, 256, 128]);
    const [east] = rest.splice(2, 1);
    const document = read(
      world(west, east, ...twoRooms.slice(6)),
      start(),
      door(96, 160),
      entity('func_group', {}, ...rest),
      entity('func_group', {}, box('pillar', [480, 96, 0], [512, 160, 128])),
    );
    const [, , , hall, pillar] = document.entities;
    for (const each of by === 'group' ? [hall] : hall.brushes) each.sector = 'hall';
    pillar.brushes[0].sector = 'pillar';
    const { level } = await compileGeometry(document);
    expect(level.sectors.map(({ name }) => name)).toEqual(['hall', 'hall']);
  });

  it('lists the faces of each mesh that casts shadows', async () => {
    const document = read(world(...walls()), start(), entity('func_group', { _shadow: -1 }));
    const mesh = (...xs) => ({
      name: 'screen',
      polygons: xs.map((x) => polygon(upright([x, 64], [x, 128], 8, 64))),
    });
    document.entities[0].meshes = [mesh(40, 48), mesh(400), mesh(56)];
    document.entities[2].meshes = [mesh(64)];
    const { models, faces, vertices } = (await compileGeometry(document)).level;
    const [a, b, c, d, ...more] = models[0].meshes;
    const xs = (from, to) =>
      [...faces.firstVertex.slice(from, to)].map((vertex) => vertices.positions[vertex * 3] * 32);
    expect([xs(a, b), xs(c, d), more]).toEqual([[40, 48], [56], []]);
  });

  it('keeps the outline of a portal that stands free, and of a mirror on a wall', async () => {
    const document = read(world(...walls()), start());
    document.portals = [
      {
        id: 1,
        corners: upright([100, 100], [130, 140], 10, 90),
        targets: [2, 9],
        order: 'shuffle',
      },
      { id: 2, corners: upright([0, 50], [0, 100], 10, 90), mirror: true },
    ];
    const result = await compileGeometry(document);
    const { gates, cells } = result.level.portals;
    expect(codes(result)).toEqual(['compile/missing-target']);
    expect(gates).toMatchObject([{ targets: [1], order: 'shuffle' }, { mirror: true }]);
    for (const gate of gates) expect(gateArea(result.level, gate)).toBeCloseTo(50 * 80, 1);
    expect(gates[1].portals.map((i) => cells[i * 2 + 1])).toContain(-1);
    expect(result.level.sectors).toHaveLength(1);
  });

  it('warns of a portal on a wall only if none looks out of it', async () => {
    const document = read(world(...walls()), start());
    const onWall = { id: 2, corners: upright([0, 50], [0, 100], 10, 90) };
    document.portals = [onWall];
    expect(codes(await compileGeometry(document))).toEqual(['compile/idle-portal']);
    document.portals.push({
      id: 1,
      corners: upright([100, 100], [130, 140], 10, 90),
      targets: [2],
    });
    expect(codes(await compileGeometry(document))).toEqual([]);
  });

  it.each([
    [
      'has no area',
      [
        [0, 0, 0],
        [9, 9, 9],
      ],
    ],
    [
      'is not flat',
      [
        [0, 0, 0],
        [99, 0, 0],
        [99, 99, 50],
        [0, 99, 0],
      ],
    ],
    [
      'is not convex',
      [
        [0, 0, 9],
        [99, 0, 9],
        [20, 20, 9],
        [0, 99, 9],
      ],
    ],
    [
      'reaches past',
      [
        [0, 0, 0],
        [NaN, 0, 0],
        [0, 9, 0],
      ],
    ],
  ])('skips a portal that %s', async (cause, corners) => {
    const document = {
      ...read(world(...walls()), start()),
      portals: [{ id: 1, corners, line: 77 }],
    };
    const { level, warnings } = await compileGeometry(document);
    expect(warnings).toMatchObject([{ line: 77, message: expect.stringContaining(cause) }]);
    expect(level.portals.gates).toEqual([]);
  });
});

describe('a level of polygon sectors', () => {
  /** A square room, and east of it one shaped like an L. */
  function rooms(...entities) {
    const document = read(world(), start(), ...entities);
    const square = [
      [0, 0],
      [128, 0],
      [128, 128],
      [0, 128],
    ];
    const ell = [
      [128, 0],
      [384, 0],
      [384, 384],
      [256, 384],
      [256, 128],
      [128, 128],
    ];
    document.sectors = [{ name: 'square', ambient: [1, 0, 0] }, { name: 'ell' }];
    document.entities[0].polygons = [
      ...sectorPolygons('square', square, [1]),
      ...sectorPolygons('ell', ell, [5]),
    ];
    document.portals = [
      { id: 1, sector: 'square', corners: upright([128, 128], [128, 0]) },
      { id: 2, sector: 'ell', corners: upright([128, 0], [128, 128]) },
    ];
    return document;
  }

  it('has a cell for each sector, concave or not', async () => {
    const { level, warnings, convexCells } = await compileGeometry(rooms());
    expect([warnings, convexCells, level.sealed]).toEqual([[], false, true]);
    const points = [
      [9, 9, 9],
      [130, 9, 9],
      [300, 380, 120],
      [200, 200, 9],
      [9, 9, -9],
    ];
    expect(points.map((point) => cellAtMap(level, point))).toEqual([0, 1, 1, -1, -1]);
    expect([0, 1].map((cell) => facesOfCell(level, cell).length)).toEqual([5, 7]);
    expect(level.sectors[0]).toEqual({ name: 'square', ambient: [1, 0, 0] });
    expect([...level.cells.bounds]).toEqual([0, 0, -4, 4, 4, 0, 4, 0, -12, 12, 4, 0]);
    expect(level.models[0].collision.indices).toHaveLength(level.indices.length);
  });

  it('E16, X11: portals that touch pair, and link both ways', async () => {
    const { level } = await compileGeometry(rooms());
    expect([...level.portals.cells]).toEqual([0, 1]);
    expect(level.portals.gates).toMatchObject([
      { id: 1, portals: [0] },
      { id: 2, portals: [0] },
    ]);
    expect(badPortals(level)).toEqual([]);
  });

  it.each([
    ['one is missing', (portals) => portals.pop()],
    ['they name no sector', (portals) => portals.forEach((portal) => delete portal.sector)],
    ['one is wound the wrong way', (portals) => portals[0].corners.reverse()],
    [
      'they are half a unit apart',
      (portals) => portals[1].corners.forEach((corner) => (corner[0] += 0.5)),
    ],
  ])('joins the sectors though %s', async (_, change) => {
    const document = rooms();
    change(document.portals);
    const { level, warnings } = await compileGeometry(document);
    expect([[...level.portals.cells], warnings]).toEqual([[0, 1], []]);
    expect(badPortals(level)).toEqual([]);
  });

  it('warns of an opening that the portals leave partly bare', async () => {
    const document = rooms();
    for (const { corners } of document.portals) for (const corner of corners) corner[2] /= 2;
    const { warnings } = await compileGeometry(document);
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/"square" and "ell" are open to each other at 128 64 96/),
    ]);
  });

  it('warns of a sector name that is misspelled, with its line', async () => {
    const document = rooms();
    Object.assign(document.entities[0].polygons[0], { sector: 'Square', line: 7 });
    Object.assign(document.portals[1], { sector: 'el', line: 9 });
    const { warnings } = await compileGeometry(document);
    const unknown = warnings.filter(({ code }) => code === 'compile/unknown-sector');
    expect(unknown.map(({ line }) => line)).toEqual([7, 9]);
  });

  it('E16: pairs no portal with one of its own sector', async () => {
    const document = rooms();
    const corners = upright([64, 0], [64, 128]);
    document.portals.push(
      { id: 3, sector: 'square', corners },
      { id: 4, sector: 'square', corners: corners.toReversed() },
    );
    const result = await compileGeometry(document);
    expect([...result.level.portals.cells]).toEqual([0, 1, 0, -1, 0, -1]);
    expect(codes(result)).toEqual(['compile/idle-portal', 'compile/idle-portal']);
  });

  it('leaves no cracks where a wall is built of several polygons', async () => {
    const document = rooms();
    const halves = [
      upright([50, 0], [0, 0]),
      upright([128, 0], [50, 0], 0, 40),
      upright([128, 0], [50, 0], 40),
    ];
    const { polygons } = document.entities[0];
    polygons.splice(2, 1, ...halves.map((points) => polygon(points, 'square')));
    for (const corner of polygons[0].corners) corner[3] = corner[0] / 32;
    const { level } = await compileGeometry(document);
    expect([level.sealed, openEdges(level)]).toEqual([true, []]);
    const { positions, uvs } = level.vertices;
    expect(level.faces.firstVertex[1]).toBe(5);
    for (let i = 0; i < 5; i++) expect(uvs[i * 2]).toBe(positions[i * 3]);
  });

  it('keeps the space behind a lone polygon or in a mesh in its sector', async () => {
    const document = rooms();
    document.entities[0].polygons.push(polygon(upright([40, 40], [40, 80], 20, 60), 'square'));
    const table = polygon([
      [100, 9, 30],
      [160, 9, 30],
      [160, 60, 30],
    ]);
    document.entities[0].meshes = [{ name: 'table', polygons: [table] }];
    const { level } = await compileGeometry(document);
    expect([38, 42].map((x) => cellAtMap(level, [x, 60, 40]))).toEqual([0, 0]);
    for (const cell of [0, 1]) expect(facesOfCell(level, cell)).toContain(13);
  });

  it('lets a door that is a mesh shut the portals that it covers', async () => {
    const document = rooms(entity('func_door'));
    const leaf = [polygon(upright([126, 128], [126, 0])), polygon(upright([130, 0], [130, 128]))];
    document.entities[2].meshes = [{ name: 'leaf', polygons: leaf }];
    const { level } = await compileGeometry(document);
    expect(level.portals.gates.map(({ doors }) => doors)).toEqual([[2], [2]]);
  });

  it('leaks through a missing wall, and still has its cells', async () => {
    const document = rooms();
    document.entities[0].polygons.splice(1, 1);
    const result = await compileGeometry(document);
    expect([codes(result), result.level.sealed]).toEqual([['compile/leak'], false]);
    expect(cellAtMap(result.level, [9, 9, 9])).toBe(0);
  });

  it('is not what a leaking level of brushes with a stray polygon becomes', async () => {
    const document = read(world(...walls().slice(1)), start());
    document.entities[0].polygons = [polygon(upright([40, 40], [40, 80]), 'hall')];
    const result = await compileGeometry(document);
    expect([codes(result), result.convexCells]).toEqual([['compile/leak'], true]);
  });

  it('is still one when a brush stands in it', async () => {
    const document = rooms();
    document.entities[0].brushes = read(
      world(box('crate', [60, 60, 0], [90, 90, 30])),
    ).entities[0].brushes;
    const { level, warnings } = await compileGeometry(document);
    expect([warnings, level.sectors.length]).toEqual([[], 2]);
    expect(facesOfCell(level, 0)).toHaveLength(5 + 6);
  });
});
