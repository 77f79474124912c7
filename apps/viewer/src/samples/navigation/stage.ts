import { loadNavigation, storeNavMesh, type LoadNavigationOptions } from '@zfx/ai/navigation';
import { spawnPoints, type Level } from '@zfx/level';
import { createLevelView, createWorldView } from '@zfx/level-view';
import { createOrbitCamera, type OrbitCamera } from '@zfx/movement/cameras';
import {
  boxGeometry,
  capsuleGeometry,
  createCamera,
  createMesh,
  createPhongMaterial,
} from '@zfx/renderer';
import {
  createScene,
  createSketch,
  mergeGeometries,
  screenToRay,
  type Renderer,
} from '@zfx/renderer';
import { createBvh, createTrace } from '@zfx/scene-management';
import { createWorld } from '@zfx/world';
import { aabb, ray, vec3 } from '@zfx/zfx3d';
import { drawMesh, drawPath } from './overlay.js';
import { Runners } from './runners.js';

const COLORS = ['#ff4d6d', '#ffe14d', '#7dff6a'];

export interface Stage {
  readonly orbit: OrbitCamera;
  /** Sends the runners to the floor under a point of the picture. Returns whether there is one. */
  sendTo(x: number, y: number): boolean;
  /** Draws a frame, and tells what is going on. */
  frame(seconds: number, roams: boolean): string;
  dispose(): void;
}

/** One level, with its mesh and its runners. */
export async function createStage(
  renderer: Renderer,
  level: Level,
  options: LoadNavigationOptions,
): Promise<Stage> {
  const navigation = await loadNavigation(level, { ...options, mode: 'deathmatch' });
  const { mesh } = navigation;
  // The next time that this level is shown, nothing has to be built.
  storeNavMesh(level, mesh);
  const world = createWorld(level, { mode: 'deathmatch' });
  const runners = new Runners(world, navigation, spawnPoints(level), COLORS.length);
  const floors = createBvh({ positions: mesh.vertices, indices: mesh.triangles });

  const scene = createScene(renderer, { background: '#5b8fd4' });
  // Baked light is too dark to see the mesh by from afar.
  const unlit = { ...level, light: undefined };
  const view = createLevelView(scene, unlit);
  // The camera looks in from outside, and through roofs.
  view.culling.pvs = view.culling.portals = false;
  const movers = createWorldView(view, unlit, world);
  drawMesh(scene, mesh);
  const paths = createSketch(scene, { width: 3, depthTest: false });
  const geometry = mergeGeometries([
    { geometry: capsuleGeometry(0.45, 1.75), position: [0, 0.875, 0] },
    {
      geometry: boxGeometry(),
      position: [0, 1.35, -0.3],
      scale: [0.6, 0.22, 0.4],
      color: '#101018',
    },
  ]);
  const figures = COLORS.map((color) =>
    createMesh(scene, {
      geometry,
      material: createPhongMaterial({ color, emissive: color, emissiveIntensity: 0.4 }),
    }),
  );

  const camera = createCamera(scene);
  const orbit = createOrbitCamera({ yaw: 0.3, pitch: -0.85, maxPitch: -0.05, fov: 0.7, lag: 0 });
  orbit.frame(aabb.fromPositions(aabb.create(), mesh.vertices), 1.6);
  orbit.zoom(1.25);
  const [sight, trace, place] = [ray.create(), createTrace(), vec3.create()];
  let ticksDue = 0;
  return {
    orbit,
    sendTo(x, y) {
      screenToRay(sight, camera, x, y);
      if (!floors.raycast(trace, sight.origin, sight.direction)) return false;
      runners.sendTo(trace.position);
      return true;
    },
    frame(seconds, roams) {
      scene.update(seconds);
      for (ticksDue += Math.min(seconds, 1) * world.tickRate; ticksDue >= 1; ticksDue--)
        runners.tick(roams);
      movers.update(ticksDue);
      for (const runner of runners.all) {
        const { id, before, state } = runner;
        const [x, y, z] = vec3.lerp(place, before, state.position, ticksDue);
        figures[id].setPosition(x, y, z).setEuler(0, state.yaw, 0);
        drawPath(paths, runner, COLORS[id]);
      }
      orbit.update(seconds).applyTo(camera);
      renderer.render(camera);
      const doings = runners.all.map(({ follower }) => follower.link?.kind ?? follower.status);
      return `${mesh.areas.length} polygons, ${mesh.links.length} links. Runners: ${doings.join(', ')}.`;
    },
    dispose() {
      scene.dispose();
      floors.dispose();
      world.dispose();
    },
  };
}
