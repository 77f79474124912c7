import type { Signal } from '@preact/signals';
import { clamp } from '@zfx/core';
import { entityValue, type MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { lowestStorey, openSpan, storeyAt } from '../geometry/index.js';
import {
  add,
  along,
  AXES,
  boxMax,
  boxMin,
  cosineAndSine,
  nearestAxis,
  snap,
  snapPoint,
  unit,
  UP,
  withAxis,
  type Point,
} from '../geometry/vectors.js';
import type { Id } from '../model/index.js';
import { COLORS } from '../views/colors.js';
import type { ToolPointer } from '../views/types.js';
import { editingDrag, numberText } from './drag.js';
import { boxOf, type Kit } from './kit.js';
import { choiceOption, numberOption } from './options.js';
import { onPlane, onViewPlane, snapOnPlane, surfaceUnder } from './pointer.js';
import type { EditorTool, ToolInfo } from './types.js';

/** Map units. A light right on a surface would graze it, and light little else. */
const LIGHT_STANDOFF = 32;
const LIGHT_HEIGHT = 96;
/** Map units. A lower space is not where something is meant to stand. */
const LEAST_HEADROOM = 48;
/** Map units from the pointer at which a floor is looked for, if it is on a wall. */
const BESIDE_WALL = 24;
/** Map units. A body that touches a wall may start stuck in it. */
const WALL_GAP = 2;
const ANGLE_STEP = 15;

interface Placed {
  readonly color: string;
  readonly classname: () => string;
  readonly keys?: () => Record<string, string>;
}

/** Where an origin goes so that its box rests on what the pointer is over, clear of the walls. */
function originUnder(kit: Kit, pointer: ToolPointer, classname: string): MapPoint | undefined {
  const box = boxOf(kit.editor.entityBox(classname));
  const floats = classname.startsWith('light');
  const solids = kit.solids();
  const { axis } = pointer.view;
  let origin: MapPoint;
  if (axis === undefined) {
    const hit = surfaceUnder(pointer);
    const point = hit?.point ?? onPlane(pointer, [0, 0, 0], UP);
    if (!point) return undefined;
    const normal = hit?.normal ?? UP;
    const facing = nearestAxis(normal);
    // The corner of the box that meets the surface first.
    const depth = AXES.reduce<number>(
      (sum, i) => sum - normal[i] * box[normal[i] > 0 ? i : i + 3],
      0,
    );
    const standoff = floats ? (normal[2] > 0.5 ? LIGHT_HEIGHT : LIGHT_STANDOFF) : depth;
    const foot = snapOnPlane(point, normal, kit.step);
    const space = openSpan(solids, along(foot, normal, 1), unit(facing));
    const most = floats && space ? (space[1] - space[0]) * 0.7 : Infinity;
    origin = along(foot, unit(facing), Math.ceil(Math.min(standoff, most) - 1e-6) / normal[facing]);
  } else {
    origin = snapPoint(onViewPlane(pointer, kit.focus), kit.step);
    if (axis === 2) {
      const around = [
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].map(([x, y]) => along(origin, [x, y, 0], BESIDE_WALL));
      const spots = around.map((at) => ({ at, storey: lowestStorey(solids, at, LEAST_HEADROOM) }));
      const { at, storey } =
        spots.find((spot) => spot.storey && spot.storey[1] < Infinity) ?? spots[0];
      // With no brush below, the floor may be a polygon.
      const [floor, ceiling] = storey ?? [polygonFloor(pointer), Infinity];
      origin = withAxis(
        at,
        2,
        floor + (floats ? Math.min(LIGHT_HEIGHT, (ceiling - floor) * 0.7) : -box[2]),
      );
    }
  }
  for (const i of AXES) {
    const space = openSpan(solids, origin, unit(i));
    const gap = i === 2 ? 0 : WALL_GAP;
    if (space && space[1] - space[0] >= box[i + 3] - box[i] + 2 * gap) {
      origin[i] = clamp(origin[i], space[0] - box[i] + gap, space[1] - box[i + 3] - gap);
    }
  }
  const floor = classname.startsWith('info_player') ? storeyAt(solids, origin)?.[0] : undefined;
  if (floor !== undefined && axis !== undefined) origin[2] = floor - box[2];
  return [Math.round(origin[0]) + 0, Math.round(origin[1]) + 0, Math.ceil(origin[2] - 1e-6) + 0];
}

function polygonFloor({ view, x, y }: ToolPointer): number {
  const hits = view.pickAll(x, y, {
    anything: true,
    filter: (kind) => kind === 'polygon' || kind === 'patch',
  });
  return hits.length > 0 ? Math.min(...hits.map(({ point }) => point[2])) : 0;
}

function createPlaceTool(kit: Kit, info: ToolInfo, { color, classname, keys }: Placed): EditorTool {
  const { editor } = kit;
  let ghost: Point | undefined;
  const boxAt = (origin: Point): Box => {
    const box = boxOf(editor.entityBox(classname()));
    return [...add(origin, boxMin(box)), ...add(origin, boxMax(box))];
  };
  const twinAt = (origin: Point): Id | undefined => {
    const place = origin.join(' ');
    const twin = editor.document
      .peek()
      .entities.find(
        (each) =>
          entityValue(each, 'origin') === place && entityValue(each, 'classname') === classname(),
      );
    return twin && editor.idOf(twin);
  };
  return {
    ...info,
    hover(pointer) {
      const origin = pointer && originUnder(kit, pointer, classname());
      ghost = origin && twinAt(origin) === undefined ? origin : undefined;
    },
    click(pointer) {
      const origin = originUnder(kit, pointer, classname());
      if (!origin) return;
      // A double click would hide a second one inside the first.
      const twin = twinAt(origin);
      if (twin === undefined) editor.addEntity(classname(), origin, keys?.());
      else editor.select([twin]);
    },
    drag(start) {
      ghost = undefined;
      const name = classname();
      const origin = originUnder(kit, start, name);
      if (!origin) return undefined;
      const foot = withAxis(origin, 2, boxAt(origin)[2]);
      return editingDrag(kit, `Add ${name}`, (pointer) => {
        // A light has no front: its `angle` is the width of a cone.
        const to = name.startsWith('light') ? undefined : onPlane(pointer, foot, UP);
        if (!to) return { key: '', edit: () => editor.addEntity(name, origin, keys?.()) };
        const radians = Math.atan2(to[1] - origin[1], to[0] - origin[0]);
        const angle = (snap((radians * 180) / Math.PI, ANGLE_STEP) + 360) % 360;
        return {
          key: String(angle),
          edit: () => editor.addEntity(name, origin, { ...keys?.(), angle: String(angle) }),
          readout: `${angle}°`,
          draw: (overlay) =>
            overlay.arrow(foot, along(foot, [...cosineAndSine(angle), 0], 64), { color }),
        };
      });
    },
    draw(overlay) {
      if (!ghost) return;
      overlay.box(boxAt(ghost), { color, dashed: true });
      overlay.readout(`${classname()}  ${ghost.map(numberText).join(' ')}`, { color });
    },
    cursor: () => 'crosshair',
    deactivate: () => void (ghost = undefined),
  };
}

function pointClasses({ editor }: Kit): string[] {
  // `ammo_*` names a family, and no class; `light*` is both.
  const points = editor.definitions.filter(
    ({ name, shape }) => shape !== 'brush' && !name.endsWith('_*'),
  );
  return [...new Set(points.map(({ name }) => name.replace(/\*$/, '')))].sort();
}

export function createLightTool(kit: Kit): EditorTool {
  const kinds: Record<string, Record<string, string>> = {
    baked: {},
    dynamic: { dynamic: '1', shadows: '1' },
    shadow: { _shadowsource: '1' },
  };
  const kind = choiceOption('Kind', [
    ['baked', 'Baked'],
    ['dynamic', 'Dynamic'],
    ['shadow', 'Shadows only'],
  ]);
  const brightness = numberOption('Brightness', 300, [1, 10000, 10]);
  const hint = 'Click a surface to put a light before it, or click in an orthographic view.';
  return createPlaceTool(
    kit,
    { id: 'light', title: 'Light', hint, options: [kind, brightness] },
    {
      color: COLORS.light,
      classname: () => 'light',
      keys: () => ({ light: String(brightness.read()), ...kinds[kind.value.value] }),
    },
  );
}

export function createSpawnTool(kit: Kit): EditorTool {
  const names = new Set(['info_player_deathmatch', 'info_player_start']);
  for (const name of pointClasses(kit))
    if (/^info_player_(?!intermission).|^team_.*spawn$/.test(name)) names.add(name);
  const kind = choiceOption(
    'Class',
    [...names].map((name) => [name, name]),
  );
  const hint = 'Click a floor to put a spawn point on it; drag to say which way it faces.';
  return createPlaceTool(
    kit,
    { id: 'spawn', title: 'Spawn point', hint, options: [kind] },
    { color: COLORS.spawn, classname: () => kind.value.value },
  );
}

export function createEntityTool(kit: Kit, value: Signal<string>): EditorTool {
  const names = pointClasses(kit);
  value.value = names.find((name) => name.startsWith('item_')) ?? names.at(0) ?? 'info_null';
  const kind = choiceOption(
    'Class',
    names.map((name) => [name, name]),
    { value },
  );
  const hint = 'Click a surface to put the entity on it; drag to say which way it faces.';
  return createPlaceTool(
    kit,
    { id: 'entity', title: 'Entity', hint, options: [kind] },
    { color: COLORS.entity, classname: () => value.value },
  );
}
