import { signal } from '@preact/signals';
import type { MapPoint } from '@zfx/level';
import { areaVector } from '@zfx/level/geometry';
import { crossesItself, samePoint } from '../geometry/index.js';
import { distance, dot, scale, unit, type Point } from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { ToolPointer } from '../views/types.js';
import { numberText, plainDrag } from './drag.js';
import { footingUnder } from './draw-box.js';
import type { Kit } from './kit.js';
import { GRAB_REACH, onPlane, pixelsTo, snapOnPlane } from './pointer.js';
import type { EditorTool } from './types.js';

const CROSSING = 'The outline would cross itself.';

export function createPolygonTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const corners = signal<readonly MapPoint[]>([]);
  /** Of the plane that the first corner fixed, toward the viewer. */
  let normal: Point = [0, 0, 1];
  let next: MapPoint | undefined;

  function pointUnder(pointer: ToolPointer): MapPoint | undefined {
    const first = corners.peek().at(0);
    if (first) {
      if (corners.peek().length > 2 && pixelsTo(pointer, first) < GRAB_REACH / 2) return first;
      const point = onPlane(pointer, first, normal);
      return point && snapOnPlane(point, normal, kit.step);
    }
    const footing = footingUnder(kit, pointer);
    if (!footing) return undefined;
    const { view } = pointer;
    normal = view.axis === undefined ? unit(footing.axis, footing.sign) : scale(view.forward, -1);
    return [...footing.point];
  }

  function finish(): boolean {
    const outline = corners.peek();
    if (outline.length === 0) return false;
    const facesViewer = dot(areaVector(outline.flat()), normal) >= 0;
    const added = editor.addPolygon(facesViewer ? outline : outline.toReversed());
    // A long outline that is refused stays, to be mended.
    if (added || outline.length < 3) corners.value = [];
    return true;
  }

  function addCorner(pointer: ToolPointer): void {
    const point = pointUnder(pointer);
    const outline = corners.peek();
    if (!point || (outline.length > 0 && samePoint(point, outline[outline.length - 1]))) return;
    if (outline.length > 2 && samePoint(point, outline[0])) finish();
    else if (crossesItself([...outline, point], false)) kit.say(CROSSING, 'refusal');
    else corners.value = [...outline, point];
  }

  return {
    id: 'polygon',
    title: 'Polygon',
    hint: 'Click each corner. Right-click or Enter ends the polygon; Backspace takes a corner back.',
    options: [],
    hover: (pointer) => void (next = pointer && pointUnder(pointer)),
    click: addCorner,
    drag(start) {
      // A click that slipped is still a click, and a stroke is an edge.
      addCorner(start);
      return plainDrag(kit, (pointer) => void (next = pointUnder(pointer)), { end: addCorner });
    },
    rightClick: finish,
    key({ key }) {
      if (corners.peek().length === 0) return false;
      if (key === 'Enter') finish();
      else if (key === 'Escape') corners.value = [];
      else if (key === 'Backspace' || key === 'Delete') corners.value = corners.peek().slice(0, -1);
      else return false;
      return true;
    },
    draw(overlay) {
      const outline = corners.value;
      const last = outline.at(-1);
      const style = { color: COLORS.polygon };
      const all = next ? [...outline, next] : outline;
      if (all.length > 2)
        overlay.polygon(all, { ...style, dashed: true, width: 1, fill: `${COLORS.polygon}22` });
      if (last) overlay.polyline(outline, { ...style, width: 2 });
      for (const corner of all) overlay.handle(corner, { ...style, fill: COLORS.polygon, size: 6 });
      if (!last || !next || samePoint(last, next)) return;
      const crosses = crossesItself(all, false);
      const color = crosses ? COLORS.refused : COLORS.polygon;
      overlay.line(last, next, { color, width: 2 });
      overlay.readout(crosses ? CROSSING : numberText(distance(last, next)), { color });
    },
    cursor: () => 'crosshair',
    deactivate() {
      corners.value = [];
      next = undefined;
    },
  };
}
