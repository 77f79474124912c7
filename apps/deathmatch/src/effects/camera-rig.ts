import { clamp } from '@zfx/core';
import type { MatchView } from '@zfx/deathmatch-rules';
import type { Camera } from '@zfx/renderer';
import { createTrace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { ease, moveTo } from './maths.js';
import type { Stage } from './stage.js';

/** Metres. The weapon in hand is drawn small, between this and the edge of the player's box. */
export const NEAR_PLANE = 0.04;
/** Metres of dip for each metre a second of a fall, and at most. */
const DIP = { gain: 0.016, most: 0.26, time: 0.09 };
/** Radians of roll for a blow of 100, and for each metre a second of strafing. */
const JOLT = 0.12;
const LEAN = 0.0014;
/** Metres behind its ice from which a frozen player watches, and within which it is not drawn. */
const PULL_BACK = 3.6;
const INSIDE = 0.95;
const CAMERA_BOX: ReadonlyVec3 = [0.15, 0.15, 0.15];

/** Places the camera. It rolls and shifts but never turns, so the crosshair stays true. */
export class CameraRig {
  motion = 1;
  /** Metres by which a landing has lowered it. */
  dip = 0;
  /** The player whose body it is in, or -1. */
  inside = -1;
  readonly #stage: Stage;
  readonly #camera: Camera;
  readonly #trace = createTrace();
  readonly #goal = vec3.create();
  #dipDepth = 0;
  #sinceLanding = 0;
  #shake = 0;
  #sinceBlow = 0;
  #lean = 0;
  #pull = 0;

  constructor(stage: Stage, camera: Camera) {
    this.#stage = stage;
    this.#camera = camera;
    camera.near = NEAR_PLANE;
  }

  land(speed: number): void {
    this.#dipDepth = Math.min(DIP.most, speed * DIP.gain);
    this.#sinceLanding = 0;
  }

  /** @param way Where the blow was going. */
  jolt(amount: number, way: ReadonlyVec3): void {
    const { ahead } = this.#stage;
    const toRight = way[2] * ahead[0] - way[0] * ahead[2];
    this.#shake = (toRight > 0 ? -JOLT : JOLT) * clamp(amount / 100, 0.1, 0.7);
    this.#sinceBlow = 0;
  }

  update(view: MatchView): void {
    const { eye, ahead, seconds } = this.#stage;
    const { position, yaw, pitch } = view.eye;
    const player = view.player(view.eyeOf);
    const level = Math.cos(pitch);
    vec3.set(ahead, -Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);

    const landed = (this.#sinceLanding += seconds) / DIP.time;
    this.dip = this.motion * this.#dipDepth * landed * Math.exp(1 - landed);
    vec3.copy(eye, position)[1] -= this.dip;

    this.#pull = player?.isFrozen ? this.#pull + (1 - this.#pull) * ease(5, seconds) : 0;
    if (this.#pull > 0) {
      const goal = vec3.scaleAndAdd(this.#goal, eye, ahead, -PULL_BACK * this.#pull);
      goal[1] += 0.5 * this.#pull;
      view.arena.world.tracer.traceBox(this.#trace, eye, goal, CAMERA_BOX);
      vec3.copy(eye, this.#trace.position);
    }
    this.inside = vec3.distance(eye, position) < INSIDE ? view.eyeOf : -1;

    const since = (this.#sinceBlow += seconds);
    const shake = this.#shake * Math.exp(-9 * since) * Math.sin(30 * since + 0.6);
    this.#lean += (-(player?.rightSpeed ?? 0) * LEAN - this.#lean) * ease(10, seconds);
    moveTo(this.#camera, eye).setEuler(pitch, yaw, this.motion * (shake + this.#lean));
  }
}
