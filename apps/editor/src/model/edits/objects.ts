import type { FreePolygon, MapPoint, PatchPoint, PolygonMesh } from '@zfx/level';
import { MAP_UNITS_PER_METRE } from '@zfx/level';
import { boxCentre } from '../../geometry/vectors.js';
import { samePoint } from '../../geometry/index.js';
import { brushPolygons, createPolygon, deleteVertices } from '../../geometry/index.js';
import type { ImportedModel, ObjectCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { freeName, withField } from '../keys.js';
import { boxOfPoints, createItem, faultOf, placeOf } from '../nodes.js';
import { selectedPoints, type Context } from '../store.js';
import type { Id } from '../types.js';
import { extract } from './extract.js';
import { insert } from './insert.js';
import { finite, named, refuse, selectedOf, some, type ItemOfKind } from './subjects.js';

/** Each is an object of its own to select. Past this, a model belongs in the game, not the level. */
const MAX_MODEL_TRIANGLES = 100_000;
const MODEL_SMOOTHING = 45;

/** In map space, with the middle of its base at `at`. Triangles without area are left out. */
function modelPolygons({ parts }: ImportedModel, at: MapPoint): FreePolygon[] {
  const counts = parts.map(({ indices, positions }) => indices?.length ?? positions.length / 3);
  const triangles = counts.reduce((sum, count) => sum + Math.floor(count / 3), 0);
  if (triangles > MAX_MODEL_TRIANGLES) {
    refuse(`The model has ${triangles} triangles, over the limit of ${MAX_MODEL_TRIANGLES}.`);
  }
  const polygons: FreePolygon[] = [];
  parts.forEach(({ texture, positions, uvs, indices }, part) => {
    const corner = (i: number): PatchPoint => {
      const vertex = indices ? indices[i] : i;
      const [x, y, z] = [0, 1, 2].map((axis) => positions[vertex * 3 + axis] * MAP_UNITS_PER_METRE);
      return [x, 0 - z, y, uvs?.[vertex * 2] ?? 0, uvs?.[vertex * 2 + 1] ?? 0];
    };
    for (let i = 0; i + 2 < counts[part]; i += 3) {
      const polygon = { texture, corners: [corner(i), corner(i + 1), corner(i + 2)] };
      if (!faultOf(createItem(0, 'polygon', polygon, 0))) polygons.push(polygon);
    }
  });
  const corners = some(polygons, 'The model has no triangles.').flatMap((each) => each.corners);
  const box = boxOfPoints(corners.map(placeOf));
  const base = boxCentre(box).with(2, box[2]);
  for (const corner of corners) for (let i = 0; i < 3; i++) corner[i] += at[i] - base[i];
  return polygons;
}

export function objectCommands(context: Context): ObjectCommands {
  const { workspace, index, store } = context;

  const meshName = (wanted: string): string =>
    freeName(
      wanted,
      [...index.all()].flatMap((item) => (item.kind === 'mesh' ? item.node.name : [])),
    );
  const inMesh = ({ owner }: ItemOfKind<'polygon'>): boolean => index.get(owner)!.kind === 'mesh';

  function removeVertices(draft: DocumentDraft): void {
    const { selection } = workspace.state;
    for (const [id, points] of selectedPoints(index, selection)) {
      const item = index.get(id)!;
      const stays = (corner: PatchPoint | MapPoint): boolean =>
        !points.some((point) => samePoint(point, placeOf(corner)));
      if (item.kind === 'brush') draft.set(id, deleteVertices(item.node, points));
      else if (item.kind === 'polygon' || item.kind === 'portal') {
        const corners = item.node.corners.filter(stays);
        if (corners.length < 3) draft.remove(id);
        else draft.set(id, { ...item.node, corners } as typeof item.node);
      } else refuse('A patch needs all of its control points.');
    }
    draft.select(selection.objects);
  }

  function gather(draft: DocumentDraft, polygons: readonly { id: Id }[], mesh: Id): void {
    for (const { id } of polygons) draft.moveTo(id, mesh);
    draft.select([mesh]);
    if (workspace.state.mode === 'polygon') draft.next.mode = 'mesh';
  }

  return {
    addBrushes: (brushes, label = brushes.length === 1 ? 'Add a brush' : 'Add brushes') =>
      workspace.edit(label, (draft) => {
        draft.select(brushes.map((brush) => draft.add('brush', brush)));
      }),
    addPolygon: (corners) =>
      workspace.edit('Add a polygon', (draft) => {
        finite(...corners.flat());
        const texture = store.texture.peek();
        const polygon = createPolygon(corners, texture, context.sizeOf(texture));
        draft.select([draft.add('polygon', polygon)]);
      }),
    addPolygons: (polygons, name) =>
      workspace.edit('Add polygons', (draft) => {
        const all = some([...polygons], 'There are no polygons to add.');
        if (name === undefined) draft.select(all.map((each) => draft.add('polygon', each)));
        else draft.select([draft.add('mesh', { name: meshName(named(name)), polygons: all })]);
      }),
    placeModel: (model, at) =>
      workspace.edit('Place a model', (draft) => {
        const mesh: PolygonMesh = {
          name: meshName(model.name.trim() || 'model'),
          polygons: modelPolygons(model, at),
          smoothing: model.smoothing ?? MODEL_SMOOTHING,
        };
        draft.select([draft.add('mesh', mesh)]);
      }),
    deleteSelection: () =>
      workspace.edit('Delete', (draft) => {
        const { objects, faces, vertices } = workspace.state.selection;
        if (vertices.length > 0) return removeVertices(draft);
        if (faces.length > 0)
          refuse('A brush needs all of its faces. Select the brush to delete it.');
        for (const id of some([...objects])) draft.remove(id);
      }),
    duplicate: (offset = [store.grid.peek(), store.grid.peek(), 0]) =>
      workspace.edit('Duplicate', (draft) => {
        const { document, homes } = extract(context);
        insert(context, draft, document, { offset }, homes);
      }),
    polygonsInMeshes: () => selectedOf(context, 'polygon').filter(inMesh).length,
    groupToMesh: (name = 'mesh', { take = false } = {}) =>
      workspace.edit('Group to a mesh', (draft) => {
        const polygons = some(selectedOf(context, 'polygon'), 'Select polygons first.');
        if (!take && polygons.some(inMesh)) refuse('Some of the polygons belong to another mesh.');
        const [first] = polygons;
        const sectors = new Set(polygons.map(({ id }) => index.sectorOf(id)));
        const bare: PolygonMesh = { name: meshName(named(name)), polygons: [] };
        const mesh = withField(bare, 'sector', sectors.size === 1 ? [...sectors][0] : undefined);
        const owner = inMesh(first) ? index.get(first.owner)!.owner : first.owner;
        gather(draft, polygons, draft.add('mesh', mesh, owner));
      }),
    brushesToMesh: () =>
      workspace.edit('Turn into a mesh', (draft) => {
        const brushes = some(selectedOf(context, 'brush'), 'Select brushes first.');
        const [{ owner }] = brushes;
        const sector = brushes.map(({ id }) => index.sectorOf(id)).find(Boolean);
        const polygons = brushes.flatMap(({ node }) => brushPolygons(node, context.sizeOf));
        const mesh: PolygonMesh = { name: meshName('mesh'), polygons };
        draft.select([draft.add('mesh', draft.inSector(mesh, sector, owner), owner)]);
        for (const { id } of brushes) draft.remove(id);
      }),
    mergeMeshes: () =>
      workspace.edit('Merge meshes', (draft) => {
        const [first, ...rest] = selectedOf(context, 'mesh');
        const others = some(rest, 'Select two meshes or more.').map(({ id }) => id);
        gather(draft, index.leavesOf(others), first.id);
        for (const id of others) draft.remove(id);
      }),
    setMesh: (id, settings) =>
      workspace.edit('Change a mesh', (draft) => {
        const item = draft.get(id);
        if (item?.kind !== 'mesh') refuse('That is not a mesh.');
        const { name = item.node.name, smoothing = item.node.smoothing ?? 0 } = settings;
        if (!(smoothing >= 0 && smoothing <= 180)) refuse('Smoothing is from 0 to 180 degrees.');
        const mesh = withField(item.node, 'name', named(name));
        draft.set(id, withField(mesh, 'smoothing', smoothing || undefined));
      }),
  };
}
