import type { Axis } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import { AXES, need, needsOf } from './needs.js';
import type { Action } from './registry.js';
import { AXIS_CHOICES } from './shape.js';

export function surfaceActions({ editor, shell }: Parts): Action[] {
  const { surfaces } = needsOf(editor);
  const onSurfaces: Action[] = [
    {
      id: 'uv.apply',
      title: 'Apply current texture',
      icon: 'paint',
      keys: ['Shift+Y'],
      run: () => editor.applyTexture(editor.texture.value),
    },
    {
      id: 'uv.fit',
      title: 'Fit texture',
      help: 'Once across each face.',
      run: () => editor.fitUv(),
    },
    { id: 'uv.reset', title: 'Reset alignment', run: () => editor.resetUv() },
    { id: 'uv.flipU', title: 'Flip U', run: () => editor.adjustUv({ scaleU: -1 }) },
    { id: 'uv.flipV', title: 'Flip V', run: () => editor.adjustUv({ scaleV: -1 }) },
    { id: 'uv.turn', title: 'Turn texture by 90°', run: () => editor.adjustUv({ rotation: 90 }) },
    ...AXES.map(([axis, name]) => ({
      id: `uv.planar.${name}`,
      title: `Planar map on ${name}`,
      help: 'One projection across all that is selected.',
      run: () => editor.planarMap(axis),
    })),
    {
      id: 'uv.planar',
      title: 'Planar map…',
      run: () =>
        shell.form<{ axis: string; u: number; v: number; du: number; dv: number }>({
          title: 'Planar map',
          text: 'One projection across all that is selected. Offsets are in whole images.',
          verb: 'Map',
          previews: true,
          fields: {
            axis: { label: 'Axis', value: '2', choices: AXIS_CHOICES },
            u: { label: 'Repeat U', value: 1 },
            v: { label: 'Repeat V', value: 1 },
            du: { label: 'Offset U', value: 0 },
            dv: { label: 'Offset V', value: 0 },
          },
          apply: ({ axis, u, v, du, dv }) =>
            editor.planarMap(Number(axis) as Axis, { repeat: [u, v], offset: [du, dv] }),
        }),
    },
  ];
  return [
    ...onSurfaces.map((action) => ({ ...action, lacks: surfaces })),
    {
      id: 'uv.match',
      title: 'Match the first face',
      help: 'Gives the selected faces the texture and alignment of the one selected first.',
      lacks: need(() => editor.selection.value.faces.length > 1, 'Select two faces or more.'),
      run() {
        const [first, ...others] = editor.selection.value.faces;
        editor.copySurface(first, others);
      },
    },
    {
      id: 'uv.replace',
      title: 'Replace texture…',
      lacks: need(() => editor.usedTextures.value.size, 'The level has no surfaces yet.'),
      run() {
        const used = [...editor.usedTextures.value.keys()].sort();
        const { count, texture = used[0] } = editor.surfaces.value;
        shell.form<{ from: string; to: string }>({
          title: 'Replace texture',
          text: count > 0 ? 'Within the selection.' : 'In all that is not hidden or locked.',
          verb: 'Replace',
          fields: {
            from: { label: 'Replace', value: texture, choices: used.map((name) => [name, name]) },
            to: { label: 'With', value: editor.texture.value },
          },
          apply: ({ from, to }) => editor.replaceTexture(from, to),
        });
      },
    },
  ];
}
