import type { MapPoint } from '@zfx/level';
import type { Axis } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import type { Point, View } from '../views/types.js';
import { needsOf } from './needs.js';
import type { Action } from './registry.js';

interface Heading {
  readonly axis: Axis;
  readonly sign: number;
}

type Way = 'right' | 'ahead' | 'lift';

/**
 * The map axes that the keys move along. In a flat view the arrows go as they point and Page Up comes
 * toward the eye. In perspective the arrows keep to the floor, and Page Up rises.
 */
export function headingsOf(
  view: Pick<View, 'axis' | 'right' | 'up' | 'forward'>,
): Record<Way, Heading> {
  const nearest = (vector: Point, flip = 1): Heading => {
    const sizes = vector.map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes)) as Axis;
    return { axis, sign: Math.sign(vector[axis]) * flip };
  };
  const right = nearest(view.right);
  if (view.axis !== undefined) {
    return { right, ahead: nearest(view.up), lift: nearest(view.forward, -1) };
  }
  const ahead: Heading =
    right.axis === 0 ? { axis: 1, sign: right.sign } : { axis: 0, sign: -right.sign };
  return { right, ahead, lift: { axis: 2, sign: 1 } };
}

/** Degrees by which Page Up and Page Down turn a texture. */
const TEXTURE_TURN = 15;

const KEYS = [
  ['ArrowLeft', 'left', 'right', -1],
  ['ArrowRight', 'right', 'right', 1],
  ['ArrowUp', 'forward', 'ahead', 1],
  ['ArrowDown', 'back', 'ahead', -1],
  ['PageUp', 'up', 'lift', 1],
  ['PageDown', 'down', 'lift', -1],
] as const;

const TURNS = [
  ['ArrowLeft', 'Turn left', 'lift', 1],
  ['ArrowRight', 'Turn right', 'lift', -1],
  ['ArrowUp', 'Roll left', 'ahead', -1],
  ['ArrowDown', 'Roll right', 'ahead', 1],
  ['PageUp', 'Pitch up', 'right', 1],
  ['PageDown', 'Pitch down', 'right', -1],
] as const;

/** Moves, turns and flips that go by the view under the pointer. */
export function nudgeActions({ editor, views }: Parts): Action[] {
  const needs = needsOf(editor);
  const heading = (way: Way): Heading => headingsOf(views.active.value)[way];
  const stepAlong = (way: Way, by: number): MapPoint => {
    const { axis, sign } = heading(way);
    const offset: MapPoint = [0, 0, 0];
    offset[axis] = sign * by * editor.grid.value;
    return offset;
  };
  const nudge = (way: Way, by: number): boolean => {
    if (editor.selection.value.faces.length === 0) return editor.move(stepAlong(way, by));
    const texels = by * editor.grid.value;
    if (way === 'lift') return editor.adjustUv({ rotation: by * TEXTURE_TURN });
    return editor.adjustUv(way === 'right' ? { offsetU: -texels } : { offsetV: texels });
  };

  return [
    ...KEYS.map(([key, name, way, by]) => ({
      id: `nudge.${name}`,
      title: `Nudge ${name}`,
      help: 'By one grid step. With faces selected, it moves or turns their texture.',
      keys: [key],
      repeats: true,
      lacks: needs.anything,
      run: () => nudge(way, by),
    })),
    ...KEYS.map(([key, name, way, by]) => ({
      id: `nudge.copy.${name}`,
      title: `Duplicate ${name}`,
      // The browser keeps Ctrl with the page keys for its tabs.
      keys: [way === 'lift' ? `Shift+${key}` : `Mod+${key}`],
      lacks: needs.objects,
      run: () => editor.duplicate(stepAlong(way, by)),
    })),
    ...TURNS.map(([key, title, way, by]) => ({
      id: `turn.${key}`,
      title: `${title} by 90°`,
      keys: [`Alt+${key}`],
      lacks: needs.objects,
      run() {
        const { axis, sign } = heading(way);
        editor.rotate(axis, 90 * sign * by);
      },
    })),
    {
      id: 'flip.across',
      title: 'Flip horizontally',
      icon: 'mirror',
      keys: ['Mod+F'],
      lacks: needs.objects,
      run: () => editor.mirror(heading('right').axis),
    },
    {
      id: 'flip.upright',
      title: 'Flip vertically',
      keys: ['Mod+Alt+F'],
      lacks: needs.objects,
      run: () =>
        editor.mirror(heading(views.active.value.axis === undefined ? 'lift' : 'ahead').axis),
    },
  ];
}
