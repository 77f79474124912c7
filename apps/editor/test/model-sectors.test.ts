import { cellAt } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { writeLevelDocument } from '@zfx/level/document';
import { expect, test } from 'vitest';
import { createEditor } from '../src/model/index.js';
import { outline, revealing } from '../src/ui/panels/outline.js';
import { addBox, all, chosen, expectRefusal, made, reloaded } from './model-scenes.js';
import { createDesk } from './mouse.js';

function twoRooms(options = {}) {
  const desk = createDesk();
  desk.use('room', options);
  desk.top.drag([-256, -128, 0], [0, 128, 0]);
  desk.top.drag([16, -128, 0], [256, 128, 0]);
  desk.use('doorway');
  return desk;
}

const sizes = (e) =>
  Object.fromEntries([...e.sectorContents()].map(([name, ids]) => [name, ids.length]));
const sectorsOf = (e, ids = chosen(e)) => [...new Set(ids.map((id) => e.sectorOf(id)))];

test('a room is locked, listed, copied and removed with its sector', () => {
  const { editor: e, top, use } = twoRooms();
  const free = addBox(e, [-64, 32, 0, -32, 64, 32]);
  e.setActiveSector('room1');
  e.selectAll();
  expect(chosen(e)).toEqual([
    ...e
      .sectorContents()
      .get('room1')
      .toSorted((a, b) => a - b),
    free,
  ]);
  expectRefusal(e, () => top.click([14, 0, 0]), /a wall of room2/);
  use('select');
  top.click([128, 64, 0]);
  expect([chosen(e), e.message.value.text]).toEqual([[], expect.stringContaining('is in room2')]);
  use('doorway');

  e.setActiveSector(undefined);
  top.click([-2, 0, 0]);
  expect(sectorsOf(e)).toEqual(['room1']);
  // Each wall is now three pieces, and the first room has the door.
  expect(sizes(e)).toEqual({ room1: 10, room2: 9 });
  const rows = outline(e, new Set(['sector room2']));
  expect(rows.filter((row) => row.isUnderSector)).toHaveLength(9);
  expect(new Set(rows.map(({ key }) => key)).size).toBe(rows.length);
  const keyOf = (sector) =>
    revealing(e, e.sectorContents().get(sector)[0], new Set(['sector room2'])).key;
  expect([keyOf('room1'), keyOf('room2')]).toEqual([
    expect.stringMatching(/^\d+$/),
    rows.find((row) => row.isUnderSector).key,
  ]);

  const before = e.document.value;
  e.setAmbient('room1', [0.5, 0, 0]);
  made(e, e.duplicateSector('room1', [0, 512, 0]));
  expect([sectorsOf(e), e.selectionBounds.value.min]).toEqual([['room3'], [-272, 368, -16]]);
  expect(e.document.value.sectors.at(-1)).toEqual({ name: 'room3', ambient: [0.5, 0, 0] });
  e.removeSector('room1');
  expect(sizes(createEditor({ document: reloaded(e) }))).toEqual({ room2: 9, room3: 10 });
  expect(all(e, 'brush').filter(({ id }) => !e.sectorOf(id))).toMatchObject([{ id: free }]);
  for (let i = 0; i < 3; i++) e.undo();
  expect(e.document.value).toBe(before);
});

test('a room has its sector’s ambient light by its walls, whatever stands in it', async () => {
  const { editor: e, top } = twoRooms({ 'With a light': false });
  top.click([14, 0, 0]);
  e.setAmbient('room2', [0, 0, 1]);
  e.setActiveSector('room2');
  e.addEntity('light', [-128, 0, 64]);
  addBox(e, [-64, 32, 0, -32, 64, 160]);
  const { level } = await compileLevel(e.document.value, { light: false, workers: 0 });
  const ambientAt = (x) => level.sectors[level.cells.sectors[cellAt(level, [x, 1, 0])]].ambient;
  expect([ambientAt(-4), ambientAt(4)]).toEqual([
    [0, 0, 0],
    [0, 0, 1],
  ]);
});

test('what is made of a brush stays in its sector, while none is active', () => {
  const { editor: e, top, use } = createDesk();
  e.addSector('hall');
  const id = addBox(e, [0, 0, 0, 128, 128, 128]);
  e.setActiveSector(undefined);
  const edits = {
    clip: () =>
      e.clip(
        [
          [0, 0, 64],
          [0, 64, 64],
          [64, 0, 64],
        ],
        'both',
      ),
    hollow: () => e.hollow(8),
    extrude: () => e.extrude(16, [{ id, face: 0 }]),
    split: () => (use('select'), top.drag([130, 64, 0], [66, 64, 0], { ctrl: true })),
    subtract: () => (addBox(e, [32, 32, 32, 64, 64, 256]), e.subtract()),
    merge: () => (addBox(e, [128, 0, 0, 256, 128, 128]), e.select([id], 'add'), e.mergeBrushes()),
    duplicate: () => e.duplicate(),
    paste: () => e.paste(e.copy()),
    prefab: () => e.insert(e.prefab()),
    door: () => e.convertToDoor() && e.convertToWorld(),
  };
  for (const [name, edit] of Object.entries(edits)) {
    e.select([id]);
    const before = e.document.value;
    edit();
    expect(e.document.value, name).not.toBe(before);
    expect(
      sectorsOf(
        e,
        all(e, 'brush').map((each) => each.id),
      ),
      name,
    ).toEqual(['hall']);
    while (e.document.value !== before) e.undo();
  }
});

test('a group across two sectors is edited only in its active part', () => {
  const e = createEditor();
  const [a, b] = ['a', 'b'].map(
    (name, i) => (e.addSector(name), addBox(e, [i * 64, 0, 0, i * 64 + 32, 32, 32])),
  );
  e.setActiveSector(undefined);
  e.select([a, b]);
  const group = made(e, e.group());
  expect([...e.sectorContents().values()]).toEqual([[a], [b]]);
  e.setActiveSector('a');
  expect([chosen(e), e.targetOf(a), e.targetOf(b)]).toEqual([[], a, undefined]);

  e.reveal([group]);
  e.moveToSector('a');
  expect([...e.sectorContents().values()]).toEqual([[group], []]);
  e.moveToSector(undefined);
  expect(writeLevelDocument(e.document.value)).toMatch(/^zfxmap 1\n/);
});
