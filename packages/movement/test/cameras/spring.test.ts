import { vec3 } from '@zfx/zfx3d';
import { expect, test } from 'vitest';
import { createSpringCamera } from '../../src/cameras/index.js';
import { expectNear, onScreen, play, wallAt, worldOf } from './support.js';

const at = (...position) => ({ position });

test.for([0.3, 1, 2.5])('with damping %d it moves as a finely stepped spring does', (damping) => {
  const target = at(0, 0, 0);
  const camera = createSpringCamera({ target, stiffness: 40, damping });
  play(camera, 0.6, 5, (time) => (target.position[0] = 3 * time));
  let [x, v] = [0, 0];
  for (let time = 0, dt = 1e-5; time < 0.6; time += dt) {
    v += (40 * (3 * time - x) - 2 * damping * Math.sqrt(40) * v) * dt;
    x += v * dt;
  }
  expect(camera.position[0]).toBeCloseTo(x, 3);
});

test('a hand-over glides to the new target, in the tuning of its situation', () => {
  const [passer, ball] = [at(0, 0, 0), at(20, 0, 0)];
  const situations = { flight: { offset: [0, 6, 9], fov: 0.6, height: 0, stiffness: 12 } };
  const camera = createSpringCamera({ target: passer, situations });
  camera.handOver(ball, 'flight');
  let forward = [...camera.forward];
  play(camera, 8, 60, () => {
    expect(vec3.angle(forward, camera.forward)).toBeLessThan(0.02);
    expect(vec3.length(camera.velocity)).toBeLessThan(30);
    forward = [...camera.forward];
  });
  expectNear(camera.position, [20, 6, 9], 1e-4);
  expectNear(onScreen(camera, ball.position), [0, 0, 0], 1e-4);
  expect(camera.fov).toBeCloseTo(0.6);
  expect(() => camera.handOver(passer, 'kick')).toThrow('no situation "kick". There are: flight.');
  expect([camera.target, camera.situation]).toEqual([ball, 'flight']);
});

test('it turns to the nearest object in sight, but keeps the player in view', () => {
  const [hidden, behind, near, far] = [at(0, 1, -4), at(0, 1, 8), at(9, 1, 0), at(-9.5, 1, 0)];
  const camera = createSpringCamera({ target: at(0, 0, 0), world: worldOf(wallAt(-3)) });
  camera.interests = [far, hidden, behind, near];
  play(camera, 3, 60, () => expect(vec3.length(onScreen(camera, [0, 1, 0]))).toBeLessThan(0.75));
  expect(camera.interest).toBe(near);
  expect(camera.forward[0]).toBeGreaterThan(0.3);
  far.position[0] = -8.5;
  expect(play(camera, 1).interest, 'one that is only a little nearer').toBe(near);
  near.position[0] = 30;
  expect(play(camera, 3).forward[0]).toBeLessThan(-0.3);
  camera.interests = [];
  expectNear(onScreen(play(camera, 5), [0, 1, 0]), [0, 0, 0], 1e-3);
});

test('it stays out of walls', () => {
  const camera = createSpringCamera({ target: at(0, 0, 0), world: worldOf(wallAt(2)) });
  expect(play(camera, 1).position[2]).toBeCloseTo(1.8, 2);
});
