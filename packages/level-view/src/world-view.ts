import { entityValue, type Level } from '@zfx/level';
import { createNode, type SceneNode } from '@zfx/renderer';
import type { World } from '@zfx/world';
import { vec3 } from '@zfx/zfx3d';
import type { BrushEntity } from './compiled/brush-entity.js';
import { CompiledLevelView } from './compiled/view.js';
import type { LevelView } from './level-view.js';
import type { ViewedLevel } from './mesh-view.js';

const DARK = 'a';
const STEADY = 'm';
/** Styles below this are shared by lights that have nothing to do with each other. */
const FIRST_SWITCHED_STYLE = 32;

/** Keeps a level's view in step with its world. It holds nothing that needs disposing. */
export interface WorldView {
  /**
   * Call it before each frame.
   * @param alpha From 0 at the world's tick before to 1, the default, at its last.
   */
  update(alpha?: number): void;
}

interface Part {
  readonly index: number;
  readonly node: SceneNode;
  readonly shown: Float64Array;
  readonly brush?: BrushEntity;
  exists: boolean;
}

/**
 * Shows a world's movers, removed things, pressed buttons and switched lights. A door that moves or
 * is removed opens its gate. Switching a light writes to `level.light.patterns`.
 * @param level What `view` was made of. Mesh one that is not compiled with `splitEntities`.
 */
export function createWorldView(
  view: LevelView,
  level: Level | ViewedLevel,
  world: World,
): WorldView {
  const parts = 'mesh' in level ? meshedParts(view, level) : compiledParts(view);
  const patterns = 'mesh' in level ? undefined : level.light?.patterns;
  const lights = 'mesh' in level ? [] : switchedLights(level);
  const offset = vec3.create();
  return {
    update(alpha = 1) {
      for (let i = 0; i < parts.length; i++) {
        const part = parts[i];
        const { index, node, shown, brush } = part;
        const exists = world.exists(index);
        // Only `undefined` leaves no style behind, which lets the entity join the world's draws.
        if (exists !== part.exists) node.setStyle({ visible: exists ? undefined : false });
        part.exists = exists;
        if (brush) brush.switched = world.isOn(index);
        world.offsetOf(offset, index, alpha);
        if (offset[0] === shown[0] && offset[1] === shown[1] && offset[2] === shown[2]) continue;
        shown.set(offset);
        node.setPosition(offset[0], offset[1], offset[2]);
      }
      for (let i = 0; i < lights.length; i++) {
        const { index, style, lit } = lights[i];
        patterns?.set(style, world.isOn(index) ? lit : DARK);
      }
    },
  };
}

function partOf(index: number, node: SceneNode, brush?: BrushEntity): Part {
  return { index, node, brush, shown: new Float64Array(3), exists: true };
}

function compiledParts(view: LevelView): Part[] {
  if (!(view instanceof CompiledLevelView)) return [];
  return [...view.entities].map(([index, brush]) => partOf(index, brush.node, brush));
}

/** The view ends with one mesh for each surface. Those of an entity are gathered under one node. */
function meshedParts({ node }: LevelView, { mesh: { surfaces } }: ViewedLevel): Part[] {
  const meshes = node.children.slice(-surfaces.length);
  const parts = new Map<number, Part>();
  surfaces.forEach(({ entity }, i) => {
    if (entity === undefined) return;
    const part = parts.get(entity) ?? partOf(entity, createNode(node));
    parts.set(entity, part);
    meshes[i].setParent(part.node);
  });
  return [...parts.values()];
}

function switchedLights({
  entities,
  light,
}: Level): { index: number; style: number; lit: string }[] {
  return entities.flatMap((entity, index) => {
    const style = Number(entityValue(entity, 'style'));
    const isLight = entityValue(entity, 'classname')?.toLowerCase().startsWith('light');
    if (!isLight || !entityValue(entity, 'targetname') || !(style >= FIRST_SWITCHED_STYLE))
      return [];
    const baked = light?.patterns.get(style);
    if (baked === undefined) return [];
    const own = /^[a-z]+$/.exec(entityValue(entity, 'pattern') ?? '')?.[0];
    return { index, style, lit: baked === DARK ? (own ?? STEADY) : baked };
  });
}
