import {
  Contents,
  type Brush,
  type BrushFace,
  type LevelEntity,
  type LevelTexture,
} from '@zfx/level';
import { brushFill } from '@zfx/level/geometry';
import { CONTENTS_LAVA, CONTENTS_MIST, CONTENTS_SLIME, isLadder } from '@zfx/level/internal';
import type { Box, BrushShape, Material, MaterialOf, Plane, Polygon } from '@zfx/level/geometry';
import { axisPlane, mainAxis } from './planes.js';

/** Quake 2 and Quake 3 flags: detail, and the two kinds of see-through. */
const CONTENTS_DETAIL = 0x8000000;
const CONTENTS_SEE_THROUGH = 0x2 | 0x10000000 | 0x20000000;

/** What an entity's class and keys say about all its brushes. */
export interface Traits {
  readonly entity: LevelEntity;
  /** Its keys for the compiler, as text. Faces merge only if theirs are equal. */
  readonly settings: string;
  /** Its brushes shape the tree and seal the level, unless they say otherwise. */
  readonly structural: boolean;
  readonly blocks: boolean;
  readonly isTrigger: boolean;
  /** `whole`: only if every face is drawn, as such brushes often serve as invisible walls. */
  readonly buries: 'always' | 'whole' | 'never';
  readonly twoSided: boolean;
  /** Degrees, or 0. */
  readonly smoothing: number;
}

export interface SolidSide {
  readonly face: BrushFace;
  readonly plane: Plane;
  readonly polygon: Polygon;
  readonly material: Material;
  /** Drawn, and nothing shows through it. */
  readonly opaque: boolean;
}

/** A brush with a valid shape, and the part that it plays. */
export interface Solid {
  readonly sides: SolidSide[];
  readonly planes: Plane[];
  readonly box: Box;
  readonly traits: Traits;
  /** A bit of `Contents`, or 0 if nothing meets it. */
  readonly contents: number;
  readonly isLiquid: boolean;
  /** Whether what is inside it cannot be seen. */
  readonly buries: boolean;
  /** `if-needed`: it was built as a wall, but can be seen through. */
  readonly seals: 'yes' | 'if-needed' | 'no';
  /** Place in the file. Where two faces coincide, the later is drawn. */
  readonly order: number;
  readonly sector: string | undefined;
  readonly line: number | undefined;
}

export interface Looks {
  readonly materialOf: MaterialOf;
  readonly textures: ReadonlyMap<string, LevelTexture>;
}

export function isOpaque({ kind, texture }: Material, { textures }: Looks): boolean {
  return kind === 'sky' || (kind === 'solid' && !textures.get(texture)?.cutout);
}

export function createSolid(
  brush: Brush,
  shape: BrushShape,
  traits: Traits,
  looks: Looks,
  order: number,
): Solid {
  let flags = 0;
  let drawn = 0;
  let clear = 0;
  const sides = shape.sides.map(({ face, plane, polygon }): SolidSide => {
    const material = looks.materialOf(face);
    const side = {
      face,
      plane: squared(plane, polygon),
      polygon,
      material,
      opaque: isOpaque(material, looks),
    };
    flags |= face.flags?.contents ?? 0;
    if (material.kind) drawn++;
    // Caulk and skip stand in for a wall's face. Any other tool leaves a way to look in.
    if (material.kind ? !side.opaque : material.fill !== 'solid') clear++;
    return side;
  });
  const fill = brushFill(brush, looks.materialOf);
  const isSolid = fill === 'solid' && !traits.isTrigger;
  const isClear = clear > 0 || (flags & (CONTENTS_SEE_THROUGH | CONTENTS_MIST)) !== 0;
  const isWall = isSolid && traits.structural && !(flags & CONTENTS_DETAIL);
  const isShut = traits.buries === 'whole' ? drawn === sides.length : drawn > 0;

  let contents = 0;
  if (traits.isTrigger) contents = Contents.trigger;
  else if (isLadder(brush)) contents = Contents.ladder;
  else if (fill === 'liquid') contents = liquidContents(sides, flags);
  else if (traits.blocks && fill === 'clip') contents = Contents.clip;
  else if (traits.blocks && isSolid) {
    const isSky = drawn > 0 && sides.every(({ material: { kind } }) => !kind || kind === 'sky');
    contents = isSky ? Contents.sky : Contents.solid;
  }
  return {
    sides,
    planes: sides.map(({ plane }) => plane),
    box: shape.box,
    traits,
    contents,
    isLiquid: fill === 'liquid',
    buries: isSolid && !isClear && (isWall || (traits.buries !== 'never' && isShut)),
    seals: !isWall ? 'no' : isClear ? 'if-needed' : 'yes',
    order,
    sector: brush.sector ?? traits.entity.sector,
    line: brush.line,
  };
}

/** Corners a hair off the grid were snapped to it; this takes their plane along. */
function squared(plane: Plane, polygon: Polygon): Plane {
  const axis = mainAxis(plane);
  for (let i = axis + 3; i < polygon.length; i += 3) {
    if (polygon[i] !== polygon[axis]) return plane;
  }
  const along = axis === 0 ? plane.x : axis === 1 ? plane.y : plane.z;
  return Math.abs(along) > 1 - 1e-6 ? axisPlane(axis, Math.sign(along), polygon[axis]) : plane;
}

function liquidContents(sides: readonly SolidSide[], flags: number): number {
  const { kind, texture } = (sides.find((side) => side.material.kind) ?? sides[0]).material;
  if (kind)
    return kind === 'lava' ? Contents.lava : kind === 'slime' ? Contents.slime : Contents.water;
  if (flags & CONTENTS_LAVA || texture.includes('lava')) return Contents.lava;
  return flags & CONTENTS_SLIME || texture.includes('slime') ? Contents.slime : Contents.water;
}

/** Whether a point is inside, or no more than `margin` outside. */
export function holds({ planes }: Solid, x: number, y: number, z: number, margin: number): boolean {
  for (const plane of planes) {
    if (plane.x * x + plane.y * y + plane.z * z - plane.distance > margin) return false;
  }
  return true;
}
