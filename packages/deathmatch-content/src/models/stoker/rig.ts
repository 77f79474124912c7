import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Figure, Posture } from '../kit/figure.js';
import { QUARTER, turnOf, type Point } from '../kit/shapes.js';

export const LEG_BONE = 0.28;
export const UPPER_ARM = 0.22;
export const FOREARM = 0.27;
export const ANKLE_HEIGHT = 0.14;
/** Where the fingers close, from the wrist. */
export const GRIP: Point = [0, 0, -0.085];

const HIP_WIDTH = 0.165;
const CHEST_RISE = 0.24;
export const SHOULDER: Point = [0.365, 0.235, 0.01];
/** A limb never quite straightens, so that its hinge keeps a direction. */
const MAX_REACH = 0.998;

export const SIDES = [
  ['L', -1],
  ['R', 1],
] as const;

/** `chest`, `neck` and the shoulders are left to the additive clips. */
export function addJoints(figure: Figure): void {
  figure.joint('hips', 'root', [0, 0.66, 0]);
  figure.joint('waist', 'hips', [0, 0, 0]);
  figure.joint('chest', 'waist', [0, CHEST_RISE, 0]);
  figure.joint('furnace', 'chest', [0, 0.03, -0.4]);
  figure.joint('neck', 'chest', [0, 0.42, -0.02]);
  figure.joint('head', 'neck', [0, 0, 0]);
  figure.joint('chimney', 'chest', [-0.15, 0.78, 0.33]);
  figure.joint('lid', 'chimney', [0, 0, 0.08]);
  for (const [side, sign] of SIDES) {
    figure.joint(`shoulder.${side}`, 'chest', [sign * SHOULDER[0], SHOULDER[1], SHOULDER[2]]);
    figure.joint(`arm.${side}`, `shoulder.${side}`, [0, 0, 0]);
    figure.joint(`forearm.${side}`, `arm.${side}`, [0, -UPPER_ARM, 0]);
    figure.joint(`hand.${side}`, `forearm.${side}`, [0, -FOREARM, 0]);
    figure.joint(`thigh.${side}`, 'hips', [sign * HIP_WIDTH, 0, 0]);
    figure.joint(`shin.${side}`, `thigh.${side}`, [0, -LEG_BONE, 0]);
    figure.joint(`foot.${side}`, `shin.${side}`, [0, -LEG_BONE, 0]);
  }
  figure.joint('socket', 'hand.R', GRIP);
}

export interface Foot {
  /** The ankle, in the model's space. */
  readonly at: Point;
  readonly turn: Point;
}

/** A pose as an animator thinks of it. Turns are in the model's space; positive pitch looks up. */
export interface Stance {
  readonly hips: Point;
  readonly hipsYaw: number;
  readonly body: Point;
  readonly head: Point;
  readonly feet: readonly [Foot, Foot];
  /** The wrists, from their shoulders, in the body's space. */
  readonly hands: readonly [Point, Point];
  readonly weapon: Point;
  /** Radians by which the chimney's lid is open. */
  readonly lid: number;
}

const turned = (point: ReadonlyVec3, turn: ReadonlyQuat): ReadonlyVec3 =>
  vec3.transformQuat([0, 0, 0], point, turn);

function relative(parent: ReadonlyQuat, child: ReadonlyQuat): number[] {
  const turn = [0, 0, 0, 1];
  quat.multiply(turn, quat.conjugate(turn, parent), child);
  return turn;
}

/**
 * Solves a limb of two bones that hang along -Y and hinge about X.
 * @param front Which way the limb's -Z should face.
 * @param bend 1 for a knee, and -1 for an elbow.
 */
function reach(
  to: ReadonlyVec3,
  front: ReadonlyVec3,
  upper: number,
  lower: number,
  bend: number,
): Record<'first' | 'hinge' | 'second', ReadonlyQuat> {
  const span = Math.min(vec3.length(to), (upper + lower) * MAX_REACH);
  const corner = (a: number, b: number, opposite: number): number =>
    Math.acos(Math.max(-1, Math.min(1, (a * a + b * b - opposite * opposite) / (2 * a * b))));
  const y = vec3.normalize([0, 0, 0], vec3.negate([0, 0, 0], to));
  const x = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], front, y));
  const z = vec3.cross([0, 0, 0], x, y);
  const first = quat.fromMat3([0, 0, 0, 1], [x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2]]);
  quat.multiply(first, first, turnOf([bend * corner(upper, span, lower), 0, 0]));
  const hinge = turnOf([bend * (corner(upper, lower, span) - Math.PI), 0, 0]);
  return { first, hinge, second: quat.multiply([0, 0, 0, 1], first, hinge) };
}

export function postureOf(stance: Stance): Posture {
  const hips = turnOf([0, stance.hipsYaw, 0]);
  const body = turnOf(stance.body);
  const posture: Posture = {
    hips: { at: stance.hips, turn: hips },
    waist: { turn: relative(hips, body) },
    head: { turn: relative(body, turnOf(stance.head)) },
    lid: { turn: turnOf([stance.lid, 0, 0]) },
  };
  SIDES.forEach(([side, sign], i) => {
    const foot = stance.feet[i];
    const toAnkle = vec3.subtract([0, 0, 0], foot.at, stance.hips);
    vec3.subtract(toAnkle, toAnkle, turned([sign * HIP_WIDTH, 0, 0], hips));
    // The knee's hinge lies across the hips, splayed a little, wherever the foot goes.
    const knee = vec3.cross([0, 0, 0], turned([1, 0, sign * 0.3], hips), toAnkle);
    const leg = reach(toAnkle, knee, LEG_BONE, LEG_BONE, 1);
    posture[`thigh.${side}`] = { turn: relative(hips, leg.first) };
    posture[`shin.${side}`] = { turn: [...leg.hinge] };
    posture[`foot.${side}`] = { turn: relative(leg.second, turnOf(foot.turn)) };

    const elbow = vec3.cross([0, 0, 0], [1, sign * 0.45, 0], stance.hands[i]);
    const arm = reach(stance.hands[i], elbow, UPPER_ARM, FOREARM, -1);
    const aimed = relative(arm.second, relative(body, turnOf(stance.weapon)));
    posture[`arm.${side}`] = { turn: relative([0, 0, 0, 1], arm.first) };
    posture[`forearm.${side}`] = { turn: [...arm.hinge] };
    posture[`hand.${side}`] = { turn: side === 'R' ? aimed : turnOf([-QUARTER, 0, 0]) };
  });
  return posture;
}
