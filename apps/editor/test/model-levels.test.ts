// What the compiler and the game make of the editor's sectors, portals and doors.
import { readFileSync } from 'node:fs';
import { toEngineSpace, type MapPoint } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { writeLevelDocument } from '@zfx/level/document';
import { readMap } from '@zfx/level/map';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { createWorld } from '@zfx/world';
import { expect, test } from 'vitest';
import { boxBrush, faceCorners } from '../src/geometry/index.js';
import { createEditor, type Editor } from '../src/model/index.js';
import { addBox, all, chosen, expectRefusal, made, reloaded } from './model-scenes.js';

const compile = (e: Editor) => compileLevel(reloaded(e), { light: false, workers: 0 });
const linkKeys = (e: Editor) => e.links.value.map(({ key }) => key).sort();

/** Sets off the level's door, and gives its offset after each of some numbers of ticks. */
function slide(level: Parameters<typeof createWorld>[0], ...ticks: number[]) {
  const world = createWorld(level);
  expect(world.warnings).toEqual([]);
  const door = world.entities.findIndex(({ classname }) => classname === 'func_door');
  world.activate(door);
  return ticks.map((count) => {
    for (let i = 0; i < count; i++) world.step([]);
    return Array.from(world.offsetOf([0, 0, 0] as never, door), (v) => Number(v.toFixed(3)) + 0);
  });
}

/** Two sectors of six polygons, which meet at X = 128. Gives the two polygons that lie there. */
function twoSectors(e: Editor) {
  return ['west', 'east'].map((name, i) => {
    e.addSector(name);
    const room = boxBrush([128 * i, 0, 0, 128 * i + 128, 128, 128], 't');
    const ids = room.faces.map((_, face) => made(e, e.addPolygon(faceCorners(room, face))));
    e.select(ids);
    e.flipFaces();
    e.addEntity('info_player_deathmatch', [64 + 128 * i, 64, 24]);
    return ids.find((id) => e.verticesOf(id).every(([x]) => x === 128))!;
  });
}

function addDoor(e: Editor) {
  const slab = boxBrush([124, 0, 0, 132, 128, 128], 't');
  e.select(slab.faces.map((_, face) => made(e, e.addPolygon(faceCorners(slab, face)))));
  e.groupToMesh('leaf');
  return made(e, e.convertToDoor({ axis: 1, distance: -96, time: 0.5 }));
}

test.each(['door', 'portals'])(
  'X11 sectors, portals and a door compile, the %s first',
  async (first) => {
    const e = createEditor();
    const quads = twoSectors(e);
    expect(quads.map((id) => e.isEditable(id))).toEqual([false, true]);
    expectRefusal(e, () => e.addSector('west'), /already/);
    if (first === 'door') addDoor(e);
    e.setActiveSector(undefined);
    e.select(quads);
    made(e, e.convertToPortal());
    if (first !== 'door') addDoor(e);
    e.renameSector('west', 'hall');
    e.setAmbient('hall', [0.25, 0, 0.5]);
    e.open(reloaded(e));
    expect(linkKeys(e)).toEqual(['pair', 'pair', 'portal', 'portal']);
    expect(e.problems.value).toEqual([]);

    const { level, warnings } = await compile(e);
    expect(warnings).toEqual([]);
    expect(level.sectors).toMatchObject([
      { name: 'hall', ambient: [0.25, 0, 0.5] },
      { name: 'east' },
    ]);
    expect(
      level.portals.gates.map(({ id, portals, doors }) => [id, portals, doors.length]),
    ).toEqual([
      [1, [0], 1],
      [2, [0], 1],
    ]);
    expect(slide(level, 15, 15, 15)).toEqual([-48, -96, -96].map((y) => toEngineSpace([0, y, 0])));

    const [west, east] = all(e, 'portal');
    e.setPortal(east.id, { targets: [west.node.id], order: 'shuffle' });
    e.removeSector('hall');
    expect(e.document.value.portals).toMatchObject([{ id: 2 }]);
    expect(writeLevelDocument(e.document.value)).not.toMatch(/hall|targets|order/);
    expect([linkKeys(e), e.statistics.value.spawnPoints]).toEqual([['portal'], 1]);
  },
);

test('a hollowed box, split by a grouped door and a portal, is sealed and has two sectors', async () => {
  const e = createEditor();
  e.addLayer();
  addBox(e, [-16, -16, -16, 272, 144, 144]);
  e.hollow(16);
  addBox(e, [120, 0, 0, 136, 128, 128]);
  addBox(e, [112, 32, 0, 144, 96, 96]);
  e.subtract();
  const leaf = addBox(e, [124, 32, 0, 132, 96, 96]);
  e.duplicate([0, 0, 0]);
  e.convertToPortal();
  e.select([leaf]);
  e.convertToDoor();
  e.group();
  for (const x of [64, 192]) e.addEntity('info_player_deathmatch', [x, 64, 24]);
  const { level, warnings, leak } = await compile(e);
  expect([warnings, leak, level.sectors!.length, linkKeys(e)]).toEqual([
    [],
    undefined,
    2,
    ['portal'],
  ]);
  expect(level.portals.gates).toMatchObject([{ id: 1, doors: [expect.any(Number)] }]);
  expect(slide(level, 60)).toEqual([[0, 3, 0]]);
});

test('E17 a door slides its signed distance on any axis in its time, also once turned', async () => {
  const e = createEditor();
  addBox(e, [-16, -16, -16, 2048, 512, 512]);
  e.hollow(16);
  e.addEntity('info_player_deathmatch', [32, 32, 24]);
  const addLeaf = (i: number, axis: number, distance: number): void => {
    addBox(e, [128 + i * 192, 200, 200, 160 + i * 192, 208, 264]);
    made(e, e.convertToDoor({ axis: axis as 0, distance, time: 2 }));
  };
  const ends = [0, 1, 2, 3, 4, 5].map((i): MapPoint => {
    const [axis, distance] = [i % 3, i < 3 ? 40 : -72];
    addLeaf(i, axis, distance);
    return [0, 0, 0].with(axis, distance) as MapPoint;
  });
  addLeaf(6, 0, -72);
  e.rotate(2, 90);
  addLeaf(7, 0, 40);
  e.mirror(0);
  addLeaf(8, 2, 40);
  e.rotate(0, 30);
  ends.push([0, -72, 0], [-40, 0, 0], [0, -20, 20 * Math.sqrt(3)]);

  const world = createWorld((await compile(e)).level);
  const doors = world.entities.flatMap(({ classname }, i) => (classname === 'func_door' ? i : []));
  for (const door of doors) world.activate(door);
  for (const share of [0.5, 1]) {
    for (let tick = 0; tick < 60; tick++) world.step([]);
    expect(doors.map((door) => [...world.offsetOf([0, 0, 0] as never, door)])).toEqual(
      ends.map((end) => Array.from(toEngineSpace(end), (v) => expect.closeTo(v * share, 3))),
    );
  }
});

const hasMaps = hasData('editing real maps');

test.runIf(hasMaps).each(['librequake/lqdm9', 'openarena/oacmpdm5'])(
  'all of %s is turned, and pasted into another level, with its links',
  (name) => {
    const { document } = readMap(readFileSync(dataPath('maps', `${name}.map`)));
    const e = createEditor({ document });
    const { min, max } = e.boundsOf(e.world().id)!;
    e.selectAll();
    made(e, e.rotate(2, 90, [0, 0, 0]));
    const turned: MapPoint = [-max[1], min[0], min[2]];
    e.boundsOf(e.world().id)!.min.forEach((value, i) => expect(value).toBeCloseTo(turned[i]));
    const other = createEditor();
    made(other, other.paste(e.copy()!));
    expect(other.statistics.value).toEqual(e.statistics.value);
    expect([chosen(other).length > 100, linkKeys(other)]).toEqual([true, linkKeys(e)]);
    e.undo();
    expect(e.document.value).toBe(document);
  },
);
