import { createBrushTree, createBvh } from '@zfx/scene-management';
import { createHeap } from '@zfx/zfx3d';
import { ARENA_TUNING, createCharacterCommand, createCharacterState } from '../src/index.js';
import { copyCharacterState, REALISTIC_TUNING, stepCharacter } from '../src/index.js';

export const UNIT = 1 / 32;
export const TICK = 1 / 60;
/** The yaw that looks along +X. */
export const EAST = -Math.PI / 2;
const heap = createHeap();

/** A closed solid: a convex, counter-clockwise outline of [x, y], drawn out along Z. */
export function prism(outline, z0 = -50, z1 = 50) {
  const positions = [];
  outline.forEach((a, i) => {
    const b = outline[(i + 1) % outline.length];
    positions.push(...a, z0, ...b, z0, ...b, z1, ...a, z0, ...b, z1, ...a, z1);
    if (i === 0 || i === outline.length - 1) return;
    positions.push(...outline[0], z1, ...a, z1, ...b, z1, ...outline[0], z0, ...b, z0, ...a, z0);
  });
  return positions;
}

// prettier-ignore
export const block = (x0, x1, y0, y1, z0?, z1?) =>
  prism([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], z0, z1);

/** Rises along +X from `x`, for `length` metres. */
// prettier-ignore
export const ramp = (x, degrees, length = 30) =>
  prism([[x, 0], [x + length, 0], [x + length, length * Math.tan((degrees * Math.PI) / 180)]]);

export const stairs = (x, rise, tread, count) =>
  Array.from({ length: count }, (_, i) => block(x + i * tread, 50, 0, (i + 1) * rise)).flat();

/** Turns a solid about Y, as yaw does. */
export function turned(positions, angle) {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return positions.map((value, i) => {
    if (i % 3 === 0) return value * cos + positions[i + 2] * sin;
    return i % 3 === 2 ? value * cos - positions[i - 2] * sin : value;
  });
}

export const floor = block(-50, 50, -4, 0);
export const worldOf = (...solids) => createBvh({ positions: solids.flat() }, { heap });

/** Adds volumes, each [contents, x0, x1, y0, y1, z0?, z1?], to a world. */
export function filled(world, ...volumes) {
  const tree = createBrushTree({
    contents: volumes.map(([contents]) => contents),
    bounds: volumes.flatMap(([, x0, x1, y0, y1, z0 = -50, z1 = 50]) => [x0, y0, z0, x1, y1, z1]),
    firstPlane: Array(volumes.length + 1).fill(0),
    planes: [],
  });
  return { traceBox: world.traceBox.bind(world), contentsAt: tree.contentsAt.bind(tree) };
}

/** A character that looks along +X. `run` gives a copy of its state after each tick. */
export function player(world, position = [0, 0, 0], { tuning = ARENA_TUNING, mode = 'walk' } = {}) {
  const state = createCharacterState({ position, yaw: EAST, mode });
  function run(ticks, wishes = {}, dt = TICK) {
    const command = { ...createCharacterCommand(state), ...wishes };
    return Array.from({ length: ticks }, () => {
      stepCharacter(state, state, command, world, tuning, dt);
      return copyCharacterState(createCharacterState(), state);
    });
  }
  return { state, run };
}

/** A player that has come to rest. */
export function standing(...args) {
  const result = player(...args);
  result.run(60);
  return result;
}

export const PRESETS = [
  ['arena', ARENA_TUNING],
  ['realistic', REALISTIC_TUNING],
];

export const heights = (path) => path.map(({ position }) => position[1]);
export const pace = ({ velocity }) => Math.hypot(velocity[0], velocity[2]);
export const spread = (values) => Math.max(...values) - Math.min(...values);

export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
