import type { Brush, LevelEntity } from '@zfx/level';
import { entityClass } from '@zfx/level';
import { boxAround, boxesTouch } from '@zfx/level/geometry';
import {
  cutDoorway,
  doorwayCorners,
  fitFace,
  floorTexture,
  NO_WALL,
  planDoorway,
  Refusal,
  resetFaceMapping,
  shapeOf,
  type Doorway,
} from '../geometry/index.js';
import { heightOutside } from '../geometry/shape.js';
import { cross, dot, mean, normalOf, subtract, UP, type Point } from '../geometry/vectors.js';
import type { Id } from '../model/index.js';
import { withField } from '../model/keys.js';
import { COLORS } from '../views/colors.js';
import type { Overlay, ToolPointer } from '../views/types.js';
import { numberText, plainDrag } from './drag.js';
import { attempt, type Kit } from './kit.js';
import { numberOption, toggleOption } from './options.js';
import { onPlane, onViewPlane, surfaceUnder } from './pointer.js';
import type { EditorTool } from './types.js';
import { UPRIGHT, wallsCrossed, wallsNear, type WallPoint } from './walls.js';

/** Map units, or pixels if those are more, from a wall within which the pointer means it. */
const WALL_REACH = 48;
const WALL_PIXELS = 16;
/** Map units. A shorter drag along a wall is a click that slipped. */
const LEAST_SWEEP = 48;
/** Quick enough to be open for one who runs at it. */
const DOOR_SPEED = '400';
const TAKEN = 'There is a door here already.';

type Plan = { way: Doorway; wall: WallPoint } | Refusal;

function drawDoorway(overlay: Overlay, way: Doorway): void {
  const corners = doorwayCorners(way);
  const style = { color: COLORS.brushEntity, width: 2, fill: `${COLORS.brushEntity}30` };
  for (const face of [
    [0, 2, 6, 4],
    [1, 3, 7, 5],
    [0, 1, 3, 2],
    [4, 5, 7, 6],
  ]) {
    overlay.polygon(
      face.map((i) => corners[i]),
      style,
    );
  }
}

function sizeText({ width, height }: Doorway): string {
  return `${numberText(width[1] - width[0])} × ${numberText(height[1] - height[0])}`;
}

export function createDoorwayTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const withDoor = toggleOption('With a door', true);
  const width = numberOption('Width', 96, [40, 2048, 8]);
  const height = numberOption('Height', 112, [64, 2048, 8]);
  let preview: Plan | undefined;

  function wallsUnder(pointer: ToolPointer): WallPoint[] {
    const { view } = pointer;
    const hit = view.axis === undefined ? surfaceUnder(pointer) : undefined;
    if (hit && Math.abs(hit.normal[2]) <= UPRIGHT) return [hit];
    const at = view.axis === undefined ? hit?.point : onViewPlane(pointer, [0, 0, 0]);
    if (!at) return [];
    const reach = Math.max(WALL_REACH, WALL_PIXELS * view.unitsPerPixel(at));
    return wallsNear(kit.solids(), at, reach, view.axis ?? 2);
  }

  function hasDoorIn(way: Doorway): boolean {
    const box = boxAround(doorwayCorners(way).flat());
    return editor.document
      .peek()
      .entities.filter((entity) => entityClass(entity).startsWith('func_door'))
      .flatMap((entity) => entity.brushes.flatMap((brush) => shapeOf(brush) ?? []))
      .some((shape) => boxesTouch(shape.box, box, 0));
  }

  /** The first wall that will do, or else the most telling reason why none does. */
  function plan(walls: readonly WallPoint[], until?: Point): Plan {
    let refusal = new Refusal(NO_WALL);
    for (const wall of walls) {
      const request = {
        ...wall,
        until,
        width: width.read(),
        height: height.read(),
        grid: kit.step,
      };
      const way = attempt(() => planDoorway(kit.solids(), request));
      if (!(way instanceof Refusal)) {
        return hasDoorIn(way) ? new Refusal(TAKEN) : { way, wall };
      }
      if (refusal.message === NO_WALL) refusal = way;
    }
    return refusal;
  }

  /** The image once across each of its two broad faces. */
  function doorLeaf(brush: Brush, way: Doorway): Brush {
    const size = kit.textureSize('door');
    const flat = { faces: brush.faces.map((face) => resetFaceMapping(face, 'face', size)) };
    const sides = shapeOf(flat)?.sides ?? [];
    const faces = sides.map(({ face, plane }) =>
      Math.abs(dot(normalOf(plane), way.ahead)) > 0.5
        ? fitFace(flat, flat.faces.indexOf(face), size)
        : face,
    );
    return { faces };
  }

  function whyInTheWay(id: Id): string {
    if (editor.hidden.peek().has(id)) return 'A hidden brush is in the way. Show it first.';
    const [own, active] = [editor.sectorOf(id), editor.activeSector.peek()];
    return own !== undefined && active !== undefined && own !== active
      ? `It would cut a wall of ${own}. Edit all sectors first.`
      : 'A brush that is locked, or outside the open group, is in the way.';
  }

  function make(planned: Plan): void {
    preview = undefined;
    if (planned instanceof Refusal) return kit.say(planned.message, 'refusal');
    const { way, wall } = planned;
    const solids = kit.solids();
    const [clicked] = solids.flatMap((solid) => {
      const shape = shapeOf(solid);
      const sides = shape && heightOutside(shape, wall.point) < 0.5 ? shape.sides : [];
      const side = sides.find(({ plane }) => dot(normalOf(plane), wall.normal) > 0.99);
      return side ? { id: editor.idOf(solid), texture: side.face.texture } : [];
    });
    const texture = clicked?.texture ?? editor.texture.peek();
    const sector = clicked && editor.sectorOf(clicked.id);
    const textures = { wall: texture, floor: floorTexture(solids, way) ?? texture, door: 'door' };
    editor.edit('Add doorway', (draft) => {
      const { cut, lining, door } = cutDoorway(solids, way, textures, (brush) =>
        kit.dressed(brush),
      );
      for (const [brush, pieces] of cut) {
        const id = editor.idOf(brush);
        if (!editor.isEditable(id)) draft.refuse(whyInTheWay(id));
        for (const piece of pieces) draft.add('brush', piece, editor.item(id)?.owner);
        draft.remove(id);
      }
      for (const brush of lining) draft.add('brush', withField(brush, 'sector', sector));
      if (!withDoor.value.peek()) return draft.select([]);
      const properties: [string, string][] = [
        ['classname', 'func_door'],
        ['angle', '-1'],
        ['speed', DOOR_SPEED],
        ['lip', '4'],
      ];
      const bare: LevelEntity = { properties, brushes: [], patches: [] };
      const entity = draft.add('entity', withField(bare, 'sector', sector));
      draft.add('brush', doorLeaf(door, way), entity);
      return draft.select([entity]);
    });
  }

  return {
    id: 'doorway',
    title: 'Doorway',
    hint: 'Click the wall between two rooms, or drag along it to set the width. Rooms that stand apart get a passage.',
    options: [withDoor, width, height],
    hover: (pointer) => void (preview = pointer && plan(wallsUnder(pointer))),
    click: (pointer) => make(plan(wallsUnder(pointer))),
    drag(start) {
      const first = plan(wallsUnder(start));
      const isFlat = start.view.axis !== undefined;
      const from = isFlat ? onViewPlane(start, [0, 0, 0]) : surfaceUnder(start)?.point;
      let planned = first;
      const follow = (pointer: ToolPointer): undefined => {
        if (first instanceof Refusal) {
          // From the middle of one room into the next.
          const to = from && onPlane(pointer, from, UP);
          const crossed = from && to ? wallsCrossed(kit.solids(), from, to) : [];
          planned = crossed.length > 0 ? plan(crossed) : first;
        } else {
          const { point, normal } = first.wall;
          const isOnWall = !isFlat && from && Math.abs(dot(subtract(from, point), normal)) < 1;
          const until = isFlat
            ? onViewPlane(pointer, point)
            : onPlane(pointer, from ?? point, isOnWall ? normal : UP);
          const swept = until ? Math.abs(dot(subtract(until, point), cross(normal, UP))) : 0;
          planned = swept < LEAST_SWEEP ? first : plan([first.wall], until);
        }
        preview = planned;
      };
      return plainDrag(kit, follow, {
        end: () => make(planned),
        cancel: () => (preview = undefined),
      });
    },
    draw(overlay) {
      if (preview instanceof Refusal) {
        // Over the door that was just hung, this would read as if the click had failed.
        if (preview.message !== TAKEN) overlay.readout(preview.message, { color: COLORS.brush });
      } else if (preview) {
        drawDoorway(overlay, preview.way);
        const top = mean(doorwayCorners(preview.way).slice(4));
        overlay.label(top, sizeText(preview.way), { color: COLORS.brushEntity, offset: [0, -16] });
      }
    },
    cursor: () => 'crosshair',
    deactivate: () => void (preview = undefined),
  };
}
