import {
  boxGeometry,
  capsuleGeometry,
  coneGeometry,
  createBatcher,
  createDirectionalLight,
  createMesh,
  createPhongMaterial,
  createShadowMap,
  createSketch,
  createText,
  createUnlitMaterial,
  cylinderGeometry,
  mergeGeometries,
  sphereGeometry,
  type Scene,
} from '@zfx/renderer';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { HALF_DEPTH, HALF_WIDTH, HEDGES, SIGHT_RANGE } from './courtyard.js';
import type { Courtyard, Guard } from './courtyard.js';

const CONE_RAYS = 40;
const SPEECH_SECONDS = 1.8;
const UP = [0, 1, 0];

/** Builds the courtyard's look, and gives the function that brings it up to date. */
export function createScenery(scene: Scene, courtyard: Courtyard): () => void {
  const moon = { position: [-3, 6, 2], color: '#c8d4ff', intensity: 0.55 };
  createShadowMap(createDirectionalLight(scene, moon), { distance: 55 });
  const material = createPhongMaterial({ specular: '#000' });
  const block = { geometry: boxGeometry(), material };
  for (let x = 1 - HALF_WIDTH; x < HALF_WIDTH; x += 2) {
    for (let z = 1 - HALF_DEPTH; z < HALF_DEPTH; z += 2) {
      const color = (x + z) % 4 === 0 ? '#6c7088' : '#656980';
      createMesh(scene, { ...block, color, position: [x, -0.1, z], scale: [1.96, 0.2, 1.96] });
    }
  }
  const wall = { ...block, color: '#a39c98' };
  for (const side of [-1, 1]) {
    const [x, z, height] = [
      side * (HALF_WIDTH + 0.4),
      side * (HALF_DEPTH + 0.4),
      side < 0 ? 2.4 : 0.8,
    ];
    createMesh(scene, { ...wall, position: [x, 1, 0], scale: [0.8, 2, 2 * HALF_DEPTH + 1.6] });
    createMesh(scene, { ...block, color: '#a06030', position: [x, 1.2, 0], scale: [1, 2.4, 2.6] });
    createMesh(scene, {
      ...wall,
      position: [0, height / 2, z],
      scale: [2 * HALF_WIDTH, height, 0.8],
    });
  }
  const hedge = mergeGeometries([
    { geometry: cylinderGeometry(1.04, 0.4), position: [0, 0.2, 0], color: '#b0a8a0' },
    { geometry: cylinderGeometry(1, 1.2), position: [0, 1, 0], color: '#3f8458' },
    { geometry: sphereGeometry(1), position: [0, 1.6, 0], scale: [1, 0.5, 1], color: '#3f8458' },
  ]);
  for (const [x, z, radius] of HEDGES)
    createMesh(scene, {
      geometry: hedge,
      material,
      position: [x, 0, z],
      scale: [radius, 1, radius],
    });

  const figure = (coat: string, hat: string): ReturnType<typeof createMesh> => {
    const geometry = mergeGeometries([
      { geometry: capsuleGeometry(0.38, 1.3), position: [0, 0.65, 0], color: coat },
      { geometry: sphereGeometry(0.27), position: [0, 1.5, -0.04], color: '#ffd0a8' },
      { geometry: coneGeometry(0.36, 0.5), position: [0, 1.86, 0.04], color: hat },
    ]);
    return createMesh(scene, { geometry, material: createPhongMaterial({ emissive: '#202028' }) });
  };
  const intruder = figure('#f050e0', '#a020a0');
  const label = {
    anchor: [0.5, 1],
    size: 13,
    outline: { width: 2 },
    position: [0, 2.3, 0],
  } as const;
  const guards = courtyard.guards.map(() => {
    const mesh = figure('#4880ff', '#e8ecf4');
    return { mesh, text: createText(mesh, { ...label, depthTest: false }) };
  });

  const cones = createBatcher(scene, { castShadow: false });
  const light = createUnlitMaterial({ blend: 'alpha', side: 'both' });
  const sketch = createSketch(scene, { width: 2 });
  const trace = createTrace();
  const [apex, way, edge, lastEdge] = [0, 1, 2, 3].map(() => vec3.create());
  const tint = [0, 0, 0, 0.32];

  /** The cone on the ground, cut short by the same walls that block the guard's sight. */
  function drawCone({ senses, position, yaw, glow }: Guard, height: number): void {
    vec3.copy(tint, glow);
    vec3.set(apex, position[0], height, position[2]);
    for (let ray = 0; ray <= CONE_RAYS; ray++) {
      const angle = yaw + (ray / CONE_RAYS - 0.5) * senses.tuning.fieldOfView;
      vec3.set(way, -Math.sin(angle), 0, -Math.cos(angle));
      courtyard.walls.raycast(trace, senses.eye, way, SIGHT_RANGE);
      vec3.scaleAndAdd(edge, apex, way, trace.distance);
      if (ray > 0) cones.triangle(light, apex, lastEdge, edge, tint);
      vec3.copy(lastEdge, edge);
    }
  }

  return () => {
    const { time, stone } = courtyard;
    const { position, yaw } = courtyard.intruder;
    intruder.setPosition(position[0], 0, position[2]).setEuler(0, yaw, 0);
    courtyard.guards.forEach((guard, i) => {
      guards[i].mesh.setPosition(guard.position[0], 0, guard.position[2]).setEuler(0, guard.yaw, 0);
      const isSpeaking = guard.speech && time - guard.spokeAt < SPEECH_SECONDS;
      guards[i].text.setText(isSpeaking ? `“${guard.speech}”` : guard.mind.behaviour());
      drawCone(guard, 0.03 + i * 0.01);
    });
    const ripple = time - stone.thrownAt;
    if (ripple < 0.8)
      sketch.circle(vec3.scaleAndAdd(apex, stone.position, UP, 0.1), UP, ripple * 4, '#fff');
  };
}
