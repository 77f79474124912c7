import type { Figure, Posture } from '../kit/figure.js';
import { TAU, times, type Point } from '../kit/shapes.js';
import { CREEP, HEADINGS, RUN, type Gait } from './gaits.js';
import { ANKLE_HEIGHT, postureOf, type Foot, type Stance } from './rig.js';

/** For each heading: the hips swivel under the boiler, by little enough that neighbours blend. */
const HIPS_YAW = [0, -0.4, -0.55, -0.25, 0, 0.25, 0.55, 0.4];
const TRACK = 0.175;
const [KEYS_DOWN, KEYS_UP] = [4, 6];

const planted = (x: number, z: number, yaw: number): Foot => ({
  at: [x, ANKLE_HEIGHT, z],
  turn: [0, yaw, 0],
});

export function standing(share: number): Stance {
  const [sway, breath] = [Math.sin(share * TAU), Math.sin(share * 2 * TAU)];
  return {
    hips: [0.012 * sway, 0.645 + 0.01 * breath, 0],
    hipsYaw: 0,
    body: [0.015 * breath, 0.03 * sway, -0.015 * sway],
    head: [0.02 * Math.cos(share * 2 * TAU) - 0.02, 0.16 * Math.tanh(3 * sway), 0.04 * sway],
    feet: [planted(-0.21, -0.03, 0.22), planted(0.21, 0.04, -0.22)],
    hands: [
      [-0.075, -0.41 + 0.008 * breath, -0.12],
      [0.04, -0.25, -0.27],
    ],
    weapon: [0.012 * breath, 0, 0],
    lid: 0.3 * Math.max(0, breath) ** 2,
  };
}

/** It sits down between its boots, and leans in. */
export function crouching(share: number): Stance {
  const stance = standing(share);
  return {
    ...stance,
    hips: [stance.hips[0], stance.hips[1] - 0.38, 0.22],
    body: [stance.body[0] - 0.8, stance.body[1], stance.body[2]],
    feet: [planted(-0.3, -0.06, 0.35), planted(0.3, -0.02, -0.35)],
    hands: [
      [-0.07, -0.1, -0.25],
      [0.05, -0.02, -0.3],
    ],
  };
}

/** The share of a cycle for which each foot is down. */
const dutyOf = ({ stride, speed, duration }: Gait): number => stride / (speed * duration);

/** A foot's way along the heading, its height and its swing. It lands at 0. */
function step(gait: Gait, phase: number): { along: number; lift: number; swing: number } {
  const duty = dutyOf(gait);
  const half = gait.stride / 2;
  if (phase <= duty) return { along: half - (gait.stride * phase) / duty, lift: 0, swing: 0 };
  const flight = (phase - duty) / (1 - duty);
  const [arc, wave] = [Math.sin(flight * Math.PI), Math.sin(flight * TAU)];
  // The heel kicks up behind, and the foot reaches past where it will land.
  return {
    along: -half * Math.cos(flight * Math.PI) - 0.45 * half * wave,
    lift: arc ** 0.7 * (1 + 0.25 * wave),
    swing: wave + 0.35 * arc,
  };
}

function moving(gait: Gait, heading: number, share: number): Stance {
  const running = gait === RUN;
  const base = running ? standing(0) : crouching(0);
  const angle = (heading / HEADINGS.length) * TAU;
  const [right, ahead] = [Math.sin(angle), Math.cos(angle)];
  const yaw = HIPS_YAW[heading] * (running ? 1 : 0.5);
  const track = running ? TRACK : 0.27;
  const foot = (sign: number, phase: number): Foot => {
    const { along, lift, swing } = step(gait, phase % 1);
    const at: Point = [
      sign * track * Math.cos(yaw) + along * right,
      ANKLE_HEIGHT + lift * (running ? 0.24 : 0.09),
      -sign * track * Math.sin(yaw) - along * ahead + (running ? 0 : 0.02),
    ];
    return {
      at,
      turn: [-swing * Math.cos(angle + yaw) * (running ? 0.8 : 0.25), yaw - sign * 0.1, 0],
    };
  };
  const beat = (share - dutyOf(gait) / 2) * TAU;
  const [bounce, side, pump] = [-Math.cos(2 * beat), Math.cos(beat), Math.cos(share * TAU + 0.5)];
  const size = running ? 1 : 0.35;
  return {
    hips: running
      ? [-0.015 * side, 0.6 + 0.055 * bounce, 0]
      : [-0.015 * side, base.hips[1] + 0.025 + 0.012 * bounce, base.hips[2] - 0.04],
    hipsYaw: yaw,
    body: [
      base.body[0] + size * (0.03 * bounce - 0.17 * ahead - 0.04),
      size * 0.11 * pump,
      size * (0.045 * side - 0.16 * right),
    ],
    head: [-0.04 * Math.sin(2 * beat) * size, 0, -0.06 * right * size],
    feet: [foot(-1, share), foot(1, share + 0.5)],
    hands: [
      running ? [-0.1, -0.27 - 0.06 * pump, -0.07 + 0.24 * pump] : base.hands[0],
      [0.05, base.hands[1][1] + 0.03 * size - 0.02 * bounce * size, -0.27],
    ],
    weapon: [0.02 * bounce * size, 0, 0],
    lid: size * (0.45 + 0.4 * Math.sin(2 * beat - 1)),
  };
}

/** In every cycle the left foot lands at the start and the right halfway, so any two blend. */
export function addLocomotion(figure: Figure): void {
  figure.clip('idle', 4, 24, (share) => postureOf(standing(share)));
  figure.clip('crouch', 4, 16, (share) => postureOf(crouching(share)));
  for (const gait of [RUN, CREEP]) {
    const duty = dutyOf(gait);
    const half = [
      ...times(KEYS_DOWN, (_, share) => share * duty),
      ...times(KEYS_UP, (_, share) => duty + share * (0.5 - duty)),
    ];
    const keys = [...half, ...half.map((share) => share + 0.5), 1];
    const events = [0, gait.duration / 2].map((time) => ({ time, name: 'footstep' }));
    HEADINGS.forEach((name, heading) => {
      const postureAt = (share: number): Posture => postureOf(moving(gait, heading, share % 1));
      figure.clip(`${gait.name}-${name}`, gait.duration, keys, postureAt, events);
    });
  }
}
