import type { Figure, Posture } from '../kit/figure.js';
import { QUARTER, TAU, turnOf } from '../kit/shapes.js';
import { standing } from './locomotion.js';
import { postureOf, SHOULDER, type Foot, type Stance } from './rig.js';

const easeOut = (share: number): number => 1 - (1 - share) ** 3;

/** Leaps to 1 at the share `peak`, and eases back to 0. */
export function jolt(share: number, peak: number): number {
  if (share < peak) return Math.sin((share / peak) * QUARTER);
  return Math.cos(((share - peak) / (1 - peak)) * QUARTER) ** 2;
}

function jumping(share: number): Stance {
  const tuck = easeOut(share);
  return {
    ...standing(0),
    hips: [0, 0.67, 0],
    body: [0.08 - 0.16 * tuck, -0.1 * tuck, 0],
    feet: [
      { at: [-0.19, 0.15 + 0.26 * tuck, -0.27 * tuck], turn: [-0.6 + 0.75 * tuck, 0.15, 0] },
      { at: [0.19, 0.15 + 0.14 * tuck, 0.05 + 0.22 * tuck], turn: [-0.6 - 0.35 * tuck, -0.15, 0] },
    ],
    hands: [
      [-0.12 - 0.14 * tuck, -0.36 + 0.14 * tuck, 0.22 * tuck],
      [0.06, -0.21, -0.28],
    ],
    lid: 0,
  };
}

function falling(share: number): Stance {
  const [wave, lag] = [Math.sin(share * TAU), Math.cos(share * TAU)];
  const foot = (sign: number): Foot => ({
    at: [sign * 0.26, 0.22 + sign * 0.04 * lag, sign * 0.11 * wave - 0.04],
    turn: [-0.3 - sign * 0.2 * wave, -sign * 0.3, sign * 0.15],
  });
  return {
    ...standing(0),
    body: [0.07, 0, 0.03 * wave],
    head: [-0.2, 0, 0],
    feet: [foot(-1), foot(1)],
    hands: [
      [-0.36, -0.02 + 0.06 * wave, -0.14 + 0.08 * lag],
      [0.1, -0.16, -0.3],
    ],
    lid: 1.1 + 0.2 * Math.sin(share * 2 * TAU),
  };
}

function landing(share: number): Stance {
  const [dip, stance] = [jolt(share, 0.25), standing(0)];
  return {
    ...stance,
    hips: [0, stance.hips[1] - 0.19 * dip, 0.05 * dip],
    body: [-0.22 * dip, 0, 0],
    head: [-0.25 * jolt(share, 0.4), 0, 0],
    hands: [[-0.075 - 0.14 * dip, -0.41 + 0.06 * dip, -0.12], stance.hands[1]],
    weapon: [-0.12 * dip, 0, 0],
  };
}

function swimming(share: number): Stance {
  const [wave, lag] = [Math.sin(share * TAU), Math.cos(share * TAU)];
  const foot = (sign: number): Foot => {
    const kick = sign * Math.sin(share * 2 * TAU);
    return {
      at: [sign * 0.18, 0.34 + 0.09 * kick, 0.4 + 0.12 * kick],
      turn: [-1.3 - 0.35 * kick, 0, 0],
    };
  };
  return {
    ...standing(0),
    hips: [0, 0.68 + 0.02 * lag, 0.14],
    body: [-0.5, 0.08 * wave, 0.06 * lag],
    feet: [foot(-1), foot(1)],
    hands: [
      [-0.22 - 0.13 * wave, -0.08 + 0.1 * lag, -0.2 - 0.18 * lag],
      [0.05, -0.12, -0.3],
    ],
    lid: 0,
  };
}

/** It starts back, throws up an arm, and is caught so. */
function freezing(share: number): Stance {
  const [shock, stance] = [easeOut(share), standing(0)];
  return {
    ...stance,
    hips: [0, 0.645, 0.02 * shock],
    body: [0.14 * shock, 0.2 * shock, 0.06 * shock],
    head: [0.2 * shock, -0.2 * shock, -0.16 * shock],
    feet: [
      { at: [-0.21, 0.14 + 0.17 * shock, -0.03 - 0.2 * shock], turn: [0.5 * shock, 0.22, 0] },
      stance.feet[1],
    ],
    hands: [
      [-0.075 + 0.06 * shock, -0.41 + 0.52 * shock, -0.12 - 0.17 * shock],
      [0.04 - 0.06 * shock, -0.25 + 0.08 * shock, -0.27 + 0.03 * shock],
    ],
    weapon: [1.25 * shock, 0, 0.12 * shock],
    lid: 1.2 * shock,
  };
}

/** The boiler takes a part of the pitch, and the head and the weapon's arm the rest. */
const aiming = (pitch: number): Posture => ({
  chest: { turn: turnOf([pitch * 0.3, 0, 0]) },
  neck: { turn: turnOf([pitch * 0.28, 0, 0]) },
  'shoulder.R': { turn: turnOf([pitch * 0.7, 0, 0]) },
});

const recoiling = (share: number): Posture => ({
  chest: { turn: turnOf([0.06 * jolt(share, 0.25), -0.13 * jolt(share, 0.25), 0]) },
  'shoulder.R': {
    turn: turnOf([0.12 * jolt(share, 0.125), 0.1 * jolt(share, 0.25), 0]),
    at: [SHOULDER[0], SHOULDER[1], SHOULDER[2] + 0.07 * jolt(share, 0.125)],
  },
});

const flinching = (share: number): Posture => ({
  chest: { turn: turnOf([0.2 * jolt(share, 0.125), 0.14 * jolt(share, 0.25), 0]) },
  neck: { turn: turnOf([0.2 * jolt(share, 0.25), 0, 0.2 * Math.sin(share * TAU) * (1 - share)]) },
  'shoulder.L': { turn: turnOf([0.4 * jolt(share, 0.25), 0, -0.4 * jolt(share, 0.25)]) },
});

export function addActions(figure: Figure): void {
  figure.clip('jump', 0.3, 6, (share) => postureOf(jumping(share)));
  figure.clip('fall', 0.7, 10, (share) => postureOf(falling(share)));
  figure.clip('land', 0.32, 8, (share) => postureOf(landing(share)));
  figure.clip('swim', 1.2, 16, (share) => postureOf(swimming(share)));
  figure.clip('freeze', 0.2, 6, (share) => postureOf(freezing(share)));
  figure.clip('aim-up', 1, 1, (share) => aiming(share * QUARTER));
  figure.clip('aim-down', 1, 1, (share) => aiming(-share * QUARTER));
  figure.clip('fire', 0.28, 8, recoiling);
  figure.clip('flinch', 0.36, 8, flinching);
}
