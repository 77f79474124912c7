import type { LevelSector, MapPoint, Portal } from '@zfx/level';
import { emptyBox, growBox, type Box, type Polygon } from '@zfx/level/geometry';
import type { Border } from './borders.js';
import type { Exposed } from './carve.js';
import { boxOfModel, type Scene } from './scene.js';
import type { Solid } from './solid.js';
import type { Tree } from './tree.js';

/** Map units between the level and the tree's box. A level that leaks has cells out to there. */
const BOX_MARGIN = 256;

/** An opening that means something to the game, in map space. */
export interface Gate {
  readonly outline: Polygon;
  /** Indices into the space's portals. */
  readonly portals: number[];
  /** Entities, by index. */
  readonly doors: number[];
  /** Undefined for a door's opening. */
  readonly placed?: Portal;
}

/** The world divided into cells, in map space. */
export interface Space {
  readonly tree: Tree;
  /** Each leaf's cell, or -1. */
  readonly leafCells: Int32Array;
  readonly cellBoxes: Box[];
  /** Between cells. */
  readonly portals: Border[];
  readonly gates: Gate[];
  readonly sectors: LevelSector[];
  readonly cellSectors: ArrayLike<number>;
  /** The brushes that bound it, and their surface that faces it. */
  readonly walls?: { readonly solids: ReadonlySet<Solid>; readonly hull: Exposed[] };
  readonly sealed: boolean;
  readonly leak: MapPoint[] | undefined;
}

/** Around the world's shapes, its portals and its occupants, with room to spare. */
export function worldBox({ models: [world], occupants }: Scene, outlines: readonly Polygon[]): Box {
  const box = boxOfModel(world);
  for (const outline of outlines) growBox(box, outline);
  for (const { point } of occupants) growBox(box, point);
  if (box[0] > box[3]) box.fill(0);
  return box.map((value, i) => Math.round(value) + (i < 3 ? -BOX_MARGIN : BOX_MARGIN)) as Box;
}

/** Around the borders of each cell's leaves. */
export function boxesOfCells(
  borders: readonly Border[],
  leafCells: Int32Array,
  count: number,
): Box[] {
  const boxes = Array.from({ length: count }, emptyBox);
  for (const { front, back, polygon } of borders) {
    if (leafCells[front] >= 0) growBox(boxes[leafCells[front]], polygon);
    if (leafCells[back] >= 0) growBox(boxes[leafCells[back]], polygon);
  }
  return boxes;
}
