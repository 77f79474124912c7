import type { Box } from '@zfx/level/geometry';
import { lowestStorey, MAX_SIDES, PRIMITIVES } from '../geometry/index.js';
import type { Primitive, PrimitiveOptions } from '../geometry/index.js';
import { boxCentre, snap, type Axis } from '../geometry/vectors.js';
import { editingDrag } from './drag.js';
import { drawFooting, followBox, footingUnder, startingAt } from './draw-box.js';
import type { DraggedBox, Footing } from './draw-box.js';
import type { Kit } from './kit.js';
import { choiceOption, numberOption } from './options.js';
import { drawFaces, findGrip, gripCursor, resizeDrag, type Grip } from './resize.js';
import { pickUnder } from './select.js';
import type { EditorTool } from './types.js';
import type { ToolPointer } from '../views/types.js';

type Direction = NonNullable<PrimitiveOptions['direction']>;

/** Map units. A lower space is not where a new brush is meant to stand. */
const LEAST_HEADROOM = 32;

/** Slopes rise the way of the drag. An arch faces a view from the side, and else its short way. */
function directionOf(
  { id }: Primitive,
  { reach }: DraggedBox,
  drawnAlong: Axis,
): Direction | undefined {
  if (id === 'arch') return (['+x', '+y', undefined] as const)[drawnAlong];
  if (drawnAlong === 2) {
    const axis = Math.abs(reach[0]) >= Math.abs(reach[1]) ? 0 : 1;
    return `${reach[axis] > 0 ? '+' : '-'}${axis === 0 ? 'x' : 'y'}`;
  }
  const axis = drawnAlong === 0 ? 1 : 0;
  return `${reach[axis] * reach[2] > 0 ? '+' : '-'}${axis === 0 ? 'x' : 'y'}`;
}

export function createBrushTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const shape = choiceOption(
    'Shape',
    PRIMITIVES.map(({ id, title }) => [id, title]),
  );
  const primitive = (): Primitive =>
    PRIMITIVES.find(({ id }) => id === shape.value.value) ?? PRIMITIVES[0];
  const ifUsed = (key: keyof PrimitiveOptions) => (): boolean => primitive().uses.includes(key);
  const height = numberOption('Height', 64, [1, 8192, 8]);
  const sides = numberOption('Sides', 12, [3, MAX_SIDES, 1], ifUsed('sides'));
  const stepHeight = numberOption('Step', 16, [1, 128, 1], ifUsed('stepHeight'));
  const thickness = numberOption('Thickness', 16, [1, 1024, 1], ifUsed('thickness'));
  const direction = choiceOption(
    'Direction',
    [
      ['', 'As dragged'],
      ['+x', '+X'],
      ['-x', '-X'],
      ['+y', '+Y'],
      ['-y', '-Y'],
    ],
    { shown: ifUsed('direction') },
  );
  let footing: Footing | undefined;
  let grip: Grip | undefined;
  let cursor = 'crosshair';
  const gripUnder = (pointer: ToolPointer): Grip | undefined =>
    pointer.shift ? findGrip(kit, pointer) : undefined;

  return {
    id: 'brush',
    title: 'Brush',
    hint: 'Drag out a shape on any surface; Alt then sets its height, Shift squares it. Shift-drag a side resizes.',
    options: [shape, height, sides, stepHeight, thickness, direction],
    hover(pointer) {
      grip = pointer && gripUnder(pointer);
      footing = pointer && !grip ? footingUnder(kit, pointer) : undefined;
      cursor = pointer && grip ? gripCursor(grip, pointer) : 'crosshair';
    },
    click: (pointer) => pickUnder(kit, pointer),
    drag(start) {
      grip = footing = undefined;
      const held = gripUnder(start);
      if (held) return resizeDrag(kit, start, held);
      const from = footingUnder(kit, start);
      if (!from) return undefined;
      const solids = kit.solids();
      const follow = followBox(kit, start, from, { depth: height.read(), least: kit.step });
      const placed = ({ box, depth }: DraggedBox): Box => {
        const { axis } = start.view;
        if (axis === undefined) return box;
        if (axis !== 2) return startingAt(box, axis, snap(from.point[axis] - depth / 2, kit.step));
        return startingAt(box, 2, lowestStorey(solids, boxCentre(box), LEAST_HEADROOM)?.[0] ?? 0);
      };
      return editingDrag(kit, `Add ${primitive().title.toLowerCase()}`, (pointer) => {
        const dragged = follow(pointer);
        const box = placed(dragged);
        const chosen = direction.value.value as Direction | '';
        const options = {
          texture: editor.texture.peek(),
          sides: sides.read(),
          stepHeight: stepHeight.read(),
          thickness: thickness.read(),
          direction: chosen || directionOf(primitive(), dragged, from.axis),
        };
        const build = (): boolean =>
          editor.edit('Add brush', (draft) => {
            const brushes = primitive().build(box, options);
            draft.select(brushes.map((brush) => draft.add('brush', kit.dressed(brush))));
          });
        return {
          key: `${box.join()} ${options.direction}`,
          edit: build,
          outline: box,
          draw(overlay) {
            overlay.box(box, { dashed: true, width: 1 });
            overlay.sizes(box);
          },
        };
      });
    },
    draw(overlay) {
      if (footing) drawFooting(overlay, footing, kit.step);
      if (grip) drawFaces(kit, overlay, grip.faces);
    },
    cursor: () => cursor,
    deactivate: () => void (grip = footing = undefined),
  };
}
