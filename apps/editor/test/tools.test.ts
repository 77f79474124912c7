import { cellAt, toEngineSpace } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { areaVector } from '@zfx/level/geometry';
import { describe, expect, test } from 'vitest';
import { boxBrush, brushVertices, brushVolume } from '../src/geometry/index.js';
import { COLORS } from '../src/views/colors.js';
import { createDesk } from './mouse.js';

const CUBE = [0, 0, 0, 64, 64, 64];

function deskWithCube(...more) {
  const desk = createDesk(...[CUBE, ...more].map((box) => boxBrush(box, 'stone')));
  desk.editor.select([desk.all('brush')[0].id]);
  return desk;
}

describe('select', () => {
  test('a click selects, Ctrl adds, Shift takes a face, and a rectangle what is inside', () => {
    const { editor, top, perspective, all } = deskWithCube([128, 0, 0, 192, 64, 64]);
    const [a, b] = all('brush').map(({ id }) => id);
    const chosen = () => [...editor.selection.value.objects];
    top.click([160, 32, 0]);
    expect(chosen()).toEqual([b]);
    perspective.click([32, 32, 64], { ctrl: true });
    expect(chosen()).toEqual([b, a]);
    perspective.click([32, 0, 32], { shift: true });
    expect(editor.selection.value.faces).toEqual([{ id: a, face: 2 }]);
    top.drag([-40, -40, 0], [150, 100, 0]);
    expect(chosen()).toEqual([a]);
    top.drag([-40, -40, 0], [150, 100, 0], { alt: true });
    expect(chosen().sort()).toEqual([a, b]);
    top.click([300, 200, 0]);
    expect(chosen()).toEqual([]);
  });

  test.each([
    ['top', [32, 32, 64], [83, 13, 64], [48, -16, 0]],
    ['front', [32, 0, 32], [83, 0, 13], [48, 0, -16]],
    ['side', [64, 32, 32], [64, 83, 13], [0, 48, -16]],
    ['perspective', [32, 32, 64], [83, 13, 64], [48, -16, 0]],
  ])('a drag in the %s view moves by the grid, as one step', (id, from, to, by) => {
    const desk = deskWithCube();
    desk[id].press(from).to([120, 120, 64]).to(to).release();
    expect(desk.boxes()).toEqual([CUBE.map((value, i) => value + by[i % 3])]);
    desk.editor.undo();
    expect([desk.boxes(), desk.editor.history.value.undo]).toEqual([[CUBE], undefined]);
  });

  test('Alt lifts from where the drag has got to, Ctrl copies, and Escape cancels', () => {
    const { editor, perspective, top, boxes } = deskWithCube();
    const before = editor.document.value;
    top.press([32, 32, 0], { ctrl: true }).to([160, 32, 0]).cancel();
    expect(editor.document.value).toBe(before);
    perspective.press([32, 32, 64]).to([96, 32, 64]).to([96, 32, 96], { alt: true }).release();
    top.press([96, 32, 0], { ctrl: true }).to([160, 32, 0]).to([224, 32, 0]).release();
    expect(boxes()).toEqual([
      [64, 0, 32, 128, 64, 96],
      [192, 0, 32, 256, 64, 96],
    ]);
  });

  test('an edge resizes without perspective, Shift a face with it, and Ctrl extrudes', () => {
    const { top, perspective, boxes } = deskWithCube();
    top.drag([66, 30, 0], [99, 90, 0]);
    perspective.drag([32, 32, 64], [32, 32, 30], { shift: true });
    perspective.drag([32, 0, 16], [32, -47, 16], { shift: true, ctrl: true });
    expect(boxes()).toEqual([
      [0, 0, 0, 96, 64, 32],
      [0, -48, 0, 96, 0, 32],
    ]);
  });

  test('an extrusion inward slices the brush', () => {
    const { top, boxes } = deskWithCube();
    top.drag([66, 30, 0], [50, 30, 0], { shift: true, ctrl: true });
    expect(boxes()).toEqual([
      [0, 0, 0, 48, 64, 64],
      [48, 0, 0, 64, 64, 64],
    ]);
  });

  test('a drag that would leave no volume is refused in red, at the last valid shape', () => {
    const { editor, top, boxes } = deskWithCube();
    const drag = top.press([65, 30, 0]).to([17, 30, 0]).to([-40, 30, 0]);
    const red = top.drawn().filter((call) => call.at(-1)?.color === COLORS.refused);
    expect(red.filter(([name]) => name === 'line')).toHaveLength(12);
    expect(red.at(-1).slice(0, 2)).toEqual(['readout', 'The brush would have no volume.']);
    drag.release();
    expect(boxes()).toEqual([[0, 0, 0, 16, 64, 64]]);
    expect(editor.message.value.kind).toBe('refusal');
  });
});

describe('handles', () => {
  test('corners behind one another move together; in perspective, one by one', () => {
    const { use, top, perspective, all, editor } = deskWithCube();
    const corners = () => brushVertices(all('brush')[0].node).map(String);
    use('vertex');
    top.drag([64, 64, 0], [97, 78, 0]);
    expect(corners()).toEqual(expect.arrayContaining(['96,80,0', '96,80,64']));
    perspective.drag([0, 0, 64], [0, 0, 97], { alt: true });
    expect(corners()).toEqual(expect.arrayContaining(['0,0,0', '0,0,96']));
    use('select');
    expect(editor.selection.value.vertices).toEqual([]);
  });

  test('an edge dropped onto another makes a wedge', () => {
    const { use, perspective, all } = deskWithCube();
    use('vertex');
    perspective.drag([32, 0, 64], [32, 64, 64]);
    expect(brushVolume(all('brush')[0].node)).toBe(64 ** 3 / 2);
  });

  test.each(['top', 'perspective'])('a ring in the %s view turns the way of the drag', (id) => {
    const desk = createDesk(
      boxBrush([0, 0, 0, 128, 32, 32], 'a'),
      boxBrush([0, 32, 0, 32, 64, 32], 'a'),
    );
    desk.editor.selectAll();
    desk.use('rotate');
    const reach = 64 * Math.SQRT1_2 * desk[id].view.unitsPerPixel([64, 32, 16]);
    desk[id].drag([64 + reach, 32 - reach, 16], [64 + reach, 34 + reach, 16]);
    expect(desk.boxes()).toEqual([
      [64, -32, 0, 96, 96, 32],
      [32, -32, 0, 64, 0, 32],
    ]);
  });

  test('a corner of the box scales two ways, and with Shift and Alt evenly about the middle', () => {
    const { use, front, perspective, boxes } = deskWithCube();
    use('scale');
    front.drag([64, 0, 64], [130, 0, 30]);
    expect(boxes()).toEqual([[0, 0, 0, 128, 64, 32]]);
    perspective.drag([64, 32, 32], [64, 32, 48], { shift: true, alt: true });
    expect(boxes()).toEqual([[-64, -32, -16, 192, 96, 48]]);
  });

  test.each([1, -1])('a clip keeps the larger part, whichever way (%i) its line runs', (way) => {
    const { use, top, boxes } = deskWithCube();
    use('clip');
    top.drag([48, 32 - 64 * way, 0], [48, 32 + 64 * way, 0]);
    top.key('Enter');
    expect(boxes()).toEqual([[0, 0, 0, 48, 64, 64]]);
  });

  test('a clip keeps the side that its preview showed', () => {
    const { use, top, boxes } = deskWithCube();
    use('clip');
    top.drag([17, -30, 0], [15, 100, 0]);
    top.key('Tab');
    const kept = top.drawn().filter((call) => call.at(-1)?.color === COLORS.spawn);
    const xs = kept.flatMap(([, from, to]) => [from[0], to[0]]);
    top.key('Enter');
    expect(boxes()).toEqual([[Math.min(...xs), 0, 0, Math.max(...xs), 64, 64]]);
    expect(xs).toContain(16);
  });
});

describe('drawing', () => {
  test.each([
    ['top', [2, 3, 0], [-126, 50, 0], [-128, 0, 0, 0, 48, 64]],
    ['front', [2, 0, 3], [126, 0, 50], [0, -32, 0, 128, 32, 48]],
    ['side', [0, 2, 3], [0, 126, 50], [-32, 0, 0, 32, 128, 48]],
    ['perspective', [2, 3, 0], [126, 50, 0], [0, 0, 0, 128, 48, 64]],
  ])('a box is dragged out in the %s view, with its sizes shown', (id, from, to, box) => {
    const desk = createDesk();
    desk.use('brush');
    const drag = desk[id].press(from).to([200, 200, 0]).to(to);
    expect(desk[id].drawn()).toContainEqual(['sizes', box]);
    drag.release();
    expect(desk.boxes()).toEqual([box]);
  });

  test('a shape stands on what it is drawn on, and stairs rise the way of the drag', () => {
    const { use, perspective, top, bounds, boxes } = deskWithCube();
    use('brush');
    perspective.press([16, 16, 64]).to([48, 48, 64]).to([48, 48, 96], { alt: true }).release();
    expect(bounds()).toEqual([16, 16, 64, 48, 48, 160]);
    use('brush', { Shape: 'stairs', Height: 32 });
    top.drag([0, -64, 0], [32, -192, 0]);
    expect(boxes().slice(2)).toEqual([
      [0, -128, 0, 32, -64, 16],
      [0, -192, 0, 32, -128, 32],
    ]);
  });

  test('E5 a concave polygon is ended by a right click, faces the viewer and is selected', () => {
    const { use, top, all, editor } = createDesk();
    use('polygon');
    for (const at of [
      [0, 0],
      [0, 128],
      [64, 64],
      [-64, 64],
      [128, 128],
      [128, 0],
    ])
      top.click([...at, 0]);
    expect(top.rightClick([0, 0])).toBe(true);
    const [{ id, node }] = all('polygon');
    expect([...editor.selection.value.objects]).toEqual([id]);
    expect(areaVector(node.corners.flatMap((corner) => corner.slice(0, 3)))).toEqual([0, 0, 12288]);
  });

  test('a texture is picked up with Alt, and painted along a stroke as one step', () => {
    const { use, perspective, all, editor } = createDesk(
      boxBrush(CUBE, 'a'),
      boxBrush([128, 0, 0, 192, 64, 64], 'b'),
    );
    const textures = () =>
      all('brush')[0]
        .node.faces.map((face) => face.texture)
        .join('');
    use('paint');
    perspective.click([160, 32, 64], { alt: true });
    perspective.press([32, 32, 64]).to([32, 0, 32]).release();
    expect(textures()).toBe('aabaab');
    editor.undo();
    expect(textures()).toBe('aaaaaa');
  });
});

describe('rooms', () => {
  function twoRooms(from, to, view = 'top') {
    const desk = createDesk();
    desk.use('room');
    desk[view].drag([-256, -128, 0], [0, 128, 0]);
    desk[view].drag(from, to);
    desk.use('doorway');
    return desk;
  }

  /** Compiles it, and tries to carry a player's box along X from one room to the other. */
  async function expectJoined({ editor }, y, farX) {
    const { level, warnings, leak } = await compileLevel(editor.document.value, {
      light: false,
      workers: 0,
    });
    expect([leak, warnings.filter(({ code }) => code.startsWith('compile/'))]).toEqual([
      undefined,
      [],
    ]);
    expect(level.portals.gates.map(({ doors }) => doors.length)).toEqual([1]);
    expect(level.sectors.map(({ name }) => name).sort()).toEqual(['room1', 'room2']);
    for (let x = -64; x <= farX; x += 12) {
      for (const [dy, z] of [
        [-16, 1],
        [16, 56],
      ]) {
        expect(cellAt(level, toEngineSpace([x, y + dy, z]))).not.toBe(-1);
      }
    }
  }

  test.each([
    ['from its outer wall', [16, -128, 0], [256, 128, 0], [16, -144, -16, 272, 144, 176]],
    ['from its inner wall', [0, -64, 0], [256, 64, 0], [16, -80, -16, 272, 80, 176]],
    ['from well inside it', [-96, -192, 0], [256, 192, 0], [16, -208, -16, 272, 208, 176]],
    ['that just misses it', [256, -64, 0], [48, 192, 0], [16, -80, -16, 272, 208, 176]],
  ])('a second room %s stands against the first', (_, from, to, outside) => {
    expect(twoRooms(from, to).bounds()).toEqual(outside);
  });

  test.each([
    ['a click from above', 'top', ({ top }) => top.click([14, 2, 0])],
    ['a click from the front', 'top', ({ front }) => front.click([14, 0, 40])],
    ['a click from the side', 'top', ({ side }) => side.click([0, 2, 40])],
    ['a drag from room to room', 'top', ({ top }) => top.drag([-128, 0, 0], [128, 0, 0])],
    ['a click in perspective', 'perspective', (desk) => desk.perspective.click([0, 2, 70])],
  ])('two rooms and %s give a sealed level with a door', async (_, view, gesture) => {
    const desk = twoRooms([256, -128, 0], [16, 128, 0], view);
    gesture(desk);
    expect(desk.bounds()).toEqual([12, -48, 0, 20, 48, 112]);
    expect(desk.keys('door')).toMatchObject([{ classname: 'func_door' }]);
    await expectJoined(desk, 0, 96);
  });

  test('rooms apart get a passage, as wide as the drag along the wall', async () => {
    const desk = twoRooms([192, -128, 0], [384, 128, 0]);
    desk.top.drag([4, -32, 0], [4, 96, 0]);
    expect(desk.bounds()).toEqual([4, -32, 0, 12, 96, 112]);
    await expectJoined(desk, 32, 256);
  });

  test('a doorway into the void, or over a door, is refused with the reason', () => {
    const { top, editor, tools } = twoRooms([16, -128, 0], [256, 128, 0]);
    top.click([14, 0, 0]);
    tools.active.value.hover(top.over([14, 0, 0]));
    expect(top.drawn()).toEqual([]);
    const before = editor.document.value;
    top.click([-260, 0, 0]);
    expect(editor.message.value.text).toMatch('no room behind');
    top.click([14, 70, 0]);
    expect(editor.message.value.text).toMatch('a door here already');
    expect(editor.document.value).toBe(before);
  });

  test('the buried end of a wall takes no brush: the floor behind it does', () => {
    const { use, perspective, editor, bounds } = twoRooms([16, -128, 0], [256, 128, 0]);
    editor.selectNone();
    use('brush');
    perspective.view.place([-360, -480, 400], [300, 460, -310]);
    const [x, y] = perspective.view.project([16, -136, 100]);
    perspective.drag([x, y], [x + 30, y]);
    expect(bounds()[2]).toBe(0);
  });

  test('a selected room is resized by its outline, and keeps its walls', () => {
    const { use, top, boxes } = createDesk();
    use('room');
    top.drag([0, 0, 0], [128, 128, 0]);
    use('select');
    top.drag([146, 64, 0], [274, 64, 0]);
    const wanted = createDesk();
    wanted.use('room');
    wanted.top.drag([0, 0, 0], [256, 128, 0]);
    expect(boxes()).toEqual(wanted.boxes());
  });

  test('spawn points stand on the floor, clear of the walls, and lights hang before a surface', () => {
    const { use, top, perspective, keys } = twoRooms([16, -128, 0], [256, 128, 0]);
    use('spawn');
    top.click([-254, 0, 0]);
    perspective.drag([-64, 64, 0], [-64, 120, 0]);
    expect(keys('spawn')).toMatchObject([
      { origin: '-232 0 24' },
      { origin: '-64 64 24', angle: '90' },
    ]);
    use('light');
    perspective.click([-128, 128, 64]);
    // A double click places one.
    top.click([64, 64, 0]);
    top.click([64, 64, 0]);
    expect(keys('light').slice(2)).toMatchObject([
      { origin: '-128 96 64' },
      { origin: '64 64 96' },
    ]);
  });
});
