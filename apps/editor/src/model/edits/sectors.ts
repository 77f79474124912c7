import type { MapPoint, Portal, Sector } from '@zfx/level';
import { boxCentre } from '../../geometry/vectors.js';
import { faceCorners } from '../../geometry/index.js';
import type { SectorCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { freeName, isFolder, withField } from '../keys.js';
import { cornersOf, isLayer, isLeaf, leafBox, placeOf } from '../nodes.js';
import type { Context } from '../store.js';
import type { Id, Item } from '../types.js';
import { extract } from './extract.js';
import { insert } from './insert.js';
import { named, refuse, some, wholeSelection } from './subjects.js';

/** Through the middle of a brush's box, across its thinnest way. */
function sectionOf(brush: Item): MapPoint[] {
  const box = leafBox(brush);
  const sizes = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
  const w = sizes.indexOf(Math.min(...sizes));
  const [u, v] = [(w + 1) % 3, (w + 2) % 3];
  return [0, 1, 2, 3].map((i) => {
    const corner = boxCentre(box);
    corner[u] = box[i === 1 || i === 2 ? u + 3 : u];
    corner[v] = box[i >= 2 ? v + 3 : v];
    return corner;
  });
}

export function sectorCommands(context: Context): SectorCommands {
  const { workspace, index, store } = context;

  const find = (draft: DocumentDraft, name: string): Sector =>
    draft.sectors.find((it) => it.name === name) ?? refuse(`There is no sector "${name}".`);

  function unique(draft: DocumentDraft, wanted: string): string {
    const name = named(wanted);
    if (draft.sectors.some((it) => it.name === name))
      refuse(`There is a sector "${name}" already.`);
    return name;
  }

  const change = (draft: DocumentDraft, old: Sector, next: Sector): void => {
    if (next !== old) draft.sectors = draft.sectors.map((it) => (it === old ? next : it));
  };

  const assign = (draft: DocumentDraft, item: Item, name: string | undefined): void =>
    draft.set(item.id, withField(item.node, 'sector', name));

  const withAllInside = ({ id }: Item): Item[] => index.itemsOf(index.expand([id]));

  function sectorContents(): Map<string, Id[]> {
    const contents = new Map(index.document.sectors?.map(({ name }) => [name, [] as Id[]]));
    if (contents.size === 0) return contents;
    const inside = index.sectorsInside();
    const visit = (item: Item): void => {
      const sectors = isLeaf(item) ? [index.sectorOf(item.id)] : [...(inside.get(item.id) ?? [])];
      if (sectors.length > 1 || isLayer(item))
        index.itemsOf(index.childrenOf(item.id)).forEach(visit);
      else if (sectors[0] !== undefined) contents.get(sectors[0])?.push(item.id);
    };
    const portals = (index.document.portals ?? []).map((portal) => index.idOf(portal));
    index.itemsOf([...index.outline.layers, ...portals]).forEach(visit);
    return contents;
  }

  function addPortals(draft: DocumentDraft, outlines: [readonly MapPoint[], Id?][]): void {
    let last = (index.document.portals ?? []).reduce(
      (most, { id, targets = [] }) => Math.max(most, id, ...targets),
      0,
    );
    const ids = outlines.map(([corners, source = 0]) => {
      const portal: Portal = { id: ++last, corners: corners.map(placeOf) };
      return draft.add('portal', withField(portal, 'sector', index.sectorOf(source)));
    });
    draft.select(ids);
    draft.next.openGroup = undefined;
    if (workspace.state.mode !== 'object') draft.next.mode = 'portal';
  }

  return {
    sectorContents,
    addSector: (wanted) =>
      workspace.edit('Add a sector', (draft) => {
        const names = draft.sectors.map((sector) => sector.name);
        const name = unique(draft, wanted ?? freeName('sector1', names));
        draft.sectors = [...draft.sectors, { name }];
        draft.next.activeSector = name;
      }),
    removeSector: (name) =>
      workspace.edit('Remove a sector', (draft) => {
        find(draft, name);
        draft.sectors = draft.sectors.filter((sector) => sector.name !== name);
        for (const item of index.all()) {
          if (isLeaf(item) && index.sectorOf(item.id) === name) draft.remove(item.id);
          // What holds things of other sectors too stays for them.
          else if (item.node.sector === name && draft.get(item.id)) assign(draft, item, undefined);
        }
      }),
    duplicateSector: (name, offset = [store.grid.peek(), store.grid.peek(), 0]) =>
      workspace.edit('Duplicate a sector', (draft) => {
        const { ambient } = find(draft, name);
        const ids = some(sectorContents().get(name)!, `There is nothing in "${name}".`);
        const names = draft.sectors.map((sector) => sector.name);
        const copy = withField<Sector, 'ambient'>(
          { name: freeName(name, names) },
          'ambient',
          ambient,
        );
        draft.sectors = [...draft.sectors, copy];
        const { document, homes } = extract(context, new Set(ids));
        insert(context, draft, document, { offset }, homes, copy.name);
        if (workspace.state.activeSector !== undefined) draft.next.activeSector = copy.name;
        draft.next.openGroup = undefined;
      }),
    renameSector: (name, to) =>
      workspace.edit('Rename a sector', (draft) => {
        const sector = find(draft, name);
        if (to.trim() === name) return;
        const next = unique(draft, to);
        change(draft, sector, { ...sector, name: next });
        for (const item of index.all()) if (item.node.sector === name) assign(draft, item, next);
        if (workspace.state.activeSector === name) draft.next.activeSector = next;
      }),
    setAmbient: (name, ambient) =>
      workspace.edit('Set ambient light', (draft) => {
        if (ambient?.some((value) => !(value >= 0 && value < Infinity))) {
          refuse('Ambient light is three numbers, none below zero.');
        }
        const sector = find(draft, name);
        if (String(ambient) === String(sector.ambient)) return;
        change(draft, sector, withField(sector, 'ambient', ambient && [...ambient]));
      }),
    setActiveSector: (name) => workspace.choose({ activeSector: name }),
    moveToSector: (name) =>
      workspace.edit('Move to a sector', (draft) => {
        if (name !== undefined) find(draft, name);
        // Holders first, so that their shapes need not state it.
        for (const item of some(index.outermost(wholeSelection(context))).flatMap(withAllInside)) {
          if (item.kind === 'entity' && isFolder(item.role)) continue;
          draft.set(item.id, draft.inSector(item.node, name, item.owner));
          if (name === undefined && draft.sectorOf(item.id) !== undefined) {
            refuse('A part has the sector of its whole. Select all of it.');
          }
        }
      }),
    convertToPortal: () =>
      workspace.edit('Convert to a portal', (draft) => {
        const { objects, faces } = workspace.state.selection;
        const outlines: [readonly MapPoint[], Id][] = faces.map(({ id, face }) => {
          const item = index.get(id)!;
          return [item.kind === 'brush' ? faceCorners(item.node, face) : [], id];
        });
        for (const item of index.itemsOf(objects)) {
          if (item.kind !== 'polygon' && item.kind !== 'brush') continue;
          outlines.push([item.kind === 'brush' ? sectionOf(item) : cornersOf(item), item.id]);
          draft.remove(item.id);
        }
        addPortals(draft, some(outlines, 'Select a polygon, a face or a thin brush first.'));
      }),
    addPortal: (corners) =>
      workspace.edit('Add a portal', (draft) => addPortals(draft, [[corners]])),
    setPortal: (id, settings) =>
      workspace.edit('Change a portal', (draft) => {
        const item = draft.get(id);
        if (item?.kind !== 'portal') refuse('That is not a portal.');
        const { mirror, targets, order } = { ...item.node, ...settings };
        for (const target of settings.targets ?? []) {
          if (target === item.node.id)
            refuse('A portal cannot look out of itself. Make it a mirror.');
          if (!index.document.portals!.some((portal) => portal.id === target)) {
            refuse(`There is no portal ${target}.`);
          }
        }
        let portal = withField(item.node, 'mirror', mirror || undefined);
        if (String(targets) !== String(portal.targets)) {
          portal = withField(
            portal,
            'targets',
            targets?.length ? [...new Set(targets)] : undefined,
          );
        }
        draft.set(id, withField(portal, 'order', order));
      }),
  };
}
