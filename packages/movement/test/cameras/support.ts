import { createBvh } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { expect } from 'vitest';

const CORNERS = '013032457476045051267273026064157173';

/** Solid boxes, each `[min, max]`. */
export function worldOf(...boxes) {
  const positions = boxes.flatMap((box) =>
    [...CORNERS].flatMap((corner) => [0, 1, 2].map((axis) => box[(corner >> axis) & 1][axis])),
  );
  return createBvh({ positions });
}

/** Across the Z axis, from `z` to `z + 1`. */
// prettier-ignore
export const wallAt = (z) => [[-50, -50, z], [50, 50, z + 1]];

/** Calls `before(time)` and then updates, for each frame. */
export function play(camera, seconds, rate = 60, before = () => {}) {
  for (let i = 1; i <= Math.round(seconds * rate); i++) {
    before(i / rate);
    camera.update(1 / rate);
  }
  return camera;
}

export function expectNear(actual, expected, tolerance = 1e-6) {
  expect(vec3.distance(actual, expected), `${actual} against ${expected}`).toBeLessThan(tolerance);
}

/** Where a point is in a square picture: the edges are at ±1. */
export function onScreen(camera, point) {
  const [x, y, z] = vec3.transformMat4([], point, camera.viewMatrix([]));
  return [x, y, 0].map((value) => value / (Math.max(0, -z) * Math.tan(camera.fov / 2)));
}
