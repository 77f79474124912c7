import { createAnimator, createBody, createSkeleton } from '@zfx/animation';
import { ARENA_TUNING } from '@zfx/movement';
import { createHeap, vec3 } from '@zfx/zfx3d';
import { expect, it } from 'vitest';
import { buildModel, createStokerDriver } from '../src/models/index.js';

const model = buildModel('stoker');
const skeleton = createSkeleton(createHeap(), model);
const body = createBody(skeleton, model);

function stoker(fields = {}) {
  const animator = createAnimator(skeleton);
  const driver = createStokerDriver(animator);
  const motion = {
    velocity: [0, 0, 0],
    yaw: 0,
    pitch: 0,
    grounded: true,
    crouched: false,
    ...fields,
  };
  const run = (seconds) => {
    for (let i = 0; i < seconds * 60; i++) driver.update(motion, 1 / 60);
  };
  run(1);
  const at = (joint) => animator.pose.getModelPosition([0, 0, 0], joint);
  const bounds = () => body.getTightBounds({ min: [0, 0, 0], max: [0, 0, 0] }, animator.pose);
  return { animator, driver, motion, run, at, bounds };
}

it('stands and crouches within the arena preset’s box', () => {
  for (const crouched of [false, true]) {
    const { min, max } = stoker({ crouched }).bounds();
    const height = crouched ? ARENA_TUNING.crouchHeight : ARENA_TUNING.height;
    expect(min[1]).toBeCloseTo(0, 1);
    expect(Math.abs(max[1] - height), `${max[1]}`).toBeLessThan(0.1);
    // Elbows and the weapon's hand may stick out a little.
    expect(Math.max(-min[0], max[0])).toBeLessThan(ARENA_TUNING.width / 2 + 0.1);
  }
});

it.each([
  [ARENA_TUNING.speed, false, 0.1],
  [ARENA_TUNING.speed / 2, false, 0.25],
  [ARENA_TUNING.crouchSpeed, true, 0.15],
])('keeps a planted foot still at %d m/s, in any direction', (speed, crouched, allowed) => {
  const STEP = 0.001;
  const slips = [];
  for (let sector = 0; sector < 16; sector++) {
    const [yaw, angle] = [1, (sector * Math.PI) / 8];
    const local = [Math.sin(angle) * speed, 0, -Math.cos(angle) * speed];
    const velocity = [Math.sin(angle - yaw) * speed, 0, -Math.cos(angle - yaw) * speed];
    const { driver, motion, at } = stoker({ velocity, yaw, crouched });
    for (let i = 0; i < 1000 && (i === 0 || !driver.stepped); i++) driver.update(motion, STEP);
    expect(driver.stepped).toBe(true);
    const foot = at('foot.L')[1] < at('foot.R')[1] ? 'foot.L' : 'foot.R';
    const from = at(foot);
    const seconds = 0.6 / Math.max(speed, 5) - (speed < 10 ? 0.03 : 0);
    driver.update(motion, seconds);
    const moved = vec3.scaleAndAdd([], vec3.subtract([], at(foot), from), local, seconds);
    slips.push(Math.hypot(moved[0], moved[2]) / (speed * seconds));
  }
  expect(Math.max(...slips), slips.map((slip) => slip.toFixed(2)).join()).toBeLessThan(allowed);
});

it('closes every cycle, and marks its steps', () => {
  const cycles = model.clips.filter(({ name }) => /^(run|crouch|idle|fall|swim)/.test(name));
  expect(cycles).toHaveLength(20);
  for (const { name, channels, events, duration } of cycles) {
    for (const { values, times } of channels) {
      const width = values.length / times.length;
      const gaps = values.slice(0, width).map((value, i) => Math.abs(value - values.at(i - width)));
      expect(Math.max(...gaps), name).toBeLessThan(1e-4);
    }
    if (name.includes('-')) expect(events[1].time).toBeCloseTo(duration / 2);
  }
});

it.each([-1.4, -0.5, 0, 0.7, 1.4])('points its weapon at a pitch of %d', (pitch) => {
  for (const crouched of [false, true]) {
    const matrix = stoker({ pitch, crouched }).animator.pose.getModelMatrix([], 'socket');
    const way = [-matrix[8], -matrix[9], -matrix[10]];
    expect(vec3.angle(way, [0, Math.sin(pitch), -Math.cos(pitch)])).toBeLessThan(0.08);
  }
});

it('recoils, flinches and lands, and then stands as before', () => {
  const events = {
    socket: ({ driver }) => driver.fire(),
    head: ({ driver }) => driver.flinch(),
    hips: ({ driver, motion }) =>
      driver.update({ ...motion, grounded: false, velocity: [0, -12, 0] }, 0),
  };
  for (const [joint, happen] of Object.entries(events)) {
    const [calm, moved] = [stoker(), stoker()];
    const gapAfter = (seconds) => {
      for (const each of [calm, moved]) each.run(seconds);
      return vec3.distance(calm.at(joint), moved.at(joint));
    };
    happen(moved);
    expect(gapAfter(0.06), joint).toBeGreaterThan(0.05);
    expect(gapAfter(1), joint).toBeLessThan(1e-4);
  }
});

it('is still and silent while frozen, and thaws', () => {
  const { driver, run, at } = stoker({ velocity: [0, 0, -10], pitch: 1 });
  driver.frozen = true;
  run(1);
  const caught = at('hand.L');
  run(0.7);
  expect(at('hand.L')).toEqual(caught);
  expect(driver.stepped).toBe(false);
  driver.frozen = false;
  run(1);
  expect(vec3.distance(at('hand.L'), caught)).toBeGreaterThan(0.1);
});
