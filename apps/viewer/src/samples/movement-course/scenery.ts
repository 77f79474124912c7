import {
  boxGeometry,
  capsuleGeometry,
  createDirectionalLight,
  createMesh,
  createShadowMap,
  createSkyBox,
  createStandardMaterial,
  createText,
  createTexture,
  cylinderGeometry,
  planeGeometry,
  polygonGeometry,
  roundedBoxGeometry,
  skyPanorama,
  type Geometry,
  type Mesh,
  type Scene,
} from '@zfx/renderer';
import { BLOCKS, BYSTANDERS, LADDER, PAD, PLATFORMS, SIGNS, WATER, type Block } from './layout.js';

const SUN = [-0.5, 0.8, 0.55];
export const HORIZON = '#cfe0ee';
/** A corner's bits say whether it has the greater x, y and z. Each face is across one axis. */
const FACES = [
  [[0, 4, 6, 2], 0],
  [[1, 3, 7, 5], 0],
  [[0, 1, 5, 4], 1],
  [[2, 6, 7, 3], 1],
  [[0, 2, 3, 1], 2],
  [[4, 5, 7, 6], 2],
] as const;

/** With texture coordinates in metres. */
function blockGeometry({ bounds, isRamp }: Block): Geometry {
  const corners = Array.from({ length: 8 }, (_, i) => [
    bounds[i & 1 ? 3 : 0],
    i & 2 ? (isRamp && !(i & 4) ? bounds[1] + 0.001 : bounds[4]) : bounds[1],
    bounds[i & 4 ? 5 : 2],
  ]);
  const faces = FACES.map(([vertices, axis]) => ({
    vertices,
    uvs: vertices.flatMap((i) => corners[i].filter((_, k) => k !== axis)),
  }));
  return polygonGeometry({ positions: corners.flat(), faces, creaseAngle: 0 });
}

export function createFigure(scene: Scene, color: string, position = [0, 0, 0]): Mesh {
  const [x, y, z] = position;
  const body = createMesh(scene, {
    geometry: capsuleGeometry(0.4, 1.75),
    material: createStandardMaterial({ color, roughness: 0.4 }),
    position: [x, y + 0.875, z],
  });
  createMesh(body, {
    geometry: roundedBoxGeometry(0.55, 0.2, 0.3, { radius: 0.08 }),
    material: createStandardMaterial({ color: '#1c2430', roughness: 0.2 }),
    position: [0, 0.48, -0.28],
  });
  return body;
}

/** Returns the meshes of the platforms. */
export function createScenery(scene: Scene): Mesh[] {
  createSkyBox(scene, { image: skyPanorama({ sun: SUN, horizon: HORIZON, ground: HORIZON }) });
  const sun = createDirectionalLight(scene, { position: SUN, color: '#fff1dc', intensity: 1.1 });
  createShadowMap(sun, { cascades: 2, distance: 60, softness: 2 });

  const data = Uint8Array.from({ length: 64 * 64 * 4 }, (_, i) =>
    i % 4 < 3 && ((i >> 2) % 64 < 2 || i >> 8 < 2) ? 205 : 255,
  );
  const map = createTexture({ width: 64, height: 64, data }, { anisotropy: 1 });
  const show = (block: Block): Mesh =>
    createMesh(scene, {
      geometry: blockGeometry(block),
      material: createStandardMaterial({ color: block.color, map, roughness: 0.8 }),
    });
  BLOCKS.forEach(show);

  createMesh(scene, {
    geometry: planeGeometry(WATER[3] - WATER[0], WATER[5] - WATER[2]),
    material: createStandardMaterial({ color: '#1b8fd0', opacity: 0.6, side: 'both' }),
    position: [(WATER[0] + WATER[3]) / 2, WATER[4], (WATER[2] + WATER[5]) / 2],
  });
  const steel = createStandardMaterial({ color: '#ffe08a', roughness: 0.4 });
  const [left, , near, right, top] = LADDER;
  const [rail, rung] = [boxGeometry(0.08, top, 0.12), boxGeometry(right - left, 0.06, 0.06)];
  for (const x of [left, right]) {
    createMesh(scene, { geometry: rail, material: steel, position: [x, top / 2, near + 0.09] });
  }
  for (let y = 0.3; y < top; y += 0.35) {
    const position = [(left + right) / 2, y, near + 0.09];
    createMesh(scene, { geometry: rung, material: steel, position });
  }
  createMesh(scene, {
    geometry: cylinderGeometry(PAD.radius, 0.08),
    material: createStandardMaterial({ color: '#205028', emissive: '#58e070' }),
    position: PAD.position,
  });
  for (const position of BYSTANDERS) createFigure(scene, '#f4f4f0', position).setEuler(0, 2.4, 0);

  const style = { unit: 'metres', billboard: true, align: 'center' } as const;
  for (const [title, hint, ...position] of SIGNS) {
    const outline = { width: 0.05, color: '#1c2430' };
    const shared = { ...style, position, outline, weight: 'bold' } as const;
    createText(scene, { ...shared, text: title, size: 0.9, anchor: [0.5, 1] });
    createText(scene, { ...shared, text: hint, size: 0.42, anchor: [0.5, 0], color: '#ffe9b0' });
  }
  return PLATFORMS.map(({ block }) => show(block));
}
