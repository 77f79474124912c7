import type { Parts } from '../ui/app.js';
import { chosenItems, holds, need, needsOf } from './needs.js';
import type { Action } from './registry.js';

export function editActions({ editor, shell }: Parts): Action[] {
  const needs = needsOf(editor);
  const one = (): number | undefined => {
    const { objects } = editor.selection.value;
    return objects.size === 1 ? [...objects][0] : undefined;
  };
  const group = (): number | undefined =>
    chosenItems(editor).find((item) => item.kind === 'entity' && item.role === 'group')?.id;
  const hasMesh = (): boolean => holds(editor, ({ kind }) => kind === 'mesh');
  const nameOf = (id: number): string | undefined => {
    const item = editor.item(id);
    if (item?.kind === 'mesh') return item.node.name;
    if (item?.kind !== 'entity') return undefined;
    const key = item.role === 'group' || item.role === 'layer' ? '_tb_name' : 'targetname';
    return item.node.properties.findLast(([name]) => name === key)?.[1] ?? '';
  };
  const stepOf = (verb: string, step: string | undefined): string =>
    step ? `${verb} ${step.charAt(0).toLowerCase()}${step.slice(1)}` : verb;

  return [
    {
      id: 'edit.undo',
      title: 'Undo',
      label: () => stepOf('Undo', editor.history.value.undo),
      icon: 'undo',
      keys: ['Mod+Z'],
      repeats: true,
      lacks: need(() => editor.history.value.undo, 'There is nothing to undo.'),
      run: () => editor.undo(),
    },
    {
      id: 'edit.redo',
      title: 'Redo',
      label: () => stepOf('Redo', editor.history.value.redo),
      icon: 'redo',
      keys: ['Mod+Shift+Z', 'Mod+Y'],
      repeats: true,
      lacks: need(() => editor.history.value.redo, 'There is nothing to redo.'),
      run: () => editor.redo(),
    },
    {
      id: 'edit.duplicate',
      title: 'Duplicate',
      keys: ['Mod+D'],
      lacks: needs.objects,
      run: () => editor.duplicate(),
    },
    {
      id: 'edit.delete',
      title: 'Delete',
      help: 'The selected vertices, or else objects.',
      icon: 'trash',
      keys: ['Delete', 'Backspace'],
      lacks: needs.anything,
      run: () => editor.deleteSelection(),
    },
    {
      id: 'edit.rename',
      title: 'Rename…',
      keys: ['F2'],
      lacks: need(() => nameOf(one() ?? 0) !== undefined, 'Select one group, mesh or entity.'),
      run() {
        const id = one()!;
        shell.name('Rename', nameOf(id)!, (name) => editor.rename(id, name));
      },
    },
    {
      id: 'group.make',
      title: 'Group',
      icon: 'group',
      keys: ['Mod+G'],
      lacks: needs.objects,
      run: () => editor.group(),
    },
    {
      id: 'group.dissolve',
      title: 'Ungroup',
      help: 'Groups and meshes.',
      keys: ['Mod+Shift+G'],
      lacks: need(() => group() ?? hasMesh(), 'Select a group or a mesh first.'),
      run: () => editor.ungroup(),
    },
    {
      id: 'group.enter',
      title: 'Edit inside group',
      lacks: need(group, 'Select a group first.'),
      run: () => editor.enterGroup(group()!),
    },
    {
      id: 'group.leave',
      title: 'Leave group',
      lacks: need(() => editor.openGroup.value, 'No group is open.'),
      run: () => editor.leaveGroup(),
    },
    {
      id: 'mesh.make',
      title: 'Group polygons to a mesh',
      icon: 'mesh',
      keys: ['Alt+G'],
      lacks: need(() => holds(editor, ({ kind }) => kind === 'polygon'), 'Select polygons first.'),
      async run() {
        const taken = editor.polygonsInMeshes();
        if (taken === 0) return editor.groupToMesh();
        const choice = await shell.ask({
          title: 'Take polygons from other meshes?',
          text: `Of the selected polygons, ${taken} already ${taken === 1 ? 'belongs' : 'belong'} to a mesh.`,
          choices: ['Take them'],
        });
        return choice === 0 && editor.groupToMesh(undefined, { take: true });
      },
    },
    {
      id: 'mesh.fromBrushes',
      title: 'Turn brushes into a mesh',
      help: 'It is edited polygon by polygon, casts the shadows of dynamic lights, and seals nothing.',
      lacks: needs.brushes,
      run: () => editor.brushesToMesh(),
    },
    {
      id: 'mesh.merge',
      title: 'Merge meshes',
      lacks: need(hasMesh, 'Select meshes first.'),
      run: () => editor.mergeMeshes(),
    },
    {
      id: 'hide.selected',
      title: 'Hide selected',
      icon: 'hidden',
      keys: ['H', 'Mod+Alt+I'],
      lacks: needs.objects,
      run: () => editor.hideSelected(),
    },
    {
      id: 'hide.others',
      title: 'Hide unselected',
      help: 'Isolates the selection.',
      keys: ['Shift+H', 'Mod+I'],
      lacks: needs.objects,
      run: () => editor.hideUnselected(),
    },
    { id: 'hide.invert', title: 'Invert hidden', run: () => editor.invertHidden() },
    {
      id: 'hide.none',
      title: 'Show all',
      icon: 'eye',
      keys: ['Alt+H', 'Mod+Shift+I'],
      lacks: need(() => editor.hidden.value.size, 'Nothing is hidden.'),
      run: () => editor.showAll(),
    },
  ];
}
