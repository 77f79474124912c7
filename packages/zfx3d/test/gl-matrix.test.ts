import * as gl from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import * as zfx from '../src/index.js';
import {
  between,
  direction,
  expectClose,
  forAll,
  numbers,
  placement,
  point,
  radians,
  rotation,
} from './support.js';

const share = between(-0.5, 1.5);
const [v2, v4, m3, m4] = [2, 4, 9, 16].map((length) => numbers(length));

const vector = (v) => ({
  copy: [v],
  add: [v, v],
  subtract: [v, v],
  multiply: [v, v],
  divide: [v, v],
  min: [v, v],
  max: [v, v],
  scale: [v, share],
  scaleAndAdd: [v, v, share],
  negate: [v],
  lerp: [v, v, share],
  normalize: [v],
  zero: [],
});
const measures = (v) => ({
  dot: [v, v],
  length: [v],
  squaredLength: [v],
  distance: [v, v],
  squaredDistance: [v, v],
  clone: [v],
});
const matrix = (m) => ({ identity: [], copy: [m], transpose: [m], multiply: [m, m], invert: [m] });

/** The arguments after `out`, by function. */
const writers = {
  vec2: { ...vector(v2), rotate: [v2, v2, radians], transformMat3: [v2, m3] },
  vec3: {
    ...vector(point),
    cross: [point, point],
    transformMat3: [point, m3],
    transformMat4: [point, m4],
    transformQuat: [point, rotation],
    rotateX: [point, point, radians],
    rotateY: [point, point, radians],
    rotateZ: [point, point, radians],
  },
  vec4: { ...vector(v4), transformMat4: [v4, m4] },
  quat: {
    identity: [],
    normalize: [v4],
    conjugate: [v4],
    invert: [v4],
    multiply: [v4, v4],
    setAxisAngle: [direction, radians],
    slerp: [rotation, rotation, share],
    rotationTo: [direction, direction],
    rotateX: [rotation, radians],
    rotateY: [rotation, radians],
    rotateZ: [rotation, radians],
  },
  mat3: { ...matrix(m3), fromMat4: [m4], normalFromMat4: [placement], fromQuat: [rotation] },
  mat4: {
    ...matrix(m4),
    fromRotationTranslationScale: [rotation, point, point],
    fromRotationTranslation: [rotation, point],
    fromQuat: [rotation],
    fromTranslation: [point],
    fromScaling: [point],
    fromRotation: [radians, point],
    fromXRotation: [radians],
    fromYRotation: [radians],
    fromZRotation: [radians],
    translate: [m4, point],
    scale: [m4, point],
    rotate: [m4, radians, point],
    rotateX: [m4, radians],
    rotateY: [m4, radians],
    rotateZ: [m4, radians],
    getTranslation: [m4],
    getScaling: [m4],
    lookAt: [point, point, direction],
    targetTo: [point, point, direction],
    perspective: [between(0.1, 3), between(0.2, 4), between(0.01, 1), between(2, 5000)],
    ortho: [between(-9, -1), between(1, 9), between(-9, -1), between(1, 9), share, between(2, 99)],
  },
};
const readers = {
  vec2: { ...measures(v2), angle: [v2, v2] },
  vec3: { ...measures(point), angle: [point, point] },
  vec4: measures(v4),
  quat: { getAngle: [rotation, rotation] },
  mat3: { determinant: [m3], clone: [m3] },
  mat4: { determinant: [m4], clone: [m4] },
};
/** gl-matrix keeps this one's intermediate result in float32. */
const tolerances = { rotationTo: 1e-6 };
const zeroToOneDepth = { perspective: 'perspectiveZO', ortho: 'orthoZO' };

const cases = (table) =>
  Object.entries(table).flatMap(([space, functions]) =>
    Object.entries(functions).map(([name, args]) => [space, name, args]),
  );

describe.each(cases(writers))('%s.%s', (space, name, arbitraries) => {
  const ours = zfx[space][name];
  const theirs = gl[space][zeroToOneDepth[name] ?? name];

  it('agrees with gl-matrix, returns out and leaves its input alone', () => {
    forAll(
      arbitraries,
      (...args) => {
        const out = [];
        const frozen = args.map((arg) => (Array.isArray(arg) ? Object.freeze([...arg]) : arg));
        expect(ours(out, ...frozen)).toBe(out);
        expectClose(out, theirs([], ...args), tolerances[name]);
      },
      60,
    );
  });

  it('works in place, on every kind of array', () => {
    forAll(
      arbitraries,
      (...args) => {
        for (const Kind of [Array, Float32Array, Float64Array]) {
          const typed = () => args.map((arg) => (Array.isArray(arg) ? Kind.from(arg) : arg));
          const expected = ours([], ...typed());
          expectClose(ours(Kind.from(expected).fill(7), ...typed()), expected, 1e-5);
          args.forEach((arg, i) => {
            if (arg.length !== expected.length) return;
            const input = typed();
            expectClose(ours(input[i], ...input), expected, 1e-5);
          });
        }
      },
      10,
    );
  });
});

it.each(cases(readers))('%s.%s agrees with gl-matrix', (space, name, arbitraries) => {
  forAll(arbitraries, (...args) =>
    expectClose(zfx[space][name](...args), gl[space][name](...args), 1e-6),
  );
});

it.each(['xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx', undefined])(
  'quat.fromEuler agrees with gl-matrix in order %s, but takes radians',
  (order) => {
    forAll([point], (angles) => {
      const degrees = angles.map((angle) => (angle * 180) / Math.PI);
      expectClose(
        zfx.quat.fromEuler([], ...angles, order),
        gl.quat.fromEuler([], ...degrees, order),
      );
    });
  },
);

it('vec3.horizontalDistance is the distance in the plane of X and Z', () => {
  forAll([point, point], (a, b) =>
    expectClose(
      [zfx.vec3.horizontalDistance(a, b)],
      [gl.vec2.distance([a[0], a[2]], [b[0], b[2]])],
    ),
  );
});
