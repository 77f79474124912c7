import type { Box } from '@zfx/level/geometry';
import { fitRoom, roomBrushes, shapeOf } from '../geometry/index.js';
import {
  boxCentre,
  boxSize,
  length,
  snap,
  snapPoint,
  withAxis,
  type Point,
} from '../geometry/vectors.js';
import type { Draft } from '../model/index.js';
import type { ToolPointer } from '../views/types.js';
import { editingDrag, numberText } from './drag.js';
import {
  drawFooting,
  followBox,
  footingUnder,
  groundUnder,
  startingAt,
  type Footing,
} from './draw-box.js';
import type { Kit } from './kit.js';
import { numberOption, toggleOption } from './options.js';
import { nearest, onViewPlane } from './pointer.js';
import type { EditorTool } from './types.js';

/** Map units each way: a player fits, and can turn round. */
const LEAST_ROOM = 64;
/** Map units, along a view from the side, of a room that has no neighbour to go by. */
const USUAL_DEPTH = 256;
/** Map units. A room this near another is meant to be on its level. */
const NEIGHBOURHOOD = 1024;
/** Map units. A smaller gap to a neighbour is closed. */
const MAGNET = 32;

/** The floor of the nearest wall. */
function floorNear(walls: readonly Readonly<Box>[], [x, y]: Point): number {
  const gap = (box: Readonly<Box>): number =>
    Math.hypot(Math.max(box[0] - x, 0, x - box[3]), Math.max(box[1] - y, 0, y - box[4]));
  // A lintel is as near as the wall under it; the lower counts.
  const tall = walls.filter((box) => box[5] - box[2] >= LEAST_ROOM);
  const wall = nearest(tall, gap, NEIGHBOURHOOD);
  if (!wall) return 0;
  return Math.min(
    ...tall.filter((box) => gap(box) <= gap(wall) + LEAST_ROOM * 2).map((box) => box[2]),
  );
}

export function createRoomTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const height = numberOption('Height', 160, [LEAST_ROOM, 8192, 16]);
  const walls = numberOption('Walls', 16, [1, 256, 1]);
  const lit = toggleOption('With a light', true);
  const finished = toggleOption('Tiled floor and ceiling', true);
  let footing: Footing | undefined;

  const solidBoxes = (): Readonly<Box>[] =>
    kit
      .solids()
      .flatMap((brush) => shapeOf(brush) ?? [])
      .map(({ box }) => box);

  /** Always on a floor's level, whatever the pointer is over. */
  function footingOf(pointer: ToolPointer): Footing | undefined {
    const under = footingUnder(kit, pointer);
    if (!under || pointer.view.axis === 0 || pointer.view.axis === 1) return under;
    if (pointer.view.axis === 2) {
      const z = floorNear(solidBoxes(), onViewPlane(pointer, under.point));
      return { ...under, point: withAxis(under.point, 2, z) };
    }
    const z = floorNear(solidBoxes(), under.point);
    return groundUnder(kit, pointer, z) ?? { point: withAxis(under.point, 2, z), axis: 2, sign: 1 };
  }

  function addRoom(inside: Box): boolean {
    const wall = editor.texture.peek();
    const textures = finished.value.peek()
      ? { wall, floor: 'tiles', ceiling: 'coffer' }
      : { wall, floor: wall, ceiling: wall };
    const brushes = roomBrushes(inside, { thickness: walls.read(), textures });
    return editor.edit('Add room', (draft) => {
      const ids = brushes.map((brush) => draft.add('brush', kit.dressed(brush)));
      if (lit.value.peek()) {
        const size = boxSize(inside);
        const origin = snapPoint(withAxis(boxCentre(inside), 2, inside[2] + size[2] * 0.7), 8);
        const properties: [string, string][] = [
          ['classname', 'light'],
          ['origin', origin.join(' ')],
          // Light fades by one for each unit, so this much still reaches the corners.
          ['light', String(snap(length(size) / 2 + 120, 10))],
        ];
        ids.push(draft.add('entity', { properties, brushes: [], patches: [] }));
      }
      draft.select(ids);
    });
  }

  function addSector(inside: Box): boolean {
    if (editor.activeSector.peek() !== undefined) return addRoom(inside);
    const taken = new Set(editor.document.peek().sectors?.map(({ name }) => name));
    let number = 1;
    while (taken.has(`room${number}`)) number++;
    const isAdded = editor.addSector(`room${number}`) && addRoom(inside);
    // Left active, it would lock every other room.
    editor.setActiveSector(undefined);
    return isAdded;
  }

  return {
    id: 'room',
    title: 'Room',
    hint: 'Drag out the floor of a sealed room. It fits itself against its neighbours. Alt sets its height.',
    options: [height, walls, lit, finished],
    hover: (pointer) => void (footing = pointer && footingOf(pointer)),
    click: () => kit.say('Hold the button and drag, from one corner of the room to the other.'),
    drag(start) {
      footing = undefined;
      const from = footingOf(start);
      if (!from) return undefined;
      const solids = solidBoxes();
      const { axis } = from;
      const depth = axis === 2 ? height.read() : USUAL_DEPTH;
      const follow = followBox(kit, start, from, { depth, least: LEAST_ROOM });
      return editingDrag(kit, 'Add room', (pointer) => {
        const { box } = follow(pointer);
        const wanted =
          axis === 2 ? box : startingAt(box, axis, snap(box[axis] - depth / 2, kit.step));
        const inside = fitRoom(wanted, walls.read(), solids, MAGNET);
        if (boxSize(inside).some((size) => size < LEAST_ROOM / 2)) {
          const refuse = (draft: Draft): never =>
            draft.refuse('There is no space for a room here.');
          return { key: '', edit: () => editor.edit('Add room', refuse), outline: wanted };
        }
        return {
          key: inside.join(),
          edit: () => addSector(inside),
          readout: `${boxSize(inside).map(numberText).join(' × ')} inside`,
        };
      });
    },
    draw(overlay) {
      if (footing) drawFooting(overlay, footing, kit.step);
    },
    cursor: () => 'crosshair',
    deactivate: () => void (footing = undefined),
  };
}
