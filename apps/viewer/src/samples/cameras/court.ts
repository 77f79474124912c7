import type { CameraSubject } from '@zfx/movement/cameras';
import {
  boxGeometry,
  coneGeometry,
  createDirectionalLight,
  createMesh,
  createNode,
  createPhongMaterial,
  createScene,
  createShadowMap,
  setSpin,
  sphereGeometry,
  torusGeometry,
  torusKnotGeometry,
  type Renderer,
  type Scene,
} from '@zfx/renderer';
import { createBvh, type BoxTracer } from '@zfx/scene-management';

export interface Court {
  readonly scene: Scene;
  /** The blocks, for cameras to stay out of. */
  readonly world: BoxTracer;
  readonly sculptures: readonly CameraSubject[];
}

export function createCourt(renderer: Renderer): Court {
  const fog = { color: '#bcd8f0', near: 45, far: 140 };
  const ambient = { sky: '#b4ccf4', ground: '#8a7c68', intensity: 0.55 };
  const scene = createScene(renderer, { background: fog.color, fog, ambient });
  const sun = createDirectionalLight(scene, {
    position: [-4, 6, 3],
    color: '#fff0d8',
    intensity: 0.8,
  });
  createShadowMap(sun, { distance: 75 });
  const stone = createNode(scene, { material: createPhongMaterial({ specular: '#000' }) });

  const box = boxGeometry();
  const corners: number[] = [];
  function block(position: number[], scale: number[], color: string): void {
    createMesh(stone, { geometry: box, position, scale, color });
    for (const index of box.indices ?? []) {
      corners.push(...position.map((at, k) => at + box.positions[index * 3 + k] * scale[k]));
    }
  }

  block([0, -1.1, 0], [400, 2, 400], '#74a060');
  for (let i = 0; i < 49; i++) {
    const [x, z] = [(i % 7) - 3, Math.floor(i / 7) - 3];
    block([x * 4, -0.1, z * 4], [4, 0.2, 4], i % 2 ? '#d4c8b0' : '#c2b49a');
  }
  for (let i = 0; i < 12; i++) {
    const [x, z] = [
      10.6 * Math.sin(((i + 0.5) * Math.PI) / 6),
      10.6 * Math.cos(((i + 0.5) * Math.PI) / 6),
    ];
    block([x, 1.9, z], [0.9, 3.8, 0.9], '#f0e8dc');
    block([x, 3.9, z], [1.3, 0.25, 1.3], '#b8684c');
  }

  const polished = createPhongMaterial({ specular: '#888', shininess: 60 });
  const pieces = [
    { geometry: torusKnotGeometry(1.1, 0.3), color: '#f0b030', position: [0, 3, 0] },
    { geometry: torusGeometry(0.6, 0.22), color: '#30c0b0', position: [4.5, 2, 0] },
    { geometry: coneGeometry(0.7, 1.4, { segments: 5 }), color: '#a070e8', position: [0, 2, 4.5] },
    { geometry: sphereGeometry(0.75, { segments: 6 }), color: '#f078a8', position: [-4.5, 2, 0] },
    { geometry: box, color: '#68c050', position: [0, 2, -4.5] },
  ];
  for (const piece of pieces) {
    const [x, y, z] = piece.position;
    block([x, 0.5, z], [y * 0.65, 1, y * 0.65], '#68748c');
    setSpin(
      createMesh(scene, { ...piece, material: polished }).setEuler(0.6, 0, 0),
      [0, 1, 0],
      0.5,
    );
  }
  return { scene, world: createBvh({ positions: corners }), sculptures: pieces };
}
