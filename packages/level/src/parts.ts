import type { Warning } from '@zfx/core';
import type { Brush, LevelDocument, LevelEntity, SurfaceFlags } from './document.js';
import { entityClass, exportedEntities } from './entities.js';
import type { Report } from './geometry/brush.js';
import {
  applyFlags,
  CONTENTS_MIST,
  materialOfName,
  type Fill,
  type Material,
} from './materials.js';

/** An entity whose brushes and patches can be seen or felt. */
export interface Body {
  readonly entity: LevelEntity;
  readonly blocks: boolean;
  readonly isDoor: boolean;
  /** Part of the world for good, so what it hides stays hidden. */
  readonly isFixed: boolean;
}

export type MaterialOf = (surface: { texture: string; flags?: SurfaceFlags }) => Material;

const VOLUME =
  /^(?:trigger_|func_(?:areaportal|ladder|buyzone|bomb_target|hostage_rescue|vis_?blocker|viscluster)$)/;
const PASSABLE = /^func_(?:(?:detail_)?illusionary|water$)/;
const DOOR = /^func_(?:door|episodegate$|bossgate$)/;
const FIXED = /^(?:worldspawn|func_group|func_detail(?:_wall)?)$/;

const WORLD = /^(?:worldspawn|func_group|func_detail(?:_\w+)?)$/;

/**
 * A document's entities as a compiled level numbers them. The first is the world, which is made of
 * worldspawn, groups and detail. Each other is made of one entity.
 */
export function numberedEntities(document: LevelDocument): LevelEntity[][] {
  const all = exportedEntities(document);
  const isWorld = (entity: LevelEntity): boolean => WORLD.test(entityClass(entity));
  return [all.filter(isWorld), ...all.filter((each) => !isWorld(each)).map((each) => [each])];
}

/** Whether a brush only marks where one can climb. */
export function isLadder({ faces }: Brush): boolean {
  return faces.every(({ texture }) => /(?:^|[/\\])common[/\\]ladder$/i.test(texture));
}

/** Whether entities of a class only mark a volume, whatever their texture. */
export function isVolume(name: string): boolean {
  return VOLUME.test(name);
}

/** Whether entities of a class are only there to be seen. */
export function isPassable(name: string): boolean {
  return PASSABLE.test(name);
}

export function isDoor(name: string): boolean {
  return DOOR.test(name);
}

/** Leaves out triggers and the like, whatever their texture, and omitted layers. */
export function levelBodies(document: LevelDocument): Body[] {
  return exportedEntities(document).flatMap((entity) => {
    const name = entityClass(entity);
    if (isVolume(name)) return [];
    return {
      entity,
      blocks: !PASSABLE.test(name),
      isDoor: DOOR.test(name),
      isFixed: FIXED.test(name),
    };
  });
}

/** Judges each name only once. */
export function createMaterialLookup(): MaterialOf {
  const byName = new Map<string, Material>();
  return ({ texture, flags }) => {
    let named = byName.get(texture);
    if (!named) byName.set(texture, (named = materialOfName(texture)));
    return applyFlags(named, flags);
  };
}

/** The first face that is drawn decides; among tools, the first of these that is present. */
const TOOL_ORDER: readonly Fill[] = ['clip', 'marker', 'liquid', 'solid'];

/** What a brush is made of, as its first drawn face says, or else its tool textures. */
export function brushFill(brush: Brush, materialOf: MaterialOf): Fill {
  if (brush.faces.some((face) => (face.flags?.contents ?? 0) & CONTENTS_MIST)) return 'neutral';
  const drawn = brush.faces.find((face) => materialOf(face).kind !== undefined);
  if (drawn) return materialOf(drawn).fill;
  const fills = brush.faces.map((face) => materialOf(face).fill);
  return TOOL_ORDER.find((fill) => fills.includes(fill)) ?? 'neutral';
}

/** Adds the faults of one brush or patch to `warnings`, with its place. */
export function reportTo(
  warnings: Warning[],
  document: LevelDocument,
  at: { line?: number },
): Report {
  return (code, message) => warnings.push({ code, message, file: document.file, line: at.line });
}
