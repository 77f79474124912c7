import { canSee, cellAt, levelLights } from '@zfx/level';
import type { Level, LevelLight } from '@zfx/level';
import { createNode, createPointLight, createShadowVolumes, onView } from '@zfx/renderer';
import type { PointLight, SceneNode, ShadowVolumes } from '@zfx/renderer';
import { vec3 } from '@zfx/zfx3d';
import type { CompiledLevelView } from './compiled/view.js';
import { gapTo, VolumeCasters } from './volume-casters.js';

/** The brightness at which a surface looks as its texture does, over that of a `strength` of 1. */
const FULL_STRENGTH = 256 / 300;
/** Maps state brightness as a screen shows it. */
const GAMMA = 2.2;
/** With so much quadratic attenuation at its range, a light fades as a baked one does, within 0.05. */
const FADE = 12;
/** Metres. A baked light so near a shadow source has thrown the same shadows of what stands still. */
const SAME_PLACE = 1;

export interface LevelLightsOptions {
  /** Without this, no light casts shadows. */
  readonly shadows?: {
    /**
     * The layers whose meshes cast. The level's placed meshes and brush entities get stand-ins on
     * them. Leave out the level's own layer: the shadows of its walls are baked.
     */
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
 */
export function createLevelLights(
  view: CompiledLevelView,
  { shadows }: LevelLightsOptions = {},
): LevelLights {
  const { level } = view.shop;
  const node = createNode(view.node, { name: 'level lights' });
  const all = levelLights(level);
  const sources = all.filter((source) => source.dynamic && source.shadows);
  const casters =
    shadows && sources.length > 0
      ? view.shop.held.add(new VolumeCasters(view, sources, shadows.sees))
      : undefined;
  const lamps = all
    .filter(({ dynamic }) => dynamic)
    .map((source): Lamp => {
      const { position, color, range, strength } = source;
      const intensity = (strength / FULL_STRENGTH) ** GAMMA;
      const attenuation = [1, 0, FADE / range ** 2] as const;
      const light = createPointLight(node, { position, color, range, intensity, attenuation });
      const filter = source.shadows && casters?.filterFor(source, isBaked(level, source, all));
      const volumes = filter ? createShadowVolumes(light, { ...shadows, filter }) : undefined;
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
  const { strengths } = view;
  const [eye, place] = [new Float64Array(3), new Float64Array(3)];
  const result: LevelLights = {
    node,
    lights: lamps.map(({ light }) => light),
    shadowLimit: 2,
    dispose() {
      node.dispose();
      casters?.dispose();
    },
  };

  onView(node, (camera, shown) => {
    if (!shown) return;
    casters?.update();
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

/** Whether it gives no light, and stands for one that is baked. */
function isBaked(level: Level, { color, position }: LevelLight, all: LevelLight[]): boolean {
  const isBeside = (other: LevelLight): boolean =>
    !other.dynamic && vec3.distance(other.position, position) < SAME_PLACE;
  return level.light !== undefined && Math.max(...color) === 0 && all.some(isBeside);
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
  return [...sectors.keys()].filter(
    (cell) => gapTo(bounds, cell * 6, position) < range && canSee(level, own, cell),
  );
}
