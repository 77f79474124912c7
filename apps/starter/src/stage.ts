// Draws the level, and the doors and lifts of its world.
import type { Level } from '@zfx/level';
import { createLevelView, createWorldView, type CompiledLevelView } from '@zfx/level-view';
import { viewRotation, type ViewAngles } from '@zfx/movement';
import { createCamera, createScene, neutralToneMapping } from '@zfx/renderer';
import type { Renderer, Scene } from '@zfx/renderer';
import type { World } from '@zfx/world';
import { quat, type ReadonlyVec3 } from '@zfx/zfx3d';

export interface Stage {
  /** Add your own meshes to it. */
  readonly scene: Scene;
  readonly view: CompiledLevelView;
  /** @param alpha From 0 to 1, between the world's last two ticks. */
  draw(eye: ReadonlyVec3, angles: ViewAngles, alpha: number, seconds: number): void;
  dispose(): void;
}

export async function createStage(renderer: Renderer, level: Level, world: World): Promise<Stage> {
  const scene = createScene(renderer);
  const view = createLevelView(scene, level);
  const movers = createWorldView(view, level, world);
  const camera = createCamera(scene, { fov: 1.2, toneMapping: neutralToneMapping });
  const rotation = quat.create();
  await renderer.prepare(camera); // Compiles the shaders, so that no frame waits for one.

  return {
    scene,
    view,
    draw(eye, angles, alpha, seconds) {
      camera.setPosition(eye[0], eye[1], eye[2]).setRotation(viewRotation(rotation, angles));
      movers.update(alpha);
      scene.update(seconds);
      renderer.render(camera);
    },
    dispose() {
      view.dispose();
      scene.dispose();
    },
  };
}
