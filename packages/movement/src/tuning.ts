import { ZfxError } from '@zfx/core';

/** A character's size and feel, in metres and seconds. To make your own, spread a preset. */
export interface CharacterTuning {
  /** Of the box, along both X and Z. */
  readonly width: number;
  readonly height: number;
  /** Above the soles. */
  readonly eyeHeight: number;
  readonly crouchHeight: number;
  readonly crouchEyeHeight: number;
  /** How far the feet are drawn up by crouching in the air, which lets a jump clear so much more. */
  readonly tuckHeight: number;
  /** The highest stair that is walked up or down. */
  readonly stepHeight: number;
  /** A falling character whose soles miss a ledge by no more than this still gets onto it. */
  readonly airStepHeight: number;
  /** The least Y of a normal that can be stood on: the cosine of the steepest slope. */
  readonly minGroundNormal: number;
  /** Of a run. */
  readonly speed: number;
  readonly crouchSpeed: number;
  /** Multiples of the wanted speed gained per second on the ground. Keep it above `friction`. */
  readonly acceleration: number;
  /** The same in the air. */
  readonly airAcceleration: number;
  /** Multiples of the present speed lost per second on the ground. */
  readonly friction: number;
  /** Below this speed friction no longer fades, so that a character comes to a full stop. */
  readonly stopSpeed: number;
  readonly gravity: number;
  /** Upward, at take-off. A jump is `jumpSpeed² / (2 × gravity)` high. */
  readonly jumpSpeed: number;
  /** Seconds after running off an edge in which a jump still works. */
  readonly jumpGrace: number;
  /** Seconds before landing in which a tap of jump still counts. */
  readonly jumpBuffer: number;
  readonly swimSpeed: number;
  /** How quickly a swimmer takes up the wanted velocity, per second. */
  readonly swimResponse: number;
  /** Of an idle swimmer whose head is under. */
  readonly sinkSpeed: number;
  /** The highest bank that a swimmer gets out onto, above its soles. It floats waist deep. */
  readonly bankHeight: number;
  /** On a ladder. */
  readonly climbSpeed: number;
  readonly flySpeed: number;
  /** How quickly flight takes up the wanted velocity, per second. */
  readonly flyResponse: number;
  /** How quickly the eye catches up after a stair, per second. */
  readonly eyeResponse: number;
  /** No fall or push is faster. */
  readonly maxSpeed: number;
}

/** Fast and springy: what Quake-style maps are built for. Comments give map units, 32 to the metre. */
export const ARENA_TUNING: CharacterTuning = /* @__PURE__ */ Object.freeze({
  width: 1, // 32
  height: 1.75, // 56
  eyeHeight: 1.4375, // 46
  crouchHeight: 1.25, // 40
  crouchEyeHeight: 1.125, // 36
  tuckHeight: 0,
  stepHeight: 0.5625, // 18
  airStepHeight: 0.5625, // 18
  minGroundNormal: 0.7,
  speed: 10, // 320
  crouchSpeed: 4, // 128
  acceleration: 10,
  airAcceleration: 1,
  friction: 6,
  stopSpeed: 3.125, // 100
  gravity: 25, // 800
  jumpSpeed: 8.4375, // 270
  jumpGrace: 0.1,
  jumpBuffer: 0.1,
  swimSpeed: 6, // 192
  swimResponse: 4,
  sinkSpeed: 1.25, // 40
  bankHeight: 2, // 64
  climbSpeed: 5, // 160
  flySpeed: 15,
  flyResponse: 10,
  eyeResponse: 16,
  maxSpeed: 100,
});

/** A person on Earth, for worlds that are built to scale. */
export const REALISTIC_TUNING: CharacterTuning = /* @__PURE__ */ Object.freeze({
  width: 0.6,
  height: 1.75,
  eyeHeight: 1.62,
  crouchHeight: 1.1,
  crouchEyeHeight: 0.97,
  tuckHeight: 0.3,
  stepHeight: 0.35,
  airStepHeight: 0.15,
  minGroundNormal: 0.7,
  speed: 4,
  crouchSpeed: 1.6,
  acceleration: 10,
  airAcceleration: 0.4,
  friction: 8,
  stopSpeed: 1,
  gravity: 9.81,
  jumpSpeed: 3.4,
  jumpGrace: 0.12,
  jumpBuffer: 0.12,
  swimSpeed: 2,
  swimResponse: 3,
  sinkSpeed: 0.3,
  bankHeight: 1.6,
  climbSpeed: 2,
  flySpeed: 8,
  flyResponse: 8,
  eyeResponse: 12,
  maxSpeed: 55,
});

const ABOVE_ZERO = ['width', 'height', 'crouchHeight', 'minGroundNormal'];
const checked = /* @__PURE__ */ new WeakSet<CharacterTuning>();

/** Throws for a value that is missing or out of range. Looks at each object once. */
export function checkTuning(tuning: CharacterTuning): void {
  if (checked.has(tuning)) return;
  for (const name of Object.keys(ARENA_TUNING) as (keyof CharacterTuning)[]) {
    const value = tuning[name];
    const needsSize = ABOVE_ZERO.includes(name);
    const isCosine = name === 'minGroundNormal';
    const isInRange = (needsSize ? value > 0 : value >= 0) && !(isCosine && value > 1);
    if (Number.isFinite(value) && isInRange) continue;
    const range = `${needsSize ? 'above 0' : 'of 0 or more'}${isCosine ? ', up to 1' : ''}`;
    throw new ZfxError('movement/bad-tuning', `"${name}" is ${value}. Give a number ${range}.`);
  }
  if (tuning.crouchHeight > tuning.height) {
    const message = `"crouchHeight" is ${tuning.crouchHeight}. Give no more than "height", ${tuning.height}.`;
    throw new ZfxError('movement/bad-tuning', message);
  }
  checked.add(tuning);
}
