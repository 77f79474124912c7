import type { Plane } from '@zfx/level/geometry';
import {
  clipBrush,
  faceCorners,
  facePlane,
  pushFace,
  shapeOf,
  transformBrush,
  translation,
} from '../geometry/index.js';
import { offsetPoints } from '../geometry/reshape.js';
import { heightOutside, ON_SURFACE, pointsOf } from '../geometry/shape.js';
import {
  along,
  boxCentre,
  boxSize,
  dot,
  heightAbove,
  mean,
  nearestAxis,
  normalOf,
  scale,
  snap,
  subtract,
  tidy,
  type Point,
} from '../geometry/vectors.js';
import type { FaceRef } from '../model/index.js';
import { withField } from '../model/keys.js';
import { COLORS } from '../views/colors.js';
import type { Overlay, ToolDrag, ToolPointer } from '../views/types.js';
import { editingDrag, signedText } from './drag.js';
import type { Kit, SelectedBrush } from './kit.js';
import {
  followLine,
  GRAB_REACH,
  nearest,
  onPlane,
  onViewPlane,
  pixelsToSegment,
} from './pointer.js';

/** With more selected, a search at each move of the pointer would be felt. */
const MAX_BRUSHES = 512;
/** Pixels. With Shift held, nothing else could be meant. */
const SHIFT_REACH = 20;
/** Pixels inside a brush at which its edge is still taken, if it is `ROOMY` enough to be moved. */
const INNER_REACH = 4;
const ROOMY = 24;
/** Normals with a greater cosine are the same. */
const PARALLEL = 1 - 1e-6;

/** A face that the pointer has, with the other selected faces in its plane. */
export interface Grip {
  readonly plane: Plane;
  readonly at: Point;
  readonly faces: readonly FaceRef[];
}

function facesIn(brushes: readonly SelectedBrush[], normal: Point, level: number): FaceRef[] {
  return brushes.flatMap(({ id, brush }) =>
    (shapeOf(brush)?.sides ?? [])
      .filter(({ plane }) => dot(normalOf(plane), normal) > PARALLEL)
      .filter(({ plane }) => Math.abs(plane.distance - level) < ON_SURFACE)
      .map(({ face }) => ({ id, face: brush.faces.indexOf(face) })),
  );
}

export function findGrip(kit: Kit, pointer: ToolPointer): Grip | undefined {
  const { view, x, y, shift, ray } = pointer;
  const isFlat = view.axis !== undefined;
  if ((!isFlat && !shift) || kit.editor.selected.peek().size > MAX_BRUSHES) return undefined;
  const brushes = kit.selectedBrushes();
  const gripOf = (plane: Plane, at: Point): Grip => ({
    plane,
    at,
    faces: facesIn(brushes, normalOf(plane), plane.distance),
  });
  const hit = view.pick(x, y, { filter: (_, id) => brushes.some((each) => each.id === id) });
  if (hit?.face !== undefined && !isFlat) {
    const face = kit.editor.faceOf({ id: hit.id, face: hit.face });
    return face && gripOf(facePlane(face), hit.point);
  }

  // Beside a brush, the pointer has the face that is just out of sight, or edge-on.
  const sides = brushes.flatMap(({ brush }) => {
    const shape = shapeOf(brush);
    return (shape?.sides ?? []).flatMap(({ plane, polygon }) => {
      const corners = pointsOf(polygon);
      const isEdgeOn = Math.abs(dot(normalOf(plane), ray.direction)) < 1 - PARALLEL;
      if (isFlat ? !isEdgeOn : heightAbove(plane, view.eye) > 0) return [];
      const middle = mean(corners);
      let pixels = Math.min(
        ...corners.map((a, i) => pixelsToSegment(pointer, a, corners.at(i - 1) ?? a)),
      );
      if (isFlat && shape && heightAbove(plane, onViewPlane(pointer, middle)) < 0) {
        const across =
          boxSize(shape.box)[nearestAxis(normalOf(plane))] / view.unitsPerPixel(middle);
        if (!shift && (pixels > INNER_REACH || across < ROOMY)) return [];
        // Of two faces back to back, the one that the pointer is before is meant.
        pixels += 0.01;
      }
      return { plane, middle, pixels };
    });
  });
  const side = nearest(sides, ({ pixels }) => pixels, shift ? SHIFT_REACH : GRAB_REACH);
  const box = kit.selectionBox();
  if (!side || !box) return undefined;
  const at = onPlane(pointer, side.middle, view.forward) ?? side.middle;
  if (!isFlat || shift) return gripOf(side.plane, at);
  // Without Shift, several brushes are taken only by their outline, or they could not be moved.
  const axis = nearestAxis(normalOf(side.plane));
  const sign = Math.sign(normalOf(side.plane)[axis]);
  const end = box[sign > 0 ? axis + 3 : axis];
  if (brushes.length === 1) return gripOf(side.plane, at);
  if (Math.abs(at[axis] - end) > GRAB_REACH * view.unitsPerPixel(at)) return undefined;
  const outer = sides.find(
    ({ plane }) => normalOf(plane)[axis] === sign && plane.distance === end * sign,
  );
  return outer && gripOf(outer.plane, at);
}

export function drawFaces(kit: Kit, overlay: Overlay, faces: readonly FaceRef[]): void {
  for (const { id, face } of faces) {
    const item = kit.editor.item(id);
    const corners = item?.kind === 'brush' ? faceCorners(item.node, face) : [];
    if (corners.length === 0) continue;
    overlay.polygon(corners, { color: COLORS.handle, width: 3, fill: `${COLORS.handle}22` });
  }
}

export function gripCursor({ plane }: Grip, { view }: ToolPointer): string {
  const normal = normalOf(plane);
  const angle = Math.atan2(dot(normal, view.up), dot(normal, view.right));
  return `${['ew', 'nesw', 'ns', 'nwse'][(Math.round((angle * 4) / Math.PI) + 4) % 4]}-resize`;
}

/** If a whole room is selected and one of its walls is held: that wall, and the faces that meet it. */
function roomWall(kit: Kit, grip: Grip): { wall: SelectedBrush[]; faces: FaceRef[] } | undefined {
  const brushes = kit.selectedBrushes();
  const box = kit.selectionBox();
  if (!box || brushes.length < 6) return undefined;
  const shapes = brushes.flatMap(({ brush }) => shapeOf(brush) ?? []);
  const centre = boxCentre(box);
  if (shapes.some((shape) => heightOutside(shape, centre) < 0)) return undefined;
  const axis = nearestAxis(normalOf(grip.plane));
  if (Math.abs(normalOf(grip.plane)[axis]) < PARALLEL) return undefined;
  const level = grip.plane.distance * normalOf(grip.plane)[axis];
  const end = level > centre[axis] ? axis + 3 : axis;
  const wall = brushes.filter((_, i) => {
    const own = shapes[i].box;
    const isThin = boxSize(own)[axis] < boxSize(box)[axis] / 4;
    return isThin && own[end] === box[end] && (own[axis] === level || own[axis + 3] === level);
  });
  if (wall.length === 0) return undefined;
  const sign = end === axis ? -1 : 1;
  const outward = scale(normalOf(grip.plane), sign * normalOf(grip.plane)[axis]);
  const inner = shapes[brushes.indexOf(wall[0])].box[(end + 3) % 6];
  const rest = brushes.filter((each) => !wall.includes(each));
  const faces = [box[end], inner].flatMap((at) => facesIn(rest, outward, at * sign));
  return faces.length >= 4 ? { wall, faces } : undefined;
}

/** Pushes the faces, or with Ctrl makes new brushes: outward on them, inward as a slice. */
export function resizeDrag(kit: Kit, start: ToolPointer, grip: Grip): ToolDrag {
  const { editor, step } = kit;
  const normal = normalOf(grip.plane);
  const axis = nearestAxis(normal);
  const extrudes = start.ctrl;
  const room = extrudes ? undefined : roomWall(kit, grip);
  const follow = followLine(start, grip.at, normal);
  const foot = along(grip.at, normal, -heightAbove(grip.plane, grip.at));
  const distanceAt = (pointer: ToolPointer): number => {
    const wanted = follow(pointer);
    if (Math.abs(wanted) < (step * Math.abs(normal[axis])) / 2) return 0;
    // A slanted face goes by whole steps along its nearest axis, so its corners stay on the grid.
    if (Math.abs(normal[axis]) < PARALLEL) return snap(wanted, step * Math.abs(normal[axis]));
    return tidy(snap(grip.plane.distance + wanted, step) - grip.plane.distance);
  };
  const moveWall = (by: Point, { wall, faces }: NonNullable<typeof room>): boolean =>
    editor.edit('Resize room', (draft) => {
      const lock = editor.toggles.peek().textureLock;
      for (const { id, brush } of wall) draft.set(id, transformBrush(brush, translation(by), lock));
      for (const { id, face } of faces) {
        const item = draft.get(id);
        if (item?.kind !== 'brush') continue;
        draft.set(
          id,
          pushFace(item.node, face, dot(by, normalOf(facePlane(item.node.faces[face])))),
        );
      }
    });

  const split = (distance: number): boolean =>
    editor.edit('Split', (draft) => {
      const slices = grip.faces.flatMap(({ id, face }) => {
        const item = draft.get(id);
        if (item?.kind !== 'brush') return [];
        const { front, back } = clipBrush(item.node, offsetPoints(item.node.faces[face], distance));
        if (!front || !back) return draft.refuse('The cut would miss the brush.');
        draft.set(id, back);
        return draft.add('brush', withField(front, 'comments', undefined), item.owner);
      });
      draft.select(slices);
    });

  return editingDrag(kit, extrudes ? 'Extrude' : 'Resize', (pointer) => {
    const distance = distanceAt(pointer);
    const to = along(foot, normal, distance);
    const edit = (): boolean => {
      if (extrudes && distance < 0) return split(distance);
      if (room) return moveWall(subtract(to, foot), room);
      return extrudes
        ? editor.extrude(distance, grip.faces)
        : editor.moveFaces(distance, grip.faces);
    };
    return {
      key: String(distance),
      edit: distance === 0 ? undefined : edit,
      readout: signedText(distance),
      draw(overlay) {
        overlay.line(foot, to, { color: COLORS.handle, dashed: true });
      },
    };
  });
}
