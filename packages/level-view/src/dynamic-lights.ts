import { canSee, cellAt, evaluateStyles, levelLights } from '@zfx/level';
import type { Level, LevelLight } from '@zfx/level';
import { createNode, createPointLight, createShadowVolumes, onView } from '@zfx/renderer';
import type { PointLight, SceneNode, ShadowVolumes } from '@zfx/renderer';
import type { CompiledLevelView } from './compiled/view.js';

/** The brightness at which a surface looks as its texture does, over that of a `strength` of 1. */
const FULL_STRENGTH = 256 / 300;
/** Maps state brightness as a screen shows it. */
const GAMMA = 2.2;
/** With so much quadratic attenuation at its range, a light fades as a baked one does, within 0.05. */
const FADE = 12;
const STYLES = 256;

export interface LevelLightsOptions {
  /** Without this, no light casts shadows. */
  readonly shadows?: {
    /** The layers whose meshes cast. Leave out the level's own: its shadows are baked. */
    readonly sees: number;
    /** The share of its light that a shadowed pixel loses. Default 0.5. */
    readonly strength?: number;
  };
}

/** The renderer's lights for a level's dynamic light entities. */
export interface LevelLights {
  /** Holds them: hide it with `setStyle` to be left with the baked light. */
  readonly node: SceneNode;
  /** In the level's order. Their `intensity` is set before each camera draws. */
  readonly lights: readonly PointLight[];
  /** How many cast shadows at once: the nearest to the camera, of those that it may see. Default 2. */
  shadowLimit: number;
  /** Harmless to repeat. Disposing of the view does it too. */
  dispose(): void;
}

interface Lamp {
  readonly source: LevelLight;
  readonly light: PointLight;
  readonly intensity: number;
  /** The cells that it may shine into; undefined if that is not known. */
  readonly cells: readonly number[] | undefined;
  readonly shadows: ShadowVolumes | undefined;
  /** Squared, from the camera; endless while it is dark. */
  distance: number;
}

/**
 * Makes a point light for each of a level's lights that has `dynamic` 1. It follows its style, so it
 * flickers and is switched with the baked light, and it is dark while the camera sees no cell that it
 * reaches. One that also has `shadows` 1 casts stencil shadows, as does a black one for `_shadowsource` 1.
 * @param level What `view` was made of.
 */
export function createLevelLights(
  view: CompiledLevelView,
  level: Level,
  { shadows }: LevelLightsOptions = {},
): LevelLights {
  const node = createNode(view.node, { name: 'level lights' });
  const lamps = levelLights(level)
    .filter(({ dynamic }) => dynamic)
    .map((source): Lamp => {
      const { position, color, range, strength } = source;
      const intensity = (strength / FULL_STRENGTH) ** GAMMA;
      const attenuation = [1, 0, FADE / range ** 2] as const;
      const light = createPointLight(node, { position, color, range, intensity, attenuation });
      const volumes =
        shadows && source.shadows ? createShadowVolumes(light, { ...shadows }) : undefined;
      return {
        source,
        light,
        intensity,
        cells: reachedCells(level, source),
        shadows: volumes,
        distance: 0,
      };
    });
  const casting = lamps.filter((lamp) => lamp.shadows);
  const strengths = new Float32Array(STYLES).fill(1);
  const [eye, place] = [new Float64Array(3), new Float64Array(3)];
  const result: LevelLights = {
    node,
    lights: lamps.map(({ light }) => light),
    shadowLimit: 2,
    dispose: () => node.dispose(),
  };

  onView(node, (camera, shown) => {
    if (!shown) return;
    if (level.light) evaluateStyles(strengths, level.light, node.scene.time);
    for (let i = 0; i < lamps.length; i++) {
      const { source, light, intensity, cells } = lamps[i];
      light.intensity = seesAny(view, cells) ? intensity * strengths[source.style] : 0;
    }
    camera.getWorldPosition(eye);
    for (let i = 0; i < casting.length; i++) {
      const { light } = casting[i];
      light.getWorldPosition(place);
      const squared =
        (place[0] - eye[0]) ** 2 + (place[1] - eye[1]) ** 2 + (place[2] - eye[2]) ** 2;
      casting[i].distance = light.intensity > 0 ? squared : Infinity;
    }
    for (let i = 0; i < casting.length; i++) {
      const casts = casting[i].distance < Infinity && rankOf(casting, i) < result.shadowLimit;
      casting[i].shadows!.sees = casts ? shadows!.sees : 0;
    }
  });
  return result;
}

function seesAny(view: CompiledLevelView, cells: Lamp['cells']): boolean {
  if (!cells) return true;
  for (let i = 0; i < cells.length; i++) if (view.seesCell(cells[i])) return true;
  return false;
}

/** How many are nearer. Of two that are as near, the earlier is. */
function rankOf(lamps: readonly Lamp[], index: number): number {
  const { distance } = lamps[index];
  let rank = 0;
  for (let i = 0; i < lamps.length; i++)
    if (lamps[i].distance < distance || (lamps[i].distance === distance && i < index)) rank++;
  return rank;
}

function reachedCells(level: Level, { position, range }: LevelLight): number[] | undefined {
  const own = cellAt(level, position);
  if (own < 0) return undefined;
  const { bounds, sectors } = level.cells;
  const gap = (cell: number, axis: number): number =>
    Math.max(
      0,
      bounds[cell * 6 + axis] - position[axis],
      position[axis] - bounds[cell * 6 + 3 + axis],
    );
  return [...sectors.keys()].filter(
    (cell) =>
      Math.hypot(gap(cell, 0), gap(cell, 1), gap(cell, 2)) < range && canSee(level, own, cell),
  );
}
