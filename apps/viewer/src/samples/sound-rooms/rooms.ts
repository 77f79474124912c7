import {
  boxGeometry,
  createMesh,
  createPhongMaterial,
  createText,
  type Scene,
} from '@zfx/renderer';
import { createBvh, type Bvh } from '@zfx/scene-management';

export const ROOMS = [
  { name: 'Study', reverb: 'room', color: '#b88a5c', min: [-4, 0, 0], max: [4, 3, 7] },
  { name: 'Hall', reverb: 'hall', color: '#8894c0', min: [-12, 0, -11], max: [12, 3, 0] },
  { name: 'Cave', reverb: 'cave', color: '#4c8c84', min: [-12, 0, 0], max: [-4, 3, 7] },
  { name: 'Boiler room', reverb: 'corridor', color: '#987070', min: [4, 0, 0], max: [12, 3, 7] },
] as const;

const HEIGHT = 2;
const THICKNESS = 0.35;
/** From x and z to x and z. The gaps are doorways. */
const WALLS = [
  [-12, -11, 12, -11],
  [-12, 7, 12, 7],
  [-12, -11, -12, 7],
  [12, -11, 12, 7],
  [-12, 0, -7.5, 0],
  [-5, 0, -1.4, 0],
  [1.4, 0, 5, 0],
  [7.5, 0, 12, 0],
  [-4, 0, -4, 7],
  [4, 0, 4, 4],
];

/** Draws the rooms, and gives the one tree that stops both the walker and the sound. */
export function buildRooms(scene: Scene): Bvh {
  const geometry = boxGeometry();
  const material = createPhongMaterial({ specular: '#101010' });
  const positions: number[] = [];
  const indices: number[] = [];
  const corners = Array.from(geometry.positions);
  function block(position: number[], scale: number[], color: string): void {
    createMesh(scene, { geometry, material, position, scale, color });
    indices.push(...Array.from(geometry.indices ?? [], (index) => index + positions.length / 3));
    positions.push(...corners.map((value, i) => value * scale[i % 3] + position[i % 3]));
  }

  for (const { name, color, min, max } of ROOMS) {
    const [x, z] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2];
    block([x, -0.25, z], [max[0] - min[0], 0.5, max[2] - min[2]], color);
    const style = { unit: 'metres', size: 0.8, weight: 'bold', anchor: [0.5, 0.5] } as const;
    const position = [x, 0.02, min[2] + 1.2];
    createText(scene, { ...style, text: name, color: '#f0ecdf', position }).setEuler(
      -Math.PI / 2,
      0,
      0,
    );
  }
  for (const [x0, z0, x1, z1] of WALLS) {
    const size = [x1 - x0 + THICKNESS, HEIGHT, z1 - z0 + THICKNESS];
    block([(x0 + x1) / 2, HEIGHT / 2, (z0 + z1) / 2], size, '#d8d8e4');
  }
  for (const x of [-5, 5]) block([x, HEIGHT / 2, -5.5], [1.2, HEIGHT, 1.2], '#d8d8e4');
  return createBvh({ positions: new Float32Array(positions), indices: new Uint32Array(indices) });
}
