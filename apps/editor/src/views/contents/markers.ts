import type { ModelName } from '@zfx/deathmatch-content/models';
import {
  entityClass,
  entityNumbers,
  entityOrigin,
  entityValue,
  levelLights,
  MAP_UNITS_PER_METRE,
} from '@zfx/level';
import type { LevelEntity, MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { along, boxCentre } from '../../geometry/vectors.js';
import { withKeys } from '../../model/keys.js';
import { once } from '../../model/memory.js';
import type { Bounds, EntityItem } from '../../model/types.js';
import { COLORS } from '../colors.js';
import type { Point } from '../types.js';
import { arrowEdges, boxEdges, cornerOf, toBox } from '../vectors.js';
import { paintedFacet, type Facet, type Shape } from './shape.js';

/** What stands for an entity that has no shapes. */
export interface Marker {
  readonly origin: Point;
  readonly label: string;
  /** Degrees counter-clockwise from +X. */
  readonly yaw: number;
  readonly model: ModelName | undefined;
  /** Of a light: where it has faded out, in map units. */
  readonly radius: number | undefined;
}

const MODELS: readonly (readonly [RegExp, ModelName])[] = [
  [/^info_player_(?!intermission)/, 'stoker'],
  [/^item_ember$/, 'ember'],
  [/^item_ember_large$/, 'ember-large'],
  [/^item_plate$/, 'plate'],
  [/^item_cell$/, 'cell'],
  [/^item_overdrive$/, 'overdrive'],
  [/^weapon_beam$/, 'beam'],
  [/^misc_brazier$/, 'brazier'],
  [/^misc_crystal$/, 'crystal'],
];

/** Corners by `cornerOf`, counter-clockwise from outside. */
const BOX_SIDES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
/** Map units that a facing arrow reaches past the box. */
const ARROW_REACH = 20;
const ANGLE_UP = -1;
const ANGLE_DOWN = -2;
/** Longer names are cut, so that one cannot cover a view. */
const MAX_LABEL = 32;

export function markerColor({ role }: EntityItem): string {
  return role === 'light' || role === 'spawn' ? COLORS[role] : COLORS.entity;
}

/** Its keys and textures decide where a light ends, also while its layer is left out of the game. */
const lightingOf = /* @__PURE__ */ once((world: LevelEntity) =>
  withKeys(world, { _tb_layer_omit_from_export: undefined }),
);

/** @param around The entity's box about its origin. */
export function createMarker(
  item: EntityItem,
  around: Bounds,
  world: LevelEntity,
): { marker: Marker; shape: Shape } {
  const { node, role } = item;
  const origin = entityOrigin(node);
  const box: Box = [...along(origin, around.min, 1), ...along(origin, around.max, 1)];
  const name = entityClass(node);
  const [light] = role === 'light' ? levelLights({ entities: [lightingOf(world), node] }) : [];
  const { yaw, direction } = facingOf(node, role === 'spawn');
  const marker = {
    origin,
    yaw,
    label: (entityValue(node, 'targetname') || name).slice(0, MAX_LABEL),
    model: MODELS.find(([pattern]) => pattern.test(name))?.[1],
    radius: light && light.range * MAP_UNITS_PER_METRE,
  };
  const isLight = role === 'light';
  const paint = isLight
    ? light?.color.some(Boolean)
      ? toHex(light.color)
      : COLORS.inactive
    : markerColor(item);
  const figure = figureOf(around, isLight);
  const facets = figure.facets.map(({ texture, positions, normals, indices }): Facet => {
    return { texture, paint, positions: moved(positions, origin), normals, indices };
  });
  const edges = moved(figure.edges, origin);
  if (direction) {
    const centre = boxCentre(box);
    const tip = along(centre, direction, (box[3] - box[0]) / 2 + ARROW_REACH);
    edges.push(...arrowEdges(centre, tip, ARROW_REACH / 2));
  }
  return { marker, shape: { box, facets, edges } };
}

/** A level has hundreds of markers, of a few sizes. */
const figures = new Map<string, Shape>();

/** About the origin, and not yet painted. */
function figureOf(around: Bounds, isLight: boolean): Shape {
  const key = `${isLight} ${around.min.join()} ${around.max.join()}`;
  let figure = figures.get(key);
  if (!figure) {
    const box = toBox(around);
    const sideOf = (corners: number[]): number[] => corners.flatMap((each) => cornerOf(box, each));
    const facets = isLight ? gem(box) : BOX_SIDES.map((side) => paintedFacet(sideOf(side), ''));
    figures.set(key, (figure = { box, facets, edges: isLight ? gemEdges(facets) : boxEdges(box) }));
  }
  return figure;
}

function moved(points: readonly number[], by: Point): number[] {
  // Of floats from the start, as a brush's are: code that meets both kinds of array is slower.
  const all = [0.5];
  for (let at = 0; at < points.length; at++) all[at] = points[at] + by[at % 3];
  return all;
}

function facingOf(node: LevelEntity, always: boolean): { yaw: number; direction?: MapPoint } {
  const [angle] = entityNumbers(node, 'angle') as (number | undefined)[];
  if (angle === ANGLE_UP || angle === ANGLE_DOWN) {
    return { yaw: 0, direction: [0, 0, angle === ANGLE_UP ? 1 : -1] };
  }
  const [down = 0, turned] = entityNumbers(node, 'angles') as (number | undefined)[];
  const yaw = angle ?? turned;
  if (yaw === undefined) return always ? { yaw: 0, direction: [1, 0, 0] } : { yaw: 0 };
  const [heading, pitch] = [yaw, -down].map((degrees) => (degrees * Math.PI) / 180);
  const level = Math.cos(pitch);
  return {
    yaw,
    direction: [Math.cos(heading) * level, Math.sin(heading) * level, Math.sin(pitch)],
  };
}

/** An octahedron that touches a box's sides. */
function gem(box: Readonly<Box>): Facet[] {
  const centre = boxCentre(box);
  return Array.from({ length: 8 }, (_, octant) => {
    const corner = cornerOf(box, octant);
    const tips = centre.map((_, axis) => centre.with(axis, corner[axis]));
    const isMirrored = [0, 3, 5, 6].includes(octant);
    const facet = paintedFacet((isMirrored ? tips.toReversed() : tips).flat(), '');
    // Each side is shaded as if it faced nearly up, so that it seems to shine.
    return { ...facet, normals: [facet.normals[0] * 0.35, facet.normals[1] * 0.35, 0.95] };
  });
}

/** Four of the eight sides hold each edge once. */
function gemEdges(facets: readonly Facet[]): number[] {
  return [0, 3, 5, 6].flatMap((octant) => {
    const { positions } = facets[octant];
    return [...positions.slice(0, 6), ...positions.slice(3), ...positions.slice(6)].concat(
      positions.slice(0, 3),
    );
  });
}

/** Near enough to sRGB for a marker. */
function toHex(linear: readonly number[]): string {
  const byte = (value: number): string =>
    Math.round(value ** (1 / 2.2) * 255)
      .toString(16)
      .padStart(2, '0');
  return `#${linear.map(byte).join('')}`;
}
