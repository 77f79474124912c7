import { effect } from '@preact/signals';
import type { Brush } from '@zfx/level';
import { describe, expect, test } from 'vitest';
import { boxBrush } from '../src/geometry/index.js';
import { createEditor, type Id } from '../src/model/index.js';
import { addBox, addQuad, all, chosen, expectRefusal, made } from './model-scenes.js';

describe('the store', () => {
  test('an edit shares all that it did not touch, with comments and unknown keys', () => {
    const note = (text: string) => [{ text }];
    const [a, b] = [0, 64].map((x) => ({
      ...boxBrush([x, 0, 0, x + 8, 8, 8], 't'),
      comments: note(` at ${x}`),
    }));
    const properties: [string, string][] = [
      ['classname', 'worldspawn'],
      ['odd', '1'],
      ['odd', '2'],
    ];
    const lamp = { properties: [['classname', 'light']] as never, brushes: [], patches: [] };
    const world = { properties, brushes: [a, b], patches: [], comments: note(' all') };
    const e = createEditor({ document: { entities: [world, lamp], game: 'Quake' } });
    const id = e.idOf(a);
    const changed: Id[] = [];
    e.onChange((changes) => changed.push(...changes.map((change) => change.id)));
    e.select([id]);
    e.move([0, 16, 0]);
    const { entities, game } = e.document.value;
    expect([entities[1] === lamp, entities[0].brushes[1] === b, game]).toEqual([
      true,
      true,
      'Quake',
    ]);
    expect(entities[0]).toMatchObject({ properties, comments: note(' all') });
    expect(e.item(id)!.node).toMatchObject({ comments: note(' at 0') });
    expect(changed).toEqual([e.world().id, id]);
    expect(e.dirty.value).toBe(true);
    e.undo();
    expect([e.item(id)!.node === a, e.dirty.value]).toEqual([true, false]);
  });

  test('undo brings back the selection, and a new edit ends redo', () => {
    const e = createEditor();
    const ids = [addBox(e, [0, 0, 0, 8, 8, 8]), addQuad(e)];
    e.select(ids);
    e.deleteSelection();
    expect(chosen(e)).toEqual([]);
    e.undo();
    expect([chosen(e), e.history.value]).toEqual([ids, { undo: 'Add a polygon', redo: 'Delete' }]);
    e.move([1, 0, 0]);
    expect(e.redo()).toBe(false);
  });

  test('a drag is one step, keeps its last good try, and shows followers no state between', () => {
    const e = createEditor();
    const id = addBox(e, [0, 0, 0, 64, 64, 64]);
    const top = (e.item(id)!.node as Brush).faces.findIndex((f) =>
      f.points.every((p) => p[2] === 64),
    );
    const heights: number[] = [];
    effect(() => void (e.document.value && heights.push(e.boundsOf(id)!.max[2])));
    const drag = e.begin('Resize');
    const push = (by: number) => drag.update(() => e.moveFaces(by, [{ id, face: top }]));
    expect([push(16), push(32), push(-64)]).toEqual([true, true, false]);
    expect([e.message.value?.kind, e.dragging.value]).toEqual(['refusal', true]);
    expect(push(8)).toBe(true);
    expect(e.message.value).toBeUndefined();
    drag.commit();
    expect([...new Set(heights)]).toEqual([64, 80, 96, 72]);
    expect(heights.lastIndexOf(64)).toBe(0);
    expect(e.steps().done).toEqual(['Add a brush', 'Resize']);
    expect(push(100)).toBe(false);
  });

  test('a cancelled drag leaves nothing, and what a drag makes keeps its id', () => {
    const e = createEditor();
    const id = addBox(e, [0, 0, 0, 8, 8, 8]);
    const before = e.document.value;
    for (const cancel of ['cancel', 'undo']) {
      const drag = e.begin('Copy');
      const copies = [16, 32].map((x) =>
        made(
          e,
          drag.update(() => e.duplicate([x, 0, 0])),
        ),
      );
      expect([copies[0], e.boundsOf(copies[1])!.min[0]]).toEqual([copies[1], 32]);
      if (cancel === 'undo') e.undo();
      else drag.cancel();
      expect([e.document.value === before, chosen(e), e.steps().done.length]).toEqual([
        true,
        [id],
        1,
      ]);
    }
  });

  test('a batch is all or nothing, after a refusal or an error', () => {
    const e = createEditor();
    addBox(e, [0, 0, 0, 8, 8, 8]);
    expectRefusal(e, () => e.batch('Both', () => [e.move([8, 0, 0]), e.scale([0, 1, 1])]), /zero/);
    const before = e.document.value;
    expect(() => e.batch('Bug', () => e.move([8, 0, 0]) && JSON.parse('{'))).toThrow(SyntaxError);
    expect(e.document.value).toBe(before);
    expectRefusal(e, () => e.move([NaN, 0, 0]), /not a number/);
    expectRefusal(e, () => e.move([1e7, 0, 0]), /past/);
    expectRefusal(e, () => e.addBrushes([{ faces: [] }]), /a solid needs 4/);
  });

  test('opens a document with no world, or with one brush in it twice', () => {
    const brush = boxBrush([0, 0, 0, 8, 8, 8], 't');
    const e = createEditor();
    e.open({ entities: [{ properties: [], brushes: [brush, brush], patches: [] }] });
    expect([all(e, 'brush').length, e.world().role, e.dirty.value]).toEqual([2, 'world', false]);
  });
});

describe('selecting', () => {
  function scene() {
    const e = createEditor();
    const brush = addBox(e, [0, 0, 0, 64, 64, 64]);
    const polygons = [addQuad(e, 128), addQuad(e, 192)];
    e.select(polygons);
    const mesh = made(e, e.groupToMesh());
    const leaf = addBox(e, [300, 0, 0, 308, 64, 64]);
    const door = made(e, e.convertToDoor());
    const light = made(e, e.addEntity('light*', [32, 32, 100]));
    const spawn = made(e, e.addEntity('info_player_start', [500, 0, 24]));
    addQuad(e, 600);
    const portal = made(e, e.convertToPortal());
    e.selectNone();
    return { e, brush, polygons, mesh, leaf, door, light, spawn, portal };
  }

  test('each mode takes its own kind', () => {
    const { e, brush, polygons, mesh, leaf, door, light, spawn, portal } = scene();
    const object = [brush, mesh, leaf, light, spawn, portal];
    const modes = { object, polygon: polygons, mesh: [mesh], entity: [door] };
    const rest = { light: [light], spawn: [spawn], portal: [portal] };
    for (const [mode, ids] of Object.entries({ ...modes, ...rest })) {
      e.setMode(mode as never);
      e.selectAll();
      expect(new Set(chosen(e)), mode).toEqual(new Set(ids));
    }
    e.setMode('face');
    e.selectAll();
    expect(e.selection.value.faces).toHaveLength(12);
  });

  test('by click, rectangle and inversion', () => {
    const { e, brush, polygons, mesh, leaf, light, spawn, portal } = scene();
    const box = { min: [-1, -1, -Infinity], max: [200, 65, Infinity] } as never;
    e.selectInBox(box);
    expect(chosen(e)).toEqual([brush, light]);
    e.selectInBox(box, 'replace', { touching: true });
    expect(new Set(chosen(e))).toEqual(new Set([brush, mesh, light]));
    e.invertSelection();
    expect(chosen(e)).toEqual([leaf, spawn, portal]);
    e.pick({ id: polygons[0] });
    e.pick({ id: brush }, 'toggle');
    expect(e.selectionBounds.value).toEqual({ min: [0, 0, 0], max: [256, 64, 64] });
    e.pick({ id: polygons[1] }, 'toggle');
    expect(chosen(e)).toEqual([brush]);
  });

  test('corners that meet are picked and moved together, and can be deleted', () => {
    const { e, polygons } = scene();
    e.setMode('vertex');
    e.pick({ id: polygons[0], point: [192, 0, 0] });
    e.move([0, -16, 0]);
    for (const id of polygons) expect(e.verticesOf(id)).toContainEqual([192, -16, 0]);
    e.deleteSelection();
    expect(polygons.map((id) => e.verticesOf(id).length)).toEqual([3, 3]);
  });

  test('replacing a texture everywhere spares what is hidden', () => {
    const e = createEditor();
    addBox(e, [0, 0, 0, 8, 8, 8]);
    addBox(e, [8, 0, 0, 16, 8, 8]);
    e.hideSelected();
    made(e, e.replaceTexture('stone', 'wood'));
    expect(all(e, 'brush').map(({ node }) => node.faces[0].texture)).toEqual(['wood', 'stone']);
  });

  test('what is hidden is not editable, and a mesh is hidden with its last polygon', () => {
    const { e, brush, polygons, mesh } = scene();
    e.select(polygons);
    e.hideSelected();
    expect([e.hidden.value, chosen(e)]).toEqual([new Set([...polygons, mesh]), []]);
    e.invertHidden();
    e.selectAll();
    expect(chosen(e)).toEqual([mesh]);
    const hidden = e.hidden.value;
    e.duplicate();
    expect(e.hidden.value).toBe(hidden);
    e.reveal([brush]);
    expect(chosen(e)).toEqual([brush]);
    e.showAll();
    expect(e.hidden.value.size).toBe(0);
  });
});
