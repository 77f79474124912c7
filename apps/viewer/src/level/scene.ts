import type { EnginePoint } from '@zfx/level';
import { createLevelView, createWorldView, levelExposure } from '@zfx/level-view';
import type { CompiledLevelView, LevelView, WorldView } from '@zfx/level-view';
import { createCamera, createScene, createSketch, wireMode } from '@zfx/renderer';
import type { Camera, Scene, SceneNode, Sketch } from '@zfx/renderer';
import type { World } from '@zfx/world';
import type { Quat, Vec3 } from '@zfx/zfx3d';
import type { Stage } from '../stage.js';
import { isSource, type Edition } from './load.js';
import { Overlays } from './overlays/index.js';
import { countStages } from './stage-counts.js';
import type { Choices } from './tools.js';

/** Vertical, in radians: close to 100 degrees across a wide screen. */
const FIELD_OF_VIEW = 1.15;
const BACKGROUND = '#232a35';
/** With no baked light, this is what tells a far wall from a near one of the same stone. */
const FOG = { color: '#2c3340', density: 0.011 };
const COLORS = { wire: '#d5dce8', leak: '#ff3b30', frozen: '#ffe66b' };
/** Metres of the frozen camera's view that are outlined. */
const FROZEN_REACH = 3;

export interface Pose {
  readonly eye: Vec3;
  readonly rotation: Quat;
}

/** One edition of a level, as one back end holds it. */
export class LevelScene {
  readonly stage: Stage;
  readonly edition: Edition;
  readonly #scene: Scene;
  readonly #camera: Camera;
  readonly #frozen: Camera;
  readonly #view: LevelView;
  readonly #compiledView: CompiledLevelView | undefined;
  readonly #worldView: WorldView;
  readonly #overlays: Overlays;
  readonly #marks: Sketch;
  readonly #wires = wireMode({ color: COLORS.wire });

  /** Resolves when its shaders are ready, so that its first frame holds nothing up. */
  static async build(
    stage: Stage,
    edition: Edition,
    world: World,
    leak: readonly EnginePoint[] | undefined,
  ): Promise<LevelScene> {
    const isLit = !isSource(edition) && edition.light;
    const scene = createScene(stage.renderer, {
      background: BACKGROUND,
      fog: isLit ? undefined : FOG,
    });
    let built: LevelScene | undefined;
    try {
      built = new LevelScene(stage, scene, edition, world);
      if (leak) drawLeak(scene, leak);
      await stage.renderer.prepare(built.#camera);
      return built;
    } catch (error) {
      (built ?? scene).dispose();
      throw error;
    }
  }

  private constructor(stage: Stage, scene: Scene, edition: Edition, world: World) {
    this.stage = stage;
    this.edition = edition;
    this.#scene = scene;
    const level = isSource(edition) ? undefined : edition;
    const view = (this.#compiledView = level && createLevelView(scene, level));
    this.#view = view ?? createLevelView(scene, edition);
    this.#worldView = createWorldView(this.#view, edition, world);
    const exposure = level ? levelExposure(level) : 1;
    this.#camera = createCamera(scene, { fov: FIELD_OF_VIEW, exposure });
    this.#frozen = createCamera(scene, { fov: FIELD_OF_VIEW });
    this.#overlays = new Overlays(this.#camera, edition, view);
    this.#marks = createSketch(scene, { depthTest: false, fog: false, width: 2 });
  }

  /** @param frozenAt Where to cull from, if not from the eye. */
  choose({ overlays, stages }: Choices, frozenAt: Pose | undefined): void {
    this.#view.node.setStyle({ shadeMode: overlays.has('wires') ? this.#wires : undefined });
    this.#overlays.choose(overlays);
    const culling = this.#compiledView?.culling;
    if (!culling) return;
    culling.pvs = stages.has('pvs');
    culling.portals = stages.has('portals');
    culling.frustum = culling.backFaces = stages.has('frustum');
    culling.from = frozenAt && place(this.#frozen, frozenAt);
  }

  /** @param alpha From 0 at the step before last to 1 at the last. */
  render(pose: Pose, alpha: number): void {
    this.#worldView.update(alpha);
    const frozen = this.#compiledView?.culling.from;
    if (frozen) this.#marks.frustum(frozen, COLORS.frozen, FROZEN_REACH);
    this.stage.renderer.render(place(this.#camera, pose));
  }

  /** Seconds that it has run, which a new edition takes over so that nothing jumps. */
  get time(): number {
    return this.#scene.time;
  }

  /** Moves its sky, liquids and lights on. */
  advance(seconds: number): void {
    this.#scene.update(seconds);
  }

  countStages(): ReturnType<typeof countStages> | undefined {
    const { edition } = this;
    return isSource(edition) ? undefined : countStages(edition, this.#compiledView!);
  }

  dispose(): void {
    this.#overlays.dispose();
    this.#view.dispose();
    this.#scene.dispose();
  }
}

/**
 * Metres. From a spawn point on the grid, corners lie exactly in the camera's plane, and software
 * rasterizers then warp their triangles.
 */
const OFF_GRID = 0.005;

function place(camera: Camera, { eye, rotation }: Pose): Camera {
  camera.setPosition(eye[0] + OFF_GRID, eye[1], eye[2] + OFF_GRID);
  camera.setRotation(rotation);
  return camera;
}

/** Bold where it is in sight, and thin behind walls. */
function drawLeak(parent: SceneNode, path: readonly EnginePoint[]): void {
  const look = { keep: true, fog: false };
  createSketch(parent, { ...look, width: 5 }).strip(path.flat(), COLORS.leak);
  const behind = createSketch(parent, { ...look, depthTest: false }).strip(
    path.flat(),
    COLORS.leak,
  );
  if (path.length > 0) behind.point(path[0], COLORS.leak, 12);
}
