import { createPath } from '@zfx/animation';
import { quat, vec3 } from '@zfx/zfx3d';
import { describe, expect, test } from 'vitest';
import * as cameras from '../../src/cameras/index.js';
import { expectNear, onScreen, play, wallAt, worldOf } from './support.js';

describe('free', () => {
  test('loops the loop, upside down at the top, and thrusts along its own axes', () => {
    const camera = cameras.createFreeCamera({ speed: Math.PI, lag: 0 });
    camera.thrust.forward = 1;
    camera.turnRate.pitch = Math.PI;
    expectNear(play(camera, 1).position, [0, 2, 0], 1e-3);
    expectNear(camera.up, [0, -1, 0]);
    expectNear(play(camera, 1).position, [0, 0, 0], 1e-3);
    camera.turn(0, 0, Math.PI / 2);
    expectNear(camera.update(0).right, [0, 1, 0]);
  });

  test('slides along a wall at any speed, or passes with no world', () => {
    const fly = (world) => {
      const camera = cameras.createFreeCamera({ world, speed: 40 });
      Object.assign(camera.thrust, { forward: 1e9, right: 1, up: NaN });
      return play(camera, 1, 5).position;
    };
    const [x, y, z] = fly(undefined);
    expect(z).toBeLessThan(-20);
    expectNear(fly(worldOf(wallAt(-3))), [x, y, -1.8], 0.01);
  });

  test('takes over the pose of another camera, at rest', () => {
    const other = cameras.createOrbitCamera({ yaw: 2 });
    const camera = cameras.createFreeCamera();
    camera.thrust.up = 1;
    play(camera, 1).thrust.up = 0;
    expectNear(play(camera.setPose(other), 1).position, other.position);
    expectNear(camera.forward, other.forward);
  });
});

describe('first person', () => {
  test('walks on the level, with its pitch held to 1.4', () => {
    const view = { yaw: Math.PI / 2, pitch: 3 };
    const camera = cameras.createFirstPersonCamera({ view, speed: 2, lag: 0 });
    camera.thrust.forward = 1;
    expectNear(play(camera, 1).position, [-2, 0, 0]);
    expect(Math.asin(camera.forward[1])).toBeCloseTo(1.4);
    Object.assign(camera.thrust, { forward: 0, right: 1 });
    expectNear(play(camera, 1).position, [-2, 0, -2]);
  });

  test('leans by 0.5 without moving the aim, and less beside a wall', () => {
    const options = { eye: [0, 2, 0], view: { yaw: Math.PI / 2, pitch: 0 } };
    const lean = (world) =>
      play(Object.assign(cameras.createFirstPersonCamera({ ...options, world }), { lean: 7 }), 2);
    const [open, cramped] = [lean(undefined), lean(worldOf(wallAt(-1.3)))];
    expect(Math.acos(open.up[1])).toBeCloseTo(0.5);
    expect(open.position[2]).toBeLessThan(-0.3);
    expect(open.up[2]).toBeLessThan(0);
    expectNear(open.forward, [-1, 0, 0]);
    expect(cramped.position[2]).toBeCloseTo(-0.1, 2);
    expect(Math.acos(cramped.up[1])).toBeLessThan(0.2);
  });
});

describe('third person', () => {
  test('swings in behind and above, the short way round', () => {
    const target = { position: [0, 0, 0], yaw: 3 };
    const camera = cameras.createThirdPersonCamera({ target });
    target.yaw = -3;
    play(camera, 5, 60, () => expect(camera.position[2]).toBeLessThan(-3.7));
    expect(camera.position[1]).toBeGreaterThan(2.5);
    expectNear(onScreen(camera, [0, 1.5, 0]), [0, 0, 0]);
  });

  test('is pushed in at once by a wall, and eases out', () => {
    const view = { yaw: Math.PI, pitch: 0 };
    const target = { position: [0, 0, 0] };
    const camera = cameras.createThirdPersonCamera({ target, view, world: worldOf(wallAt(1)) });
    view.yaw = 0;
    expect(camera.update(1 / 60).clearance).toBeCloseTo(0.8, 2);
    view.yaw = Math.PI;
    expect(camera.update(1 / 60).clearance).toBeLessThan(1.1);
    expect(play(camera, 3).clearance).toBeCloseTo(4, 2);
  });

  test('never loses sight of a target that runs round a pillar, hard against it', () => {
    // prettier-ignore
    const world = worldOf([[-1, -1, -1], [1, 9, 1]]);
    const target = { position: [1.1, 0, 0], yaw: 0 };
    const camera = cameras.createThirdPersonCamera({ target, world, lag: 0.3, shoulder: -0.6 });
    play(camera, 6, 60, (time) => {
      const [x, , z] = target.position;
      expect(world.lineOfSight([x, 1.5, z], camera.position)).toBe(true);
      const [cos, sin] = [Math.cos(3 * time), Math.sin(3 * time)];
      const scale = 1.1 / Math.max(Math.abs(cos), Math.abs(sin));
      Object.assign(target, { position: [cos * scale, 0, -sin * scale], yaw: 7 * time });
    });
  });
});

test('a fixed camera locks its place, its angle or both', () => {
  const target = { position: [0, 0, 0] };
  const [position, view] = [[0, 5, 5], { yaw: 1, pitch: -0.6 }];
  const [post, isometric, still] = [
    { position, target },
    { view, target },
    { position, view },
  ].map(cameras.createFixedCamera);
  target.position = [7, 1, -2];
  for (const camera of [post, isometric]) {
    expectNear(onScreen(play(camera, 4), target.position), [0, 0, 0]);
  }
  expect([post.position, still.position]).toEqual([position, position]);
  expect(isometric.rotation).toEqual(still.rotation);
  expect(vec3.distance(isometric.position, target.position)).toBeCloseTo(10);
  expect(() => cameras.createFixedCamera({ target })).toThrow('exactly two of');
});

describe('orbit', () => {
  test('zooms about the pointer, pans with it, and comes to rest', () => {
    const camera = cameras.createOrbitCamera({ yaw: 1 });
    camera.pan(0.2, 0.1);
    expect(camera.arrived).toBe(false);
    expectNear(onScreen(play(camera, 1), [0, 0, 0]), [0.4, -0.2, 0]);
    camera.zoom(2, 0.2, 0.1);
    expectNear(onScreen(play(camera, 1), [0, 0, 0]), [0.4, -0.2, 0]);
    expect([camera.shown.distance, camera.arrived]).toEqual([2, true]);
  });

  test('frames a box, and keeps its limits', () => {
    const camera = cameras.createOrbitCamera({ pitch: 0, maxPitch: 0, maxDistance: 50 });
    camera.frame({ min: [9, -3, -1], max: [11, 3, 1] }, 1);
    expect(onScreen(camera.cut(), [10, 3, 1])[1]).toBeCloseTo(0.88);
    camera.turn(NaN, -1);
    camera.zoom(1e-9);
    camera.zoom(NaN);
    expectNear(camera.cut().position, [10, 0, 50]);
  });
});

test('a path camera rides keyframes to their end, and can watch a target', () => {
  const path = createPath([
    { time: 0, position: [0, 0, 0], rotation: quat.create(), fov: 1 },
    { time: 2, position: [8, 0, 0], fov: 0.5 },
  ]);
  const camera = play(cameras.createPathCamera({ path }), 1);
  expectNear(camera.position, [4, 0, 0]);
  expect([camera.fov.toFixed(3), camera.finished]).toEqual(['0.750', false]);
  camera.target = { position: [8, 0, 3] };
  expectNear(play(camera, 2).forward, [0, 0, 1]);
  expect([camera.time, camera.finished]).toEqual([2, true]);
});
