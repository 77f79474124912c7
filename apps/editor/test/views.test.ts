import { signal } from '@preact/signals';
import { describe, expect, test } from 'vitest';
import { createEditor } from '../src/model/index.js';
import { Picker } from '../src/views/contents/picker.js';
import { gridStep } from '../src/views/draw/grid.js';
import { BUTTON, Gestures } from '../src/views/input/gestures.js';
import { Painter } from '../src/views/overlay/painter.js';
import { EditorView, VIEW_IDS } from '../src/views/view.js';
import { block, levelOf, point, room } from './rooms.js';

function open(document) {
  const editor = createEditor({ document });
  const picker = new Picker(editor);
  const views = {};
  for (const id of VIEW_IDS) {
    views[id] = Object.assign(new EditorView(id, picker), { width: 400, height: 300 });
    views[id].frame([0, 0, 0, 256, 256, 128]);
  }
  const ids = editor.world().node.brushes.map((brush) => editor.idOf(brush));
  const pick = (id, at, options) => views[id].pick(...views[id].project(at), options);
  return { editor, picker, views, ids, pick };
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe('cameras', () => {
  test.each(VIEW_IDS)('%s: a ray leads back to its pixel, and a framed box is in sight', (id) => {
    const view = open(levelOf([])).views[id];
    const { origin, direction } = view.ray(70, 220);
    expect(view.project(origin.map((at, i) => at + direction[i] * 500))).toEqual(near([70, 220]));
    view.frame([-900, 10, 5, 4000, 700, 2000]);
    for (let i = 0; i < 8; i++) {
      const [x, y] = view.project([i & 1 ? -900 : 4000, i & 2 ? 10 : 700, i & 4 ? 5 : 2000]);
      expect(x > 0 && x < 400 && y > 0 && y < 300).toBe(true);
    }
  });

  test('zooming, orbiting and panning keep hold of the point under the pointer', () => {
    const { top, perspective } = open(levelOf([])).views;
    const held = [40, 200, 16];
    const [flat, [x, y]] = [top.project(held), perspective.project(held)];
    top.zoomAt(...flat, 7);
    expect(top.project(held)).toEqual(near(flat));
    perspective.orbit(held, 2, -9);
    perspective.pan(held, 30, -10);
    expect(perspective.project(held)).toEqual(near([x + 30, y - 10]));
  });

  test('the grid doubles until its lines are apart', () => {
    expect([0.01, 2, 3, 100].map((zoom) => gridStep(16, zoom))).toEqual([16, 16, 32, 1024]);
  });
});

describe('picking', () => {
  test('from outside, a room is seen into; from inside, or without the cutaway, it is whole', () => {
    const { editor, views, ids, pick } = open(levelOf(room()));
    expect(pick('perspective', [128, 128, 0])).toMatchObject({
      id: ids[0],
      point: near([128, 128, 0]),
      normal: near([0, 0, 1]),
    });
    const under = views.perspective.pickAll(...views.perspective.project([200, 200, 0]));
    expect(under.map(({ id }) => id)).toEqual([ids[0], ids[1]]);
    editor.toggle('cutaway');
    expect(pick('perspective', [200, 200, 0]).id).toBe(ids[1]);
    editor.toggle('cutaway');
    views.perspective.place([128, 128, 64], [0.1, 0, 1]);
    expect(views.perspective.pick(200, 150).id).toBe(ids[1]);
  });

  test('blocks in the open are never cut', () => {
    const blocks = [0, 96, 192].map((x) => block([x, 0, 0, x + 64, 64, 64]));
    const { picker, ids } = open(levelOf([...blocks, block([-64, -64, -16, 320, 128, 0])]));
    picker.sync();
    expect(ids.filter((id) => picker.cutaway.cutsOf(id))).toEqual([]);
  });

  test('from above: an entity, then an outline, then the smallest thing under the pointer', () => {
    const level = levelOf(
      [...room(), block([64, 64, 0, 128, 128, 32])],
      point('light', '96 96 64'),
    );
    const { editor, ids, pick } = open(level);
    expect(pick('top', [96, 96, 0]).kind).toBe('entity');
    expect(pick('top', [76, 76, 0])).toMatchObject({ id: ids[6], point: near([76, 76, 32]) });
    const beside = pick('top', [130, 80, 0]);
    expect(beside.id).toBe(ids[6]);
    expect(editor.faceOf(beside).points.map(([x]) => x)).toEqual([128, 128, 128]);
    expect(pick('top', [400, 400, 0])).toBeUndefined();
  });

  test('the mode, hiding, a drag and undo are followed at once', () => {
    const level = levelOf([block([0, 0, 0, 64, 64, 64])], point('light', '32 32 16'));
    const { editor, ids, pick } = open(level);
    expect(pick('perspective', [32, 32, 16]).kind).toBe('brush');
    editor.setMode('light');
    expect(pick('perspective', [32, 32, 16]).kind).toBe('entity');
    expect(pick('perspective', [32, 32, 16], { anything: true }).kind).toBe('brush');
    editor.setMode('object');
    editor.select(ids);
    const drag = editor.begin('Move');
    drag.update(() => editor.move([128, 0, 0]));
    expect(pick('top', [140, 10, 0]).id).toBe(ids[0]);
    drag.commit();
    editor.undo();
    expect(pick('top', [140, 10, 0])).toBeUndefined();
    editor.hideSelected();
    expect(pick('top', [10, 10, 0], { anything: true })).toBeUndefined();
  });

  test.each(['top', 'perspective'])('%s: a rectangle takes what is inside, or touched', (id) => {
    const blocks = [0, 96, 192].map((x) => block([x, 0, 0, x + 16, 16, 16]));
    const { views, ids } = open(levelOf(blocks));
    const area = [views[id].project([104, 8, 8])[0], 300, 0, 0];
    expect(views[id].pickRectangle(area)).toEqual([ids[0]]);
    expect(views[id].pickRectangle(area, { touching: true }).sort()).toEqual(ids.slice(0, 2));
  });

  test('a light’s ring follows the world’s keys', () => {
    const { editor, picker } = open(levelOf(room(), point('light', '64 64 64')));
    const radius = () => (picker.sync(), [...picker.markers][0].marker.radius);
    expect(radius()).toBe(300);
    editor.setKey('_dist', '2', [editor.world().id]);
    expect(radius()).toBe(150);
    editor.undo();
    expect(radius()).toBe(300);
  });

  test('edits touch only their own entries, and end as a fresh start would', () => {
    const { editor, picker, ids } = open(levelOf([...room(), block([64, 64, 0, 128, 128, 32])]));
    editor.select([ids[6]]);
    picker.sync();
    const touched = [];
    picker.contents.listen((before, after) => touched.push((before ?? after).id));
    editor.move([16, 0, 0]);
    picker.sync();
    expect(touched).toEqual([ids[6]]);
    const edits = [
      () => editor.convertToEntity('trigger_once'),
      () => editor.setKey('classname', 'func_wall'),
      () => (editor.select([ids[1], ids[2]]), editor.deleteSelection()),
      () =>
        editor.addPortal([
          [0, 0, 0],
          [64, 0, 0],
          [64, 0, 64],
          [0, 0, 64],
        ]),
      () =>
        editor.addPolygon([
          [0, 0, 8],
          [64, 0, 8],
          [64, 64, 8],
        ]),
      () => editor.groupToMesh('lid'),
      () => editor.hideUnselected(),
    ];
    const describe = ({ contents, cutaway }) =>
      new Map([...contents.entries].map(([id, entry]) => [id, [entry, cutaway.cutsOf(id)]]));
    for (const edit of [...edits, ...edits.map(() => () => editor.undo())]) {
      expect(edit()).toBe(true);
      const fresh = new Picker(editor);
      fresh.sync();
      picker.sync();
      expect(describe(picker)).toEqual(describe(fresh));
    }
  });
});

describe('gestures', () => {
  function setUp() {
    const { views } = open(levelOf([]));
    const heard = [];
    const tell = (name) => (pointer) => void heard.push(`${name} ${pointer?.x ?? ''}`.trim());
    const drag = { move: tell('move'), end: tell('end'), cancel: tell('cancel') };
    const tool = signal({ click: tell('click'), drag: (start) => (tell('drag')(start), drag) });
    const gestures = new Gestures({ tool, moved() {}, openMenu: tell('menu') });
    const at = (x, view = views.perspective) => ({ view, x, y: 9, ray: view.ray(x, 9) });
    return { views, heard, gestures, at };
  }

  test('a press is a click until it strays; a drag moves once a frame, and can be called off', () => {
    const { heard, gestures, at } = setUp();
    gestures.down(BUTTON.left, at(10));
    gestures.up(BUTTON.left, at(12));
    gestures.down(BUTTON.left, at(10));
    for (const x of [20, 30, 40]) gestures.move(at(x));
    gestures.step();
    gestures.up(BUTTON.left, at(50));
    gestures.down(BUTTON.left, at(10));
    gestures.move(at(20));
    gestures.down(BUTTON.right, at(20));
    for (const button of [BUTTON.right, BUTTON.left]) gestures.up(button, at(20));
    expect(heard.join()).toBe('click 10,drag 10,move 40,move 50,end 50,drag 10,cancel');
    expect(gestures.busy.value).toBe(false);
  });

  test('the right button opens the menu unless it has looked about or flown', () => {
    const { views, heard, gestures, at } = setUp();
    const { eye, forward } = views.perspective;
    expect(gestures.flyKey('KeyW', true)).toBe(false);
    gestures.down(BUTTON.right, at(10));
    gestures.flyKey('KeyE', true);
    gestures.up(BUTTON.right, at(10));
    expect(views.perspective.eye[2]).toBeGreaterThan(eye[2]);
    expect(gestures.isFlying).toBe(false);
    gestures.down(BUTTON.right, at(10));
    gestures.up(BUTTON.right, at(60));
    expect(views.perspective.forward[0]).toBeGreaterThan(forward[0]);
    gestures.down(BUTTON.right, at(7));
    gestures.up(BUTTON.right, at(7));
    expect(heard).toEqual(['menu 7']);
  });
});

test('the sizes of a box that is small on the screen do not cover one another', () => {
  const view = Object.assign(new EditorView('perspective'), { width: 540, height: 360 });
  const painter = new Painter({ measureText: () => ({ width: 24 }) }, view);
  const plates = [];
  painter.plate = (x, y) => plates.push([x, y]);
  painter.sizes([0, 0, 0, 64, 64, 160]);
  expect(plates).toHaveLength(3);
  for (const [i, [x, y]] of plates.entries()) {
    for (const [u, v] of plates.slice(0, i))
      expect(Math.abs(x - u) >= 32 || Math.abs(y - v) > 15.9).toBe(true);
  }
});
