import type { SelectCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { withKeys } from '../keys.js';
import { isLayer, isLeaf } from '../nodes.js';
import { isOutside, layerFlag, toSelection } from '../state.js';
import type { Context } from '../store.js';
import type { Id } from '../types.js';
import { some } from './subjects.js';

type HideCommands = Pick<
  SelectCommands,
  'hideSelected' | 'hideUnselected' | 'invertHidden' | 'showAll' | 'setHidden' | 'reveal'
>;

export function hideCommands({ workspace, index }: Context): HideCommands {
  const leafIds = (ids: Iterable<Id>): Id[] => index.leavesOf(ids).map(({ id }) => id);
  const allBut = (ids: ReadonlySet<Id>): Id[] =>
    [...index.all()].filter((item) => isLeaf(item) && !ids.has(item.id)).map(({ id }) => id);
  const selected = (): Id[] => {
    const { objects, faces, vertices } = workspace.state.selection;
    return some(leafIds([...objects, ...[...faces, ...vertices].map(({ id }) => id)]));
  };

  function mark(draft: DocumentDraft, ids: readonly Id[], isHidden: boolean): void {
    const last = draft.next.hidden ?? workspace.state.hidden;
    const hidden = new Set(last);
    for (const id of ids) hidden[isHidden ? 'add' : 'delete'](id);
    if (hidden.size !== last.size) draft.next.hidden = hidden;
  }

  function hideLayer(draft: DocumentDraft, id: Id, isHidden: boolean): void {
    const keys = { _tb_layer_hidden: isHidden ? '1' : undefined };
    draft.set(id, withKeys(draft.entity(id).node, keys));
  }

  function show(draft: DocumentDraft, ids: readonly Id[]): void {
    mark(draft, leafIds(ids), false);
    for (const id of ids) {
      const layer = index.ancestorsOf(id).at(-1) ?? id;
      if (isLayer(index.get(layer))) hideLayer(draft, layer, false);
    }
  }

  return {
    hideSelected: () => workspace.edit('Hide', (draft) => mark(draft, selected(), true)),
    hideUnselected: () =>
      workspace.edit('Hide the rest', (draft) => mark(draft, allBut(new Set(selected())), true)),
    invertHidden: () =>
      workspace.edit('Invert hidden', (draft) => {
        draft.next.hidden = new Set(allBut(workspace.hidden));
        for (const id of index.outline.layers) hideLayer(draft, id, false);
      }),
    showAll: () =>
      workspace.edit('Show all', (draft) => {
        if (workspace.state.hidden.size > 0) draft.next.hidden = new Set();
        for (const id of index.outline.layers) hideLayer(draft, id, false);
      }),
    setHidden: (ids, isHidden) =>
      workspace.edit(isHidden ? 'Hide' : 'Show', (draft) => {
        if (!isHidden) return show(draft, ids);
        for (const id of ids) if (isLayer(index.get(id))) hideLayer(draft, id, true);
        mark(draft, leafIds(ids.filter((id) => !isLayer(index.get(id)))), true);
      }),
    reveal(ids) {
      workspace.edit('Show', (draft) => {
        const wanted = ids.filter((id) => index.get(id) && !isLayer(index.get(id)));
        const { activeSector, mode } = workspace.state;
        show(draft, wanted);
        if (wanted.some((id) => isOutside(index, id, activeSector))) {
          draft.next.activeSector = undefined;
        }
        draft.next.openGroup = undefined;
        draft.next.mode = mode === 'face' || mode === 'vertex' ? 'object' : mode;
        draft.next.selection = toSelection(wanted);
        const layers = wanted.flatMap((id) => index.ancestorsOf(id).slice(-1));
        if (layers.some((id) => layerFlag(index, id, 'locked'))) {
          workspace.say('It is in a locked layer.');
        }
      });
    },
  };
}
