import { mat4, vec3 } from '@zfx/zfx3d';
import { expect } from 'vitest';

/** Where an eye 25 m from the origin, at yaw 0.5 and pitch -0.5, sees a point. */
function project(point) {
  const level = 25 * Math.cos(0.5);
  const eye = [level * Math.sin(0.5), 25 * Math.sin(0.5), level * Math.cos(0.5)];
  const [x, y, z] = vec3.transformMat4([], point, mat4.lookAt([], eye, [0, 0, 0], [0, 1, 0]));
  const height = -2 * z * Math.tan(0.4);
  return [0.5 + x / height / 1.6, 0.5 - y / height];
}

export default function check({ at, text }) {
  const runner = (angle) => at(...project([8.4 * Math.sin(angle), 0.8, 8.4 * Math.cos(angle)]));
  const [red, blue] = [runner(0.55), runner(1.95)];
  expect(red[0], 'the orbit camera sees the red runner').toBeGreaterThan(2 * red[2]);
  expect(blue[2], 'and the blue one').toBeGreaterThan(2 * blue[0]);
  expect(text).toMatch(/Orbit.*Free.*First.*Third.*Fixed.*Isometric.*Spring.*Path/s);
}
