import { entityValue } from '@zfx/level';
import type { SelectionMode } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import { need, needsOf } from './needs.js';
import type { Action } from './registry.js';

export const MODES: readonly (readonly [SelectionMode, string])[] = [
  ['object', 'Anything'],
  ['face', 'Faces'],
  ['vertex', 'Vertices'],
  ['polygon', 'Polygons'],
  ['mesh', 'Meshes'],
  ['portal', 'Portals'],
  ['light', 'Lights'],
  ['entity', 'Entities'],
  ['spawn', 'Spawn points'],
];

export function selectActions({ editor, views }: Parts): Action[] {
  const needs = needsOf(editor);
  const classname = (): string | undefined => {
    const entity = editor.selectedEntities.value.find(({ role }) => role !== 'world');
    return entity && entityValue(entity.node, 'classname');
  };
  /** The selection is only the net: it is left out of the catch. */
  const selectBy = (touching: boolean, isTall = false): void => {
    const net = [...editor.selection.value.objects];
    const box = structuredClone(editor.selectionBounds.value!);
    const axis = views.active.value.axis ?? 2;
    if (isTall) [box.min[axis], box.max[axis]] = [-Infinity, Infinity];
    editor.selectInBox(box, 'replace', { touching });
    editor.select(net, 'remove');
  };

  return [
    { id: 'select.all', title: 'Select all', keys: ['Mod+A'], run: () => editor.selectAll() },
    {
      id: 'select.none',
      title: 'Select none',
      keys: ['Mod+Shift+A'],
      run: () => editor.selectNone(),
    },
    {
      id: 'select.back',
      title: 'Step back',
      help: 'Puts the tool away; then selects nothing; then leaves the group.',
      keys: ['Escape'],
      run() {
        const { objects, faces } = editor.selection.value;
        if (editor.tool.value !== 'select') editor.tool.value = 'select';
        else if (objects.size + faces.length > 0) editor.selectNone();
        else if (editor.openGroup.value) editor.leaveGroup();
        else editor.setMode('object');
      },
    },
    {
      id: 'select.invert',
      title: 'Invert selection',
      keys: ['Mod+Alt+A'],
      run: () => editor.invertSelection(),
    },
    {
      id: 'select.siblings',
      title: 'Select siblings',
      help: 'All in the same entity, mesh or group; or all faces of the same brushes.',
      keys: ['Mod+B'],
      lacks: needs.anything,
      run: () => editor.selectSiblings(),
    },
    {
      id: 'select.touching',
      title: 'Select touching',
      help: 'All that touches the selection’s box.',
      keys: ['Alt+T'],
      lacks: needs.objects,
      run: () => selectBy(true),
    },
    {
      id: 'select.inside',
      title: 'Select inside',
      help: 'All within the selection’s box.',
      keys: ['Mod+E'],
      lacks: needs.objects,
      run: () => selectBy(false),
    },
    {
      id: 'select.tall',
      title: 'Select tall',
      help: 'All within the selection’s box, at any depth in the view.',
      keys: ['Mod+Shift+E'],
      lacks: needs.objects,
      run: () => selectBy(false, true),
    },
    {
      id: 'select.texture',
      title: 'Select by current texture',
      run: () => editor.selectByTexture(editor.texture.value),
    },
    {
      id: 'select.class',
      title: 'Select same class',
      lacks: need(classname, 'Select an entity first.'),
      run: () => editor.selectByClass(classname()!),
    },
    ...MODES.map(([mode, title], index) => ({
      id: `mode.${mode}`,
      title: `Pick ${title.toLowerCase()}`,
      help: 'The selection mode: what a click or a rectangle takes.',
      keys: [`Shift+${index + 1}`],
      checked: () => editor.mode.value === mode,
      run: () => editor.setMode(mode),
    })),
  ];
}
