import { effect } from '@preact/signals';
import type { Brush, BrushFace, FreePolygon, MapPoint, Portal } from '@zfx/level';
import { readLevelDocument, writeLevelDocument } from '@zfx/level/document';
import { areaVector } from '@zfx/level/geometry';
import { describe, expect, test } from 'vitest';
import { boxBrush, brushVolume, PRIMITIVES } from '../src/geometry/index.js';
import { createEditor, type Editor, type Id } from '../src/model/index.js';
import { addBox, addQuad, all, chosen, expectRefusal } from './model-scenes.js';
import { keyOf, made, reloaded } from './model-scenes.js';

const facing = (e: Editor, id: Id) =>
  areaVector(e.verticesOf(id).flat()).map((v) => Math.sign(v) + 0);
const uvs = (e: Editor, id: Id) => (e.item(id)!.node as FreePolygon).corners.map((c) => c.slice(3));
const volume = (e: Editor) => all(e, 'brush').reduce((sum, { node }) => sum + brushVolume(node), 0);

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

describe('shapes', () => {
  test('F31 a wedge turned four times, saved and reloaded, 100 times over, is where it was', () => {
    const e = createEditor();
    e.addBrushes(
      PRIMITIVES.find(({ id }) => id === 'wedge')!.build([16, 32, 0, 81, 80, 48], { texture: 't' }),
    );
    const corners = () =>
      all(e, 'brush')
        .flatMap(({ id }) => e.verticesOf(id).map(String))
        .sort();
    const first = corners();
    for (let i = 0; i < 100; i++) {
      e.selectAll();
      for (let turn = 0; turn < 4; turn++) made(e, e.rotate((i % 3) as never, 90));
      e.open(reloaded(e));
    }
    expect([first.length, corners()]).toEqual([6, first]);
  });

  test('X9 mirroring reverses the winding, and turning and flipping change the normal', () => {
    const e = createEditor();
    const id = addQuad(e);
    e.mirror(0);
    expect(facing(e, id)).toEqual([0, 0, 1]);
    e.mirror(2);
    expect(facing(e, id)).toEqual([0, 0, -1]);
    e.rotate(0, 90);
    expect(facing(e, id)).toEqual([0, 1, 0]);
    e.flipFaces();
    expect(facing(e, id)).toEqual([0, -1, 0]);
  });

  test('X10 a planar map spans the selection, and is finite for flat bounds and no repeat', () => {
    const e = createEditor();
    const ids = [addQuad(e), addQuad(e, 64)];
    e.select(ids);
    e.planarMap(2, { repeat: [4, 1] });
    expect(ids.map((id) => uvs(e, id).map(([u]) => u))).toEqual([
      [0, 2, 2, 0],
      [2, 4, 4, 2],
    ]);
    made(e, e.planarMap(0, { repeat: [0, 0] }));
    expect(uvs(e, ids[0]).flat().every(Number.isFinite)).toBe(true);
  });

  test('faces and polygons show the mapping that they were given', () => {
    const e = createEditor({ textureSize: () => ({ width: 128, height: 32 }) });
    const ids = [addBox(e, [0, 0, 0, 8, 8, 8]), addQuad(e, 16)];
    const uv = { offsetU: 8, offsetV: -4, scaleU: 0.5, scaleV: -2, rotation: 30 };
    e.select(ids);
    e.setUv(uv);
    expect(e.surfaces.value).toMatchObject({ ...uv, count: 7 });
    expect(e.surfaces.value.texture).toBeUndefined();
    e.select([ids[1]]);
    e.adjustUv({ offsetU: 8 });
    expect(e.surfaces.value).toMatchObject({ ...uv, offsetU: 16 });
    e.resetUv();
    e.fitUv([2, 1]);
    expect(uvs(e, ids[1])).toEqual([
      [0, 1],
      [2, 1],
      [2, 0],
      [0, 0],
    ]);
    e.selectFaces([{ id: ids[0], face: 2 }]);
    e.applyTexture('moss');
    expect(Object.fromEntries(e.usedTextures.value)).toEqual({ stone: 5, moss: 1, default: 1 });
  });

  test('a mapping that would overflow, and so could not be saved, is refused', () => {
    const e = createEditor();
    addBox(e, [0, 0, 0, 8, 8, 8]);
    made(e, e.setUv({ offsetU: 1e308, scaleU: 1e308 }));
    expectRefusal(e, () => e.adjustUv({ scaleU: 1e308 }), /not a number/);
    expect(reloaded(e).entities[0].brushes).toHaveLength(1);
  });

  test('X10 a concave polygon of 256 corners is mapped, selected and counted', () => {
    const e = createEditor();
    const star = Array.from({ length: 256 }, (_, i): MapPoint => {
      const [radius, angle] = [i % 2 ? 400 : 512, (i * Math.PI) / 128];
      return [radius * Math.cos(angle), radius * Math.sin(angle), 0];
    });
    expect(uvs(e, made(e, e.addPolygon(star)))[0]).toEqual([8, 0]);
    expect(e.statistics.value).toMatchObject({ vertices: 256, indices: 762, polygons: 1 });
    expectRefusal(e, () => e.addPolygon(star.slice(0, 2)), /corners|points|area/);
  });

  test('a pushed face stays selected when its brush loses another', () => {
    const e = createEditor();
    const bevel: BrushFace = {
      ...boxBrush([0, 0, 0, 1, 1, 1], 'bevel').faces[0],
      points: [
        [64, 0, 48],
        [48, 0, 64],
        [48, 64, 64],
      ],
    };
    const { faces } = boxBrush([0, 0, 0, 64, 64, 64], 't');
    const id = made(e, e.addBrushes([{ faces: [bevel, ...faces] }]));
    e.selectFaces([{ id, face: 1 + faces.findIndex((f) => f.points.every((p) => p[2] === 64)) }]);
    e.moveFaces(-32);
    expect(e.statistics.value.polygons).toBe(6);
    expect(e.selectionBounds.value).toEqual({ min: [0, 0, 32], max: [64, 64, 32] });
  });

  test('subtracting spares what is hidden, and the pieces stay in their entity', () => {
    const e = createEditor();
    const spared = addBox(e, [0, 0, 0, 64, 64, 16]);
    e.hideSelected();
    addBox(e, [0, 0, 16, 64, 64, 64]);
    const wall = made(e, e.convertToEntity('func_wall'));
    addBox(e, [16, 16, -8, 48, 48, 80]);
    e.subtract();
    expect(volume(e)).toBe(64 ** 3 - 32 * 32 * 48);
    expect(
      all(e, 'brush')
        .filter(({ owner }) => owner !== wall)
        .map(({ id }) => id),
    ).toEqual([spared]);
    e.mergeBrushes();
    e.hollow(8);
    expect(volume(e)).toBe(64 ** 3 - 48 * 48 * 32);
    expectRefusal(e, () => e.hollow(100), /./);
  });

  test('meshes ask before taking polygons, merge, ungroup, and vanish when emptied', () => {
    const e = createEditor();
    const [a, b, c] = [0, 64, 128].map((x) => addQuad(e, x));
    e.select([a, b]);
    const first = made(e, e.groupToMesh('bench'));
    e.select([b, c]);
    expect(e.polygonsInMeshes()).toBe(1);
    expectRefusal(e, () => e.groupToMesh('bench'), /another mesh/);
    const second = made(e, e.groupToMesh('bench', { take: true }));
    expect([e.labelOf(second), e.childrenOf(first)]).toEqual(['bench2', [a]]);
    e.select([first, second]);
    e.mergeMeshes();
    expect([e.childrenOf(first), e.item(second)]).toEqual([[a, b, c], undefined]);
    e.ungroup();
    expect([chosen(e), e.world().node.meshes]).toEqual([[a, b, c], undefined]);
    e.undo();
    e.select([a, b, c]);
    e.deleteSelection();
    expect([...e.items()]).toHaveLength(1);
  });

  test('a model stands on its place, upright and facing outward, and is counted', () => {
    const e = createEditor();
    const positions = [0, 1, 0, 2, 1, 0, 0, 4, 0];
    const parts = [{ texture: 'skin', positions, indices: [0, 1, 2, 0, 0, 1, 0, 1, 9] }];
    const mesh = made(e, e.placeModel({ name: 'sail', parts }, [100, 50, 8]));
    expect(e.boundsOf(mesh)).toEqual({ min: [68, 50, 8], max: [132, 50, 104] });
    expect(facing(e, e.childrenOf(mesh)[0])).toEqual([0, -1, 0]);
    addBox(e, [0, 0, 0, 8, 8, 8]);
    e.addEntity('light', [0, 0, 64]);
    const counts = { vertices: 11, indices: 39, polygons: 7, meshes: 1, lights: 1, entities: 0 };
    expect(e.statistics.value).toMatchObject({ ...counts, brushes: 1, textures: 2 });
  });
});

describe('entities', () => {
  test('keys are checked by their definitions, and any text stays as it is', () => {
    const e = createEditor();
    const id = made(e, e.addEntity('light*', [0, 0, 0], { radius: '200', _flicker: '1' }));
    expectRefusal(e, () => e.setKey('light', 'bright'), /"light" must be a number/);
    expectRefusal(e, () => e.setKey('_shadowsource', '7'), /one of 0, 1/);
    expectRefusal(e, () => e.setKey('origin', '1 2'), /three numbers/);
    expectRefusal(e, () => e.setKey('classname', 'worldspawn'), /one worldspawn/);
    expectRefusal(e, () => e.setKey('classname', 'light', [e.world().id]), /worldspawn/);
    expectRefusal(e, () => e.renameKey('radius', 'origin'), /already/);
    expectRefusal(e, () => e.addEntity('func_door', [0, 0, 0]), /made of brushes/);
    const text = '<b>"a"\\n\n} // é';
    for (const key of ['__proto__', 'constructor']) made(e, e.setKey(key, text));
    e.setKey('radius', '');
    e.setFlag(4, true);
    expect(keyOf(e, id, 'classname')).toBe('light');
    expect(reloaded(e).entities[1].properties.slice(2)).toEqual([
      ['_flicker', '1'],
      ['__proto__', text],
      ['constructor', text],
      ['spawnflags', '4'],
    ]);
  });

  test('they turn with the selection: a spawn point, a spot light and a door', () => {
    const e = createEditor();
    const spawn = made(e, e.addEntity('info_player_start', [64, 0, 24]));
    const spot = made(e, e.addEntity('light', [0, 0, 0], { angle: '40', mangle: '0 -30 0' }));
    const leaf = addBox(e, [0, 0, 0, 64, 8, 96]);
    const door = made(e, e.convertToDoor({ axis: 0, distance: -56, time: 0.7 }));
    e.select([spawn, spot, leaf]);
    e.rotate(2, 90, [0, 0, 0]);
    const keys = () => [
      keyOf(e, spawn, 'angle'),
      keyOf(e, spot, 'mangle'),
      keyOf(e, spot, 'angle'),
    ];
    expect([keyOf(e, spawn, 'origin'), ...keys()]).toEqual(['0 64 24', '90', '90 -30 0', '40']);
    expect(e.doorSettings(door)).toEqual({ axis: 1, distance: -56, time: 0.7 });
    e.mirror(1);
    expect([...keys(), e.doorSettings(door)!.distance]).toEqual(['270', '270 -30 0', '40', 56]);
    e.select([spawn]);
    e.setKey('angle', '0');
    e.mirror(0);
    expect(keyOf(e, spawn, 'angle')).toBe('180');
  });

  test('linking names the target, and renaming it keeps the link', () => {
    const e = createEditor();
    addBox(e, [0, 0, 0, 8, 8, 8]);
    const from = made(e, e.convertToEntity('func_button'));
    addBox(e, [64, 0, 0, 72, 8, 8]);
    const to = made(e, e.convertToDoor());
    e.select([...e.childrenOf(from), ...e.childrenOf(to)]);
    e.linkSelected();
    expect(keyOf(e, to, 'targetname')).toBe('door1');
    e.rename(to, 'Gate');
    expect([keyOf(e, from, 'target'), e.links.value]).toEqual([
      'Gate',
      [{ from, to, key: 'target' }],
    ]);
  });

  test('groups nest, open and vanish, and layers lock and hide, in TrenchBroom’s keys', () => {
    const e = createEditor();
    e.addLayer('Props');
    const layer = e.currentLayer.value;
    const brush = addBox(e, [0, 0, 0, 8, 8, 8]);
    const inner = made(e, e.group('inner'));
    const light = made(e, e.addEntity('light', [0, 0, 64]));
    e.select([inner, light]);
    const outer = made(e, e.group('outer'));
    expect(Object.fromEntries(e.document.value.entities.at(-1)!.properties)).toEqual({
      classname: 'func_group',
      _tb_type: '_tb_group',
      _tb_name: 'outer',
      _tb_id: '3',
      _tb_layer: '1',
    });
    expect([keyOf(e, light, '_tb_group'), keyOf(e, light, '_tb_layer')]).toEqual(['3', undefined]);
    expect(e.targetOf(brush)).toBe(outer);
    expectRefusal(e, () => e.moveInto(inner), /into itself/);
    e.enterGroup(outer);
    expect(e.targetOf(brush)).toBe(inner);
    e.leaveGroup();
    e.setLayer(layer, { locked: true });
    expect([chosen(e), e.isEditable(brush)]).toEqual([[], false]);
    expectRefusal(e, () => e.addEntity('light', [0, 0, 0]), /layer is locked/);
    e.setLayer(layer, { locked: false, hidden: true });
    expect([e.hidden.value.has(light), e.layers.value[1].hidden]).toEqual([true, true]);
    e.removeLayer(layer);
    e.select([brush, light]);
    e.deleteSelection();
    expect(e.document.value.entities).toHaveLength(1);
  });
});

describe('the clipboard', () => {
  test('a copy gets its own groups, names and portal ids, which point within it', () => {
    const e = createEditor();
    const relay = made(
      e,
      e.addEntity('trigger_relay', [0, 0, 0], { target: 'A', killtarget: 'far' }),
    );
    const lamp = made(e, e.addEntity('light', [0, 0, 0], { targetname: 'a' }));
    e.select([relay, lamp]);
    const group = made(e, e.group());
    const portals = [0, 100, 200].map((x) => (addQuad(e, x), made(e, e.convertToPortal())));
    e.setPortal(portals[0], { targets: [2, 3] });
    e.select([group, portals[0], portals[1]]);
    const text = e.copy()!;
    made(e, e.paste(text, { offset: [0, 512, 0] }));
    const [copy, ...copies] = chosen(e);
    const [relay2, lamp2] = e.childrenOf(copy);
    const keys = [
      keyOf(e, relay2, 'target'),
      keyOf(e, relay2, 'killtarget'),
      keyOf(e, lamp2, 'targetname'),
    ];
    expect([keys, e.childrenOf(group)]).toEqual([
      ['a2', 'far', 'a2'],
      [relay, lamp],
    ]);
    const numbers = copies.map((id) => e.item(id)!.node as Portal).map((p) => [p.id, p.targets]);
    expect(numbers).toEqual([
      [4, [5]],
      [5, undefined],
    ]);

    const other = createEditor();
    other.paste(text);
    expect(other.links.value.map(({ key }) => key)).toEqual(['target', 'view']);
    expect(other.document.value.portals![0].targets).toEqual([2]);
  });

  const BRUSH = `// brush 0
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a [ 0 -1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a [ -1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
}`;
  const MAP = `// entity 0\n{\n"classname" "worldspawn"\n"message" "theirs"\n${BRUSH}\n}
{\n"classname" "func_group"\n"_tb_type" "_tb_layer"\n"_tb_id" "1"\n"_tb_layer_locked" "1"\n${BRUSH}\n}
{\n"classname" "light"\n"_tb_layer" "1"\n}`;

  test.each([
    ['bare brushes', BRUSH, 1],
    ['a map with a layer', MAP, 3],
    ['a BOM and CRLF', `\ufeff${MAP.replaceAll('\n', '\r\n')}`, 3],
    ['UTF-16', new Uint8Array(Buffer.from(`\ufeff${BRUSH}`, 'utf16le')), 1],
  ])('pastes TrenchBroom’s text: %s', (_, text, count) => {
    const e = createEditor();
    made(e, e.paste(text));
    expect([chosen(e).length, e.layers.value.length, e.world().node.properties.length]).toEqual([
      count,
      1,
      1,
    ]);
    expect(volume(e)).toBeCloseTo((Math.min(count, 2) * 64 ** 3) / 6);
  });

  test('refuses other text, a newer version and a cut-off one, with the cause', () => {
    const e = createEditor();
    addQuad(e);
    const text = e.copy()!;
    expectRefusal(e, () => e.paste('Dear diary'), /holds no brushes/);
    expectRefusal(e, () => e.paste(text.replace('zfxmap 1', 'zfxmap 99')), /version/);
    expectRefusal(e, () => e.paste(text.slice(0, -12)), /^Line \d+/);
    expectRefusal(e, () => e.copy('map'), /cannot hold polygons/);
  });

  test('a prefab of version 1 loads, selected, into the active sector of any level', () => {
    const prefab = `zfxmap 1

sector "hall"

entity {
  "classname" "worldspawn"
  polygon "default" sector "hall" {
    (-32 -32 0 2 0)
    (32 -32 0 3 0)
    (32 32 0 3 -1)
    (-32 32 0 2 -1)
  }
}

end
`;
    const e = createEditor();
    e.addSector('hall');
    addQuad(e, 128, 40);
    expect(e.prefab()).toBe(writeLevelDocument(readLevelDocument(prefab).document));
    const other = createEditor();
    other.addSector('cave');
    const at: MapPoint = [320, 2, 16];
    const id = made(other, other.paste(prefab, { at }));
    expect([other.sectorOf(id), other.document.value.sectors!.length]).toEqual(['cave', 1]);
    expect(other.boundsOf(id)).toEqual({ min: [288, -32, 16], max: [352, 32, 16] });
  });
});

test('each problem names its objects, and its fix ends it', () => {
  const { document } = readLevelDocument(`zfxmap 1
sector "a"
sector "a"
portal 1 sector "b" targets (9) { (0 0 0) (8 0 0) (8 0 8) }
portal 1 { (0 8 0) (8 8 0) (8 8 8) }
portal 2 { (0 0 0) (8 0 0) (2 0 2) (0 0 8) }
entity { "classname" "worldspawn"
  brush { (0 0 0) (0 1 0) (0 0 1) "t" }
  polygon "t" { (0 0 0 0 0) (1 0 0 0 0) }
  mesh "m" { }
}
entity { "classname" "worldspawn" }
entity { "classname" "func_group" }
entity { "classname" "func_wall" }
entity { "origin" "0 0 0" }
entity { "classname" "monster_moth" }
entity { "classname" "light"
  "light" "very"
  "target" "nobody" }
end`);
  const e = createEditor({ document });
  for (const x of [0, 0, 100.02]) addBox(e, [x, 0, 0, 164, 64, 64]);
  addBox(e, [0, 100, 0, 8, 164, 64]);
  e.convertToDoor();
  e.setKey('targetname', 'lonely');
  const codes = () => e.problems.value.map(({ code }) => code).sort();
  expect(codes()).toEqual(
    `bad-value duplicate-brush duplicate-portal duplicate-sector empty-group empty-mesh invalid-brush
    invalid-polygon invalid-portal missing-portal missing-target never-opens no-classname no-shape
    no-spawn off-grid second-world unknown-class unknown-sector`.split(/\s+/),
  );
  for (const { code, fix } of e.problems.value) {
    if (!fix) continue;
    expect(fix.apply(), code).toBe(true);
    expect(codes()).not.toContain(code);
  }
  const spawn = made(e, e.addEntity('info_player_start', [32, 32, 32]));
  expect(e.problems.value.map(({ code }) => code)).toEqual(['buried-spawn', 'unknown-class']);
  expect(e.problems.value[0].ids).toEqual([spawn]);
});
