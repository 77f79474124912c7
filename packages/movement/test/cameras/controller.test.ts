import { createPath } from '@zfx/animation';
import { mat4, quat, vec3 } from '@zfx/zfx3d';
import { PerspectiveCamera } from 'three';
import { describe, expect, test } from 'vitest';
import * as cameras from '../../src/cameras/index.js';
import { expectNear, play } from './support.js';

const { createCameraDirector, createFixedCamera } = cameras;
const post = (x, yaw = 0, fov = 1) =>
  createFixedCamera({ position: [x, 0, 0], view: { yaw, pitch: 0 }, fov });

class Dolly extends cameras.CameraController {
  move(dt) {
    this.position[0] += 2 * dt;
  }
}

const KINDS = {
  free() {
    const camera = cameras.createFreeCamera();
    Object.assign(camera.turnRate, { yaw: 1, roll: 0.5 });
    camera.thrust.forward = 1;
    return camera;
  },
  orbit() {
    const camera = cameras.createOrbitCamera({ lag: 0.5 });
    camera.turn(0.5, 0.1);
    return camera;
  },
  firstPerson: ({ position }) =>
    Object.assign(cameras.createFirstPersonCamera({ eye: position }), { lean: 1 }),
  thirdPerson: (target) => cameras.createThirdPersonCamera({ target, lag: 0.3 }),
  fixed: (target) => createFixedCamera({ target, view: { yaw: 1, pitch: -1 } }),
  spring: (target) => cameras.createSpringCamera({ target, interests: [{ position: [5, 0, -5] }] }),
  path(target) {
    const keys = [0, 0.4, 0.9, 2].map((time, i) => ({ time, position: [i * i, 3, 5 - i] }));
    return cameras.createPathCamera({ path: createPath(keys), target });
  },
  blend(target) {
    const director = createCameraDirector(KINDS.orbit());
    director.switchTo(KINDS.thirdPerson(target), 2);
    return director;
  },
};

describe.for(Object.keys(KINDS))('%s', (kind) => {
  function run(rate, spoil = () => {}) {
    const target = { position: [0, 0, 0], yaw: 0 };
    return play(KINDS[kind](target), 1, rate, (time) => {
      vec3.set(target.position, 6 * time, 0, -2 * time);
      target.yaw = time / 2;
      spoil(target, time);
    });
  }

  test('is in the same place at 30, 60 and 240 frames a second', () => {
    for (const rate of [30, 60]) {
      expectNear(run(rate).position, run(240).position, 1e-3);
      expectNear(run(rate).forward, run(240).forward, 1e-3);
    }
  });

  test('gets over a target that is NaN for a frame', () => {
    const camera = run(
      60,
      (target, time) => time === 0.1 && (target.position[0] = target.yaw = NaN),
    );
    expectNear(camera.position, run(60).position, 0.2);
    expectNear(camera.forward, run(60).forward, 0.05);
  });
});

test('a kind of your own has axes, a velocity and a view matrix', () => {
  const dolly = new Dolly();
  quat.fromEuler(dolly.rotation, 0.3, 1, 0.2);
  expectNear(play(dolly, 1).velocity, [2, 0, 0]);
  expectNear(vec3.cross([], dolly.forward, dolly.up), dolly.right);
  const world = mat4.fromRotationTranslation([], dolly.rotation, dolly.position);
  expect(mat4.equals(mat4.multiply([], dolly.viewMatrix([]), world), mat4.create())).toBe(true);
});

test('it drives a camera of three.js', () => {
  const camera = new PerspectiveCamera();
  const orbit = cameras.createOrbitCamera({ yaw: 1, fov: Math.PI / 2 }).applyTo(camera);
  camera.updateMatrixWorld();
  expect(mat4.equals(camera.matrixWorldInverse.elements, orbit.viewMatrix([]))).toBe(true);
  expect(camera.projectionMatrix.elements[5]).toBeCloseTo(1);
});

test('mistakes are named', () => {
  expect(() => post(0).update(NaN)).toThrow('"dt" must be seconds');
  expect(() => post(0, 0, 75)).toThrow('"fov" must be in radians');
  expect(() => cameras.createFreeCamera({ lag: -1 })).toThrow('"lag" must be a number from 0 up');
});

describe('a director', () => {
  test('blends place, angle and lens, and cuts with no speed', () => {
    const director = createCameraDirector(post(0));
    director.switchTo(post(10, 1, 0.5), 2);
    expectNear(play(director, 1).position, [5, 0, 0]);
    expectNear(director.forward, [-Math.sin(0.5), 0, -Math.cos(0.5)]);
    expect([director.fov.toFixed(3), director.blending]).toEqual(['0.750', true]);
    expect(play(director, 1.1).blending).toBe(false);
    director.switchTo(post(-4));
    expect([director.position[0], director.velocity[0]]).toEqual([-4, 0]);
  });

  test('goes back in mid-blend with no jolt, and updates each camera once', () => {
    const dolly = new Dolly();
    const director = createCameraDirector(dolly);
    director.switchTo(post(10), 1);
    const [speed] = play(director, 0.5, 240).velocity;
    director.switchTo(dolly, 1);
    expect(director.update(1 / 240).velocity[0]).toBeCloseTo(speed, 0);
    expectNear(play(director, 1.5 - 1 / 240, 240).position, [4, 0, 0]);
  });

  test('does not flip when two cameras pass through facing apart', () => {
    const view = { yaw: 3, pitch: 0 };
    const director = createCameraDirector(post(0));
    director.switchTo(createFixedCamera({ position: [0, 0, 0], view }), 1);
    play(director, 0.5);
    view.yaw = -3;
    expectNear(director.update(0).forward, [-1, 0, 0], 0.1);
  });
});
