import type { MapPoint } from '@zfx/level';
import type { Axis } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import { AXES, needsOf } from './needs.js';
import type { Action } from './registry.js';

export const AXIS_CHOICES = AXES.map(([axis, name]) => [String(axis), name] as const);

export function transformActions({ editor, shell }: Parts): Action[] {
  const { objects } = needsOf(editor);
  return [
    {
      id: 'transform.move',
      title: 'Move by…',
      icon: 'move',
      keys: ['Shift+M', 'Mod+Alt+M'],
      lacks: objects,
      run: () =>
        shell.form({
          title: 'Move',
          verb: 'Move',
          previews: true,
          fields: { by: { label: 'Offset', value: [0, 0, 0] as MapPoint } },
          apply: ({ by }) => editor.move(by),
        }),
    },
    {
      id: 'transform.rotate',
      title: 'Rotate by…',
      icon: 'rotate',
      keys: ['Shift+R'],
      lacks: objects,
      run: () =>
        shell.form<{ degrees: number; axis: string }>({
          title: 'Rotate',
          text: 'Counter-clockwise, about the middle of the selection.',
          verb: 'Rotate',
          previews: true,
          fields: {
            degrees: { label: 'Degrees', value: 90 },
            axis: { label: 'Axis', value: '2', choices: AXIS_CHOICES },
          },
          apply: ({ degrees, axis }) => editor.rotate(Number(axis) as Axis, degrees),
        }),
    },
    {
      id: 'transform.scale',
      title: 'Scale by…',
      icon: 'scale',
      keys: ['Shift+T'],
      lacks: objects,
      run: () =>
        shell.form<{ all: number; by: MapPoint }>({
          title: 'Scale',
          verb: 'Scale',
          previews: true,
          fields: {
            all: { label: 'Factor', value: 1 },
            by: { label: 'Each axis', value: [1, 1, 1] },
          },
          apply: ({ all, by }) => editor.scale([all * by[0], all * by[1], all * by[2]]),
        }),
    },
    ...AXES.map(([axis, name]) => ({
      id: `transform.mirror.${name}`,
      title: `Mirror on ${name}`,
      lacks: objects,
      run: () => editor.mirror(axis),
    })),
    {
      id: 'transform.flipFaces',
      title: 'Flip faces',
      help: 'Turns polygons, patches and portals to face the other way.',
      keys: ['Shift+F'],
      lacks: objects,
      run: () => editor.flipFaces(),
    },
    {
      id: 'transform.snap',
      title: 'Snap to grid',
      keys: ['Shift+G', 'Mod+Alt+Shift+V'],
      lacks: objects,
      run: () => editor.snapToGrid(),
    },
    {
      id: 'transform.round',
      title: 'Snap to whole units',
      lacks: objects,
      run: () => editor.snapToGrid(1),
    },
  ];
}

export function brushActions({ editor, shell }: Parts): Action[] {
  const { brushes, faces } = needsOf(editor);
  const byDistance = (verb: string, label: string, apply: (units: number) => boolean) => () =>
    shell.form<{ units: number }>({
      title: verb,
      verb,
      previews: true,
      fields: { units: { label, value: editor.grid.value } },
      apply: ({ units }) => apply(units),
    });
  return [
    {
      id: 'brush.subtract',
      title: 'Subtract',
      help: 'Cuts the selected brushes out of all that they touch.',
      icon: 'subtract',
      keys: ['Mod+K'],
      lacks: brushes,
      run: () => editor.subtract(),
    },
    {
      id: 'brush.merge',
      title: 'Merge brushes',
      help: 'Into one convex brush.',
      icon: 'merge',
      keys: ['Mod+J'],
      lacks: brushes,
      run: () => editor.mergeBrushes(),
    },
    {
      id: 'brush.intersect',
      title: 'Intersect',
      help: 'Keeps what the selected brushes share.',
      keys: ['Mod+L'],
      lacks: brushes,
      run: () => editor.intersect(),
    },
    {
      id: 'brush.hollow',
      title: 'Hollow',
      help: 'Leaves walls as thick as the grid.',
      icon: 'hollow',
      keys: ['Mod+Shift+K'],
      lacks: brushes,
      run: () => editor.hollow(),
    },
    {
      id: 'brush.hollowBy',
      title: 'Hollow by…',
      lacks: brushes,
      run: byDistance('Hollow', 'Thickness', (units) => editor.hollow(units)),
    },
    {
      id: 'brush.extrude',
      title: 'Extrude faces by…',
      help: 'Stands a new brush on each selected face.',
      icon: 'extrude',
      lacks: faces,
      run: byDistance('Extrude', 'Distance', (units) => editor.extrude(units)),
    },
    {
      id: 'brush.moveFaces',
      title: 'Move faces by…',
      help: 'Along their normals.',
      lacks: faces,
      run: byDistance('Move faces', 'Distance', (units) => editor.moveFaces(units)),
    },
  ];
}
