import { entityNumbers, entityValue } from '@zfx/level';
import type { GroupCommands, Layer } from '../commands.js';
import { nameOf } from '../definitions.js';
import type { DocumentDraft } from '../draft.js';
import { createEntity, freeName, isFolder, withField, withKeys } from '../keys.js';
import { isLayer } from '../nodes.js';
import { layerFlag, nothing, toSelection } from '../state.js';
import { after, type Context } from '../store.js';
import type { EntityItem, Id, Item } from '../types.js';
import { named, refuse, some } from './subjects.js';

const LAYER_KEYS = {
  hidden: '_tb_layer_hidden',
  locked: '_tb_layer_locked',
  omitted: '_tb_layer_omit_from_export',
} as const;

const isGroup = (item: Item | undefined): boolean =>
  item?.kind === 'entity' && item.role === 'group';

export function groupCommands(context: Context): GroupCommands {
  const { workspace, index, store, definitions } = context;
  const nodeOf = (id: Id): EntityItem['node'] => (index.get(id) as EntityItem).node;
  const sortIndex = (id: Id): number => entityNumbers(nodeOf(id), '_tb_layer_sort_index')[0] ?? -1;

  /** What a folder can hold: a part of a door or of a mesh brings the whole. */
  function members(): Id[] {
    const wholes = Array.from(workspace.state.selection.objects, (id) => {
      const above = [id, ...index.ancestorsOf(id)];
      return above[above.indexOf(index.folderOf(id)) - 1] ?? id;
    });
    const items = some(index.outermost(new Set(wholes))).filter(({ kind }) => kind !== 'portal');
    return some(items, 'Portals are in no group or layer.').map(({ id }) => id);
  }

  function folder(
    draft: DocumentDraft,
    type: 'group' | 'layer',
    wanted?: string,
  ): EntityItem['node'] {
    const names = index
      .entities()
      .flatMap(({ id, role }) => (role === type ? store.labelOf(id) : []));
    return createEntity('func_group', {
      _tb_type: `_tb_${type}`,
      _tb_name: wanted === undefined ? freeName(`${type}1`, names) : named(wanted),
      _tb_id: draft.freshFolderKey(),
    });
  }

  function dissolve(draft: DocumentDraft, id: Id, into: Id): Id[] {
    const children = index.childrenOf(id);
    for (const child of children) draft.moveTo(child, into);
    draft.remove(id);
    return children;
  }

  const layer = (draft: DocumentDraft, id: Id): EntityItem =>
    isLayer(draft.get(id)) ? draft.entity(id) : refuse('That is not a layer.');

  /** Those who aimed at it follow, unless another entity still has the old name. */
  function renameEntity(draft: DocumentDraft, { id, node }: EntityItem, name: string): void {
    draft.set(id, withKeys(node, { targetname: name }));
    const old = nameOf(node);
    const entities = index.entities();
    if (!old || entities.some((other) => other.id !== id && nameOf(other.node) === old)) return;
    for (const entity of entities) {
      for (const [key, target] of definitions.targetsOf(entity.node)) {
        if (target !== old) continue;
        draft.set(entity.id, withKeys(draft.entity(entity.id).node, { [key]: name }));
      }
    }
  }

  return {
    layers: after(workspace.structure, () => {
      const [world, ...rest] = index.outline.layers;
      return [world, ...rest.sort((a, b) => sortIndex(a) - sortIndex(b))].map((id): Layer => ({
        id,
        name: store.labelOf(id),
        hidden: layerFlag(index, id, 'hidden'),
        locked: layerFlag(index, id, 'locked'),
        omitted: entityValue(nodeOf(id), LAYER_KEYS.omitted) === '1',
      }));
    }),
    group: (name) =>
      workspace.edit('Group', (draft) => {
        const ids = members();
        const group = draft.add('entity', folder(draft, 'group', name), index.folderOf(ids[0]));
        for (const id of ids) draft.moveTo(id, group);
        draft.select([group]);
      }),
    ungroup: () =>
      workspace.edit('Ungroup', (draft) => {
        const items = index.outermost(workspace.state.selection.objects);
        const opens = (item: Item): boolean => item.kind === 'mesh' || isGroup(item);
        some(items.filter(opens), 'Select a group or a mesh first.');
        draft.select(
          items.flatMap((item) =>
            opens(item) ? dissolve(draft, item.id, index.parentOf(item.id)!) : item.id,
          ),
        );
        if (workspace.state.mode === 'mesh') draft.next.mode = 'polygon';
      }),
    rename: (id, wanted) =>
      workspace.edit('Rename', (draft) => {
        const item = draft.get(id);
        const name = named(wanted);
        if (item?.kind === 'mesh') return draft.set(id, withField(item.node, 'name', name));
        if (item?.kind !== 'entity' || item.role === 'world') refuse('That has no name to change.');
        if (isFolder(item.role)) draft.set(id, withKeys(item.node, { _tb_name: name }));
        else renameEntity(draft, item, name);
      }),
    enterGroup(id) {
      if (isGroup(index.get(id))) workspace.choose({ openGroup: id, selection: nothing() });
    },
    leaveGroup() {
      const { openGroup } = workspace.state;
      if (openGroup === undefined) return;
      const above = index.parentOf(openGroup);
      workspace.choose({ openGroup: above, selection: toSelection([openGroup]) });
    },
    addLayer: (name) =>
      workspace.edit('Add a layer', (draft) => {
        const last = Math.max(...index.outline.layers.map(sortIndex));
        const keys = { _tb_layer_sort_index: String(last + 1) };
        draft.next.currentLayer = draft.add(
          'entity',
          withKeys(folder(draft, 'layer', name), keys),
          0,
        );
      }),
    removeLayer: (id) =>
      workspace.edit('Remove a layer', (draft) => {
        const { world } = index.outline;
        if (layer(draft, id).id === world) refuse('The default layer cannot be removed.');
        dissolve(draft, id, world);
      }),
    setLayer: (id, settings) =>
      workspace.edit('Change a layer', (draft) => {
        let { node } = layer(draft, id);
        for (const flag of ['hidden', 'locked', 'omitted'] as const) {
          if (settings[flag] === undefined) continue;
          node = withKeys(node, { [LAYER_KEYS[flag]]: settings[flag] ? '1' : undefined });
        }
        draft.set(id, node);
      }),
    setCurrentLayer: (id) => workspace.choose({ currentLayer: id }),
    moveInto: (target) =>
      workspace.edit(`Move into ${store.labelOf(target)}`, (draft) => {
        if (!isFolder(draft.entity(target).role)) refuse('Choose a group or a layer.');
        const ids = members();
        if ([target, ...index.ancestorsOf(target)].some((id) => ids.includes(id))) {
          refuse('A group cannot go into itself.');
        }
        for (const id of ids) draft.moveTo(id, target);
      }),
  };
}
