// Random commands of every kind. Each first selects something that it is likely to work on.
import { createRandom } from '@zfx/core';
import type { MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { boxBrush, PRIMITIVES } from '../src/geometry/index.js';
import type { Axis, Editor, Id, Item, SelectionMode } from '../src/model/index.js';
import { chosen } from './model-scenes.js';

const MODES = 'object face vertex polygon mesh portal light entity spawn'.split(' ');
const CLASSES = ['light', 'info_player_deathmatch', 'trigger_relay', 'path_corner'];

/** @returns By name, a function that selects, and gives the edit. */
export function randomCommands(e: Editor, seed: number): Record<string, () => () => unknown> {
  const random = createRandom(seed);
  const int = (count: number) => Math.floor(random() * count);
  const one = <T>(list: readonly T[]) => list[int(list.length)];
  const axis = () => int(3) as Axis;
  const step = () => one([-32, -16, -8, 8, 16, 32]);
  const offset = (): MapPoint => [step(), step(), step()];
  const point = (): MapPoint => [int(16) * 16, int(16) * 16, int(8) * 16];
  const box = (at = point()) => [...at, ...at.map((value) => value + 48 + 16 * int(4))] as Box;
  const name = () => `${one(['hall', 'a "b" \\', '<i>é', '__proto__'])}${int(1000)}`;
  const quad = ([x, y, z] = point()) =>
    [0, 1, 2, 3].map((i): MapPoint => [x + (i % 3 ? 64 : 0), y, z + (i > 1 ? 64 : 0)]);
  const is = (item: Item, kinds: string) =>
    kinds.split(' ').includes(item.kind === 'entity' ? item.role : item.kind);
  const any = (kinds: string) => one([...e.items()].filter((item) => is(item, kinds)))?.id ?? 0;
  const sector = () => one(e.document.value.sectors ?? [])?.name ?? 'none';
  const THINGS = 'brush polygon patch mesh portal light spawn point door solid group';
  const ENTITIES = 'light spawn point door solid';
  const SURFACES = 'brush polygon patch mesh';

  const on = (kinds: string, count: number, edit: (id: Id) => unknown) => (): (() => unknown) => {
    const pool = [...e.items()].filter((item) => is(item, kinds) && e.isEditable(item.id));
    e.select(Array.from({ length: count }, () => pool.splice(int(pool.length), 1)[0]?.id ?? 0));
    return () => edit(chosen(e)[0] ?? 0);
  };
  const onFace = (edit: () => unknown) => () => {
    on('brush', 1, edit)();
    e.selectFaces(chosen(e).map((id) => ({ id, face: int(4) })));
    return edit;
  };
  const onVertex = (edit: () => unknown) => () => {
    on('brush polygon', 1, edit)();
    e.selectVertices(chosen(e).map((id) => ({ id, point: one(e.verticesOf(id)) })));
    return edit;
  };
  /** On a brush and another that overlaps it. */
  const onPair = (both: boolean, edit: () => unknown) =>
    on('brush', 1, (id) =>
      e.batch('Two brushes', () => {
        const { min } = e.boundsOf(id) ?? { min: point() };
        e.addBrushes([boxBrush(box(min.map((value) => Math.round(value) - 8) as MapPoint), 'b')]);
        if (both) e.select([id], 'add');
        edit();
      }),
    );
  const plain = (edit: () => unknown) => () => edit;
  const drag = (end: 'commit' | 'cancel') =>
    on(THINGS, 2, () => {
      const transaction = e.begin('Drag');
      const copies = random() < 0.3;
      for (let i = 0; i < 3; i++)
        transaction.update(() => e[copies ? 'duplicate' : 'move'](offset()));
      transaction[end]();
      return true;
    });

  return {
    primitive: plain(() =>
      e.addBrushes(one(PRIMITIVES.slice(0, 3)).build(box(), { texture: 'a' })),
    ),
    polygon: plain(() => e.addPolygon(quad())),
    polygons: plain(() => {
      const polygon = { texture: 'p', corners: quad().map((at) => [...at, 0, 1] as never) };
      return e.addPolygons([polygon, polygon], random() < 0.5 ? name() : undefined);
    }),
    patch: plain(() => {
      const rows = [0, 1, 2].map((r) =>
        [0, 1, 2].map((c) => [r * 32, c * 32, step(), r, c] as never),
      );
      const flags = { contents: 0, surface: 0, value: 0 };
      return e.edit('Patch', (draft) => void draft.add('patch', { texture: 'c', rows, flags }));
    }),
    model: plain(() => {
      const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
      const parts = [{ texture: 'm', positions, indices: [0, 2, 1, 0, 1, 3] }];
      return e.placeModel({ name: 'crate', parts }, point());
    }),
    entity: plain(() => e.addEntity(one(CLASSES), point())),
    portal: plain(() => e.addPortal(quad())),
    move: on(THINGS, 3, () => e.move(offset())),
    drag: drag('commit'),
    cancelledDrag: drag('cancel'),
    rotate: on(THINGS, 2, () => e.rotate(axis(), one([90, -90, 15]))),
    scale: on(THINGS, 2, () => e.scale([one([0.5, 2]), 1, one([1, -1])])),
    resize: on(THINGS, 1, () => e.resize({ min: [0, 0, 0], max: [64, 96, 32 + int(64)] })),
    mirror: on(THINGS, 2, () => e.mirror(axis())),
    flip: on('polygon patch portal mesh', 2, () => e.flipFaces()),
    snap: on(THINGS, 3, () => e.snapToGrid(one([3, 5]))),
    moveVertex: onVertex(() => e.move(offset())),
    deleteVertex: onVertex(() => e.deleteSelection()),
    moveFace: onFace(() => e.move([4, 4, 4])),
    pushFace: onFace(() => e.moveFaces(step())),
    extrude: onFace(() => e.extrude(16)),
    clip: on('brush', 1, (id) => {
      const { min, max } = e.boundsOf(id) ?? { min: point(), max: point() };
      const z = Math.round((min[2] + max[2]) / 2);
      const points = [
        [0, 0, z],
        [0, 64, z],
        [64, 0, z],
      ] as never;
      return e.clip(points, one(['back', 'front', 'both'] as const));
    }),
    hollow: on('brush', 1, () => e.hollow(2)),
    subtract: onPair(false, () => e.subtract()),
    intersect: onPair(true, () => e.intersect()),
    merge: on('brush', 2, () => e.mergeBrushes()),
    delete: on(THINGS, 3, () => e.deleteSelection()),
    duplicate: on(THINGS, 2, () => e.duplicate(random() < 0.3 ? [0, 0, 0] : undefined)),
    cut: on(THINGS, 2, () => e.cut() !== undefined),
    paste: on(THINGS, 3, () => e.paste(e.copy() ?? '', { at: point() })),
    pasteMap: on('brush patch light', 2, () => e.paste(e.copy('map') ?? '', { offset: offset() })),
    prefab: on(THINGS, 2, () => e.insert(e.prefab() ?? { entities: [] }, { at: point() })),
    mesh: on('polygon', 3, () => e.groupToMesh(name(), { take: true })),
    toMesh: on('brush', 1, () => e.brushesToMesh()),
    mergeMeshes: on('mesh', 2, () => e.mergeMeshes()),
    smoothing: on('mesh', 1, (id) => e.setMesh(id, { smoothing: int(90) })),
    texture: on(SURFACES, 2, () => e.applyTexture(name())),
    faceTexture: onFace(() => e.applyTexture(name())),
    replaceTexture: on('', 0, () =>
      e.replaceTexture(one([...e.usedTextures.value.keys()]) ?? '', name()),
    ),
    setUv: on(SURFACES, 2, () => e.setUv({ offsetU: step(), rotation: step() })),
    adjustUv: on(SURFACES, 2, () => e.adjustUv({ offsetV: step(), scaleU: 2 })),
    resetUv: on(SURFACES, 2, () => e.resetUv()),
    fitUv: on(SURFACES, 2, () => e.fitUv([1, 2])),
    planarMap: on(SURFACES, 2, () => e.planarMap(axis(), { repeat: [2, 3] })),
    surfaceFlags: onFace(() => e.setSurfaceFlags({ value: int(100) })),
    copySurface: on(SURFACES, 2, () => e.copySurface({ id: any('brush'), face: 0 })),
    setKey: on(ENTITIES, 2, () => e.setKey(one(['note', 'message']), name())),
    renameKey: on(ENTITIES, 1, () =>
      e.batch('Two keys', () => e.setKey('old', '1') && e.renameKey('old', name())),
    ),
    flag: on(ENTITIES, 2, () => e.setFlag(1 << int(8), random() < 0.8)),
    link: on(ENTITIES, 3, () => e.linkSelected()),
    toEntity: on(SURFACES, 2, () => e.convertToEntity(one(['func_wall', 'trigger_once']))),
    toDoor: on(`${SURFACES} door`, 1, () => e.convertToDoor({ axis: axis(), distance: step() })),
    toWorld: on('door solid', 1, () => e.convertToWorld()),
    toPortal: on('polygon', 1, () => e.convertToPortal()),
    setPortal: on('portal', 1, (id) => {
      const targets = [one(e.document.value.portals ?? [])?.id];
      return e.setPortal(id, { targets, order: 'shuffle', mirror: random() < 0.3 });
    }),
    addSector: plain(() => e.addSector()),
    removeSector: plain(() => e.removeSector(sector())),
    renameSector: plain(() => e.renameSector(sector(), name())),
    ambient: plain(() => e.setAmbient(sector(), [random(), 0, 0])),
    duplicateSector: plain(() => e.duplicateSector(sector(), offset())),
    toSector: on(THINGS, 4, () => e.moveToSector(sector())),
    group: on(THINGS, 3, () => e.group()),
    ungroup: on('group mesh', 1, () => e.ungroup()),
    rename: on(`${ENTITIES} group mesh`, 1, (id) => e.rename(id, name())),
    addLayer: plain(() => e.addLayer()),
    removeLayer: plain(() => e.removeLayer(any('layer'))),
    setLayer: plain(() => {
      const [hidden, locked] = [random() < 0.1, random() < 0.1];
      return e.setLayer(any('layer'), { hidden, locked, omitted: random() < 0.7 });
    }),
    moveInto: on(THINGS, 2, () => e.moveInto(any('group layer world'))),
    hide: on(THINGS, 2, () => e.hideSelected()),
    hideRest: on(THINGS, 2, () => e.batch('Isolate', () => e.hideUnselected() && e.invertHidden())),
    showAll: plain(() => e.showAll()),
    fix: plain(() => one(e.problems.value.filter(({ fix }) => fix))?.fix?.apply() ?? true),
    look: plain(() => {
      e.setMode(one(MODES) as SelectionMode);
      e.selectInBox({ min: [0, 0, -Infinity], max: [128, 128, Infinity] });
      e.invertSelection();
      e.selectSiblings();
      e.setCurrentLayer(any('world'));
      return true;
    }),
    enterSector: plain(() => (e.setActiveSector(sector()), true)),
    leaveSector: plain(() => (e.setActiveSector(undefined), true)),
    insideGroup: plain(() => {
      e.enterGroup(any('group'));
      const isDone = e.addEntity('light', point());
      while (e.openGroup.value) e.leaveGroup();
      return isDone;
    }),
  };
}
