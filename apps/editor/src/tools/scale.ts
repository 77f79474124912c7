import type { Box } from '@zfx/level/geometry';
import { Refusal } from '../geometry/index.js';
import {
  AXES,
  boxCentre,
  boxSize,
  distance,
  mapAxes,
  nearestAxis,
  normalize,
  scale,
  snap,
  subtract,
  tidy,
  type Point,
} from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { ToolDrag, ToolPointer, View } from '../views/types.js';
import { editingDrag } from './drag.js';
import type { Kit } from './kit.js';
import { followLine, nearest, onViewPlane, pixelsTo } from './pointer.js';
import { pickUnder, selectDrag } from './select.js';
import type { EditorTool } from './types.js';

/** A handle is named by the sides that it is on: -1, 0 or 1 for each axis. */
const ALL_HANDLES: readonly Point[] = Array.from({ length: 27 }, (_, i) =>
  mapAxes((axis) => (Math.floor(i / 3 ** axis) % 3) - 1),
);

const sidesOf = (handle: Point): number => handle.filter(Boolean).length;

function handlesOf(box: Readonly<Box>, view: View): Point[] {
  const size = boxSize(box);
  const deep = size.filter(Boolean).length;
  return ALL_HANDLES.filter((handle) => {
    if (sidesOf(handle) === 0 || AXES.some((axis) => handle[axis] && !size[axis])) return false;
    return view.axis === undefined ? [1, deep].includes(sidesOf(handle)) : !handle[view.axis];
  });
}

function placeOf(box: Readonly<Box>, handle: Point): Point {
  const [centre, size] = [boxCentre(box), boxSize(box)];
  return mapAxes((axis) => centre[axis] + (handle[axis] * size[axis]) / 2);
}

export function createScaleTool(kit: Kit): EditorTool {
  const { editor } = kit;
  let hovered: Point | undefined;

  const currentBox = (): Box | undefined =>
    editor.selection.value.faces.length > 0 ? undefined : kit.selectionBox();

  function handleUnder(pointer: ToolPointer): Point | undefined {
    const box = currentBox();
    return (
      box && nearest(handlesOf(box, pointer.view), (at) => pixelsTo(pointer, placeOf(box, at)))
    );
  }

  function stretch(start: ToolPointer, box: Box, handle: Point): ToolDrag {
    const held = placeOf(box, handle);
    const size = boxSize(box);
    const outward = normalize(subtract(held, boxCentre(box)));
    const line = followLine(start, held, outward);
    const isFlat = start.view.axis !== undefined;
    return editingDrag(kit, 'Scale', (pointer) => {
      const offset = isFlat
        ? subtract(onViewPlane(pointer, held), onViewPlane(start, held))
        : scale(outward, line(pointer));
      const growth = mapAxes((axis) => {
        if (!handle[axis] || Math.abs(offset[axis]) < kit.step / 2) return 0;
        return (snap(held[axis] + offset[axis], kit.step) - held[axis]) * handle[axis];
      });
      let factors = mapAxes(
        (axis) => 1 + (growth[axis] * (pointer.alt ? 2 : 1)) / (size[axis] || 1),
      );
      if (pointer.shift) {
        const factor = factors[nearestAxis(subtract(factors, [1, 1, 1]))];
        factors = [factor, factor, factor];
      }
      if (factors.some((factor) => factor <= 0))
        throw new Refusal('The selection would have no size.');
      const anchor = pointer.alt ? boxCentre(box) : placeOf(box, scale(handle, -1));
      const [min, max] = [0, 3].map((end) =>
        mapAxes((axis) => tidy(anchor[axis] + (box[axis + end] - anchor[axis]) * factors[axis])),
      );
      return {
        key: [...min, ...max].join(),
        edit:
          distance(factors, [1, 1, 1]) === 0
            ? undefined
            : (): boolean => editor.resize({ min, max }),
        readout: factors.map((factor) => `${Math.round(factor * 100)}%`).join('  '),
      };
    });
  }

  return {
    id: 'scale',
    title: 'Scale',
    hint: 'Drag a handle of the box to scale the selection. Shift keeps its proportions; Alt scales about its middle.',
    options: [],
    highlightsHover: true,
    hover: (pointer) => void (hovered = pointer && handleUnder(pointer)),
    click: (pointer) => pickUnder(kit, pointer),
    drag(start) {
      const box = currentBox();
      hovered = handleUnder(start);
      return box && hovered ? stretch(start, box, hovered) : selectDrag(kit, start);
    },
    draw(overlay, view) {
      const box = currentBox();
      if (!box) return;
      overlay.box(box, { color: COLORS.handle, width: 1, dashed: true });
      for (const handle of handlesOf(box, view)) {
        const color = handle === hovered ? COLORS.hover : COLORS.handle;
        overlay.handle(placeOf(box, handle), {
          color,
          fill: color,
          size: handle === hovered ? 11 : 8,
        });
      }
    },
    cursor: () => hovered && 'grab',
    deactivate: () => void (hovered = undefined),
  };
}
