import { createCamera, createDirectionalLight, createMesh, createNode } from '@zfx/renderer';
import { createScene, createShadowMap, createStandardMaterial } from '@zfx/renderer';
import { createUnlitMaterial, cylinderGeometry, sphereGeometry } from '@zfx/renderer';
import { torusGeometry, type Renderer, type SceneNode } from '@zfx/renderer';
import { POST_RADIUS, POSTS, PUCK_RADIUS, RINK_RADIUS, type Puck } from './game.js';

/** Bots are grey. */
const COLOURS = '#8793a6 #ff5d4d #ffb020 #2fc978 #1fb6e8 #7d6bff #f266c4 #b5d92b'.split(' ');

interface Stage {
  readonly ghost: SceneNode;
  addPuck(puck: Readonly<Puck>): SceneNode;
  draw(): void;
}

/** All that is only looks. */
export function createStage(renderer: Renderer): Stage {
  const ambient = { sky: '#b4c8ff', ground: '#3a3550', intensity: 0.35 };
  const scene = createScene(renderer, { background: '#14171c', ambient });
  const camera = createCamera(scene, { position: [0, 15, 17], lookAt: [0, 0, 1.9], fov: 0.68 });
  const sun = { position: [-5, 7, 3], color: '#ffe9cf', intensity: 0.9 };
  createShadowMap(createDirectionalLight(scene, sun), { distance: 36 });

  const material = createStandardMaterial({ roughness: 0.4 });
  const glow = { material: createUnlitMaterial(), castShadow: false };
  const disc = { geometry: cylinderGeometry(1, 1, { segments: 64 }), material };
  const addDisc = (x: number, z: number, radius: number, top: number, color: string): unknown =>
    createMesh(scene, {
      ...disc,
      color,
      position: [x, (top - 0.5) / 2, z],
      scale: [radius, top + 0.5, radius],
    });
  const ring = (radius: number, tube: number): { geometry: ReturnType<typeof torusGeometry> } => ({
    geometry: torusGeometry(radius, tube, { segments: 64, rings: 8 }),
  });
  addDisc(0, 0, RINK_RADIUS + 0.3, 0, '#46597a');
  createMesh(scene, { ...ring(RINK_RADIUS + 0.25, 0.25), material, position: [0, 0.15, 0] });
  for (const radius of [1.6, 7])
    createMesh(scene, { ...ring(radius, 0.03), ...glow, color: '#7f9bc7' });
  const band = { ...ring(POST_RADIUS, 0.07), ...glow, color: '#ffc46b' };
  for (const { x, z } of POSTS) {
    addDisc(x, z, POST_RADIUS, 1.1, '#e9edf5');
    createMesh(scene, { ...band, position: [x, 0.8, z] });
  }

  const ball = { geometry: sphereGeometry(PUCK_RADIUS * 0.8), position: [0, 0.5, 0] };
  const tyre = { ...ring(PUCK_RADIUS - 0.14, 0.14), position: [0, 0.2, 0], color: '#f4f6fa' };
  const haze = { ...glow, geometry: sphereGeometry(PUCK_RADIUS * 1.1), color: '#ffffff40' };
  const ghost = createMesh(scene, { ...ring(PUCK_RADIUS + 0.15, 0.04), ...glow });
  createMesh(ghost, { ...haze, position: [0, 0.4, 0] });
  return {
    ghost,
    addPuck({ player }) {
      const node = createNode(scene, { material });
      createMesh(node, { ...ball, color: COLOURS[player && 1 + ((player - 1) % 7)] });
      createMesh(node, tyre);
      return node;
    },
    draw: () => void renderer.render(camera),
  };
}
