import { readFileSync } from 'node:fs';
import { collisionMesh, levelLights, spawnPoints } from '@zfx/level';
import { readMap } from '@zfx/level/map';
import { dataPath, hasData } from '@zfx/test-browser/data';
import type { Vec3 } from '@zfx/zfx3d';
import { BoxGeometry, PlaneGeometry, SphereGeometry, type BufferGeometry } from 'three';
import { randomDirection, seededRandom } from './random.js';

export interface Scene {
  readonly name: string;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Six numbers each: an origin and a unit direction. */
  readonly rays: Float64Array;
}

export const RAY_COUNT = 30_000;

function makeRays(next: () => number[]): Float64Array {
  return new Float64Array(Array.from({ length: RAY_COUNT }, next).flat());
}

/** A real level, with rays in all directions from its lights and spawn points. */
export function levelScene(name: string): Scene | undefined {
  if (!hasData(`rays on ${name}`)) return undefined;
  const { document } = readMap(readFileSync(dataPath('maps', 'librequake', `${name}.map`)));
  const places = [...levelLights(document), ...spawnPoints(document)];
  const random = seededRandom(1);
  const rays = makeRays(() => {
    const [x, y, z] = places[Math.floor(random(0, places.length))].position;
    // Off the map's grid, where an origin could lie right on a face.
    const origin: Vec3 = [x + random(-0.1, 0.1), y + random(-0.1, 0.1), z + random(-0.1, 0.1)];
    return [...origin, ...randomDirection(random)];
  });
  return { name, ...collisionMesh(document), rays };
}

/** Hills strewn with boxes and balls, with rays from the air to all over the ground and above it. */
export function landscapeScene(): Scene {
  const random = seededRandom(2);
  const heightAt = (x: number, z: number): number =>
    6 * Math.sin(x / 17) * Math.cos(z / 23) + Math.sin(x / 3 + z / 5);
  const overGround = (lowest: number, highest: number): [number, number, number] => {
    const x = random(-100, 100);
    const z = random(-100, 100);
    return [x, heightAt(x, z) + random(lowest, highest), z];
  };

  // 64,800 triangles of ground, 4,800 of boxes and 30,400 of balls.
  const ground = new PlaneGeometry(200, 200, 180, 180).rotateX(-Math.PI / 2);
  const points = ground.getAttribute('position');
  for (let i = 0; i < points.count; i++) points.setY(i, heightAt(points.getX(i), points.getZ(i)));
  const boxes = Array.from({ length: 400 }, () =>
    new BoxGeometry(random(1, 6), random(1, 8), random(1, 6))
      .rotateY(random(0, Math.PI))
      .translate(...overGround(0, 2)),
  );
  const balls = Array.from({ length: 76 }, () =>
    new SphereGeometry(random(1, 4), 20, 11).translate(...overGround(0, 8)),
  );

  const rays = makeRays(() => {
    const origin = overGround(1, 20);
    const [x, y, z] = overGround(-10, 6).map((value, axis) => value - origin[axis]);
    const length = Math.hypot(x, y, z);
    return [...origin, x / length, y / length, z / length];
  });
  return { name: '100,000-triangle mesh', ...merge([ground, ...boxes, ...balls]), rays };
}

function merge(parts: readonly BufferGeometry[]): Pick<Scene, 'positions' | 'indices'> {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const part of parts) {
    for (const index of part.getIndex()?.array ?? []) indices.push(positions.length / 3 + index);
    for (const value of part.getAttribute('position').array) positions.push(value);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
