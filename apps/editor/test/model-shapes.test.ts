import type { BrushFace, FreePolygon, MapPoint } from '@zfx/level';
import { areaVector } from '@zfx/level/geometry';
import { describe, expect, test } from 'vitest';
import { boxBrush, brushVolume, faceCorners, faceUv, PRIMITIVES } from '../src/geometry/index.js';
import { createEditor, type Editor, type Id } from '../src/model/index.js';
import { addBox, addQuad, all, chosen, expectRefusal, made, reloaded } from './model-scenes.js';

const facing = (e: Editor, id: Id) =>
  areaVector(e.verticesOf(id).flat()).map((v) => Math.sign(v) + 0);
const uvs = (e: Editor, id: Id) => (e.item(id)!.node as FreePolygon).corners.map((c) => c.slice(3));
const volume = (e: Editor) => all(e, 'brush').reduce((sum, { node }) => sum + brushVolume(node), 0);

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

  test('a brush turned into a mesh keeps its sector, its corners and their mapping', () => {
    const e = createEditor();
    e.addSector('hall');
    const id = addBox(e, [8, 0, 0, 64, 32, 48]);
    const { node } = e.item(id);
    e.setActiveSector(undefined);
    const mesh = made(e, e.brushesToMesh());
    expect([e.item(id), e.sectorOf(mesh)]).toEqual([undefined, 'hall']);
    const size = { width: 64, height: 64 };
    expect(e.item(mesh).node.polygons.map(({ corners }) => corners)).toEqual(
      node.faces.map((face, at) =>
        faceCorners(node, at).map((corner) => [...corner, ...faceUv(face, corner, size)]),
      ),
    );
    expect(e.childrenOf(mesh).map((each) => facing(e, each))).toContainEqual([0, 0, 1]);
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
