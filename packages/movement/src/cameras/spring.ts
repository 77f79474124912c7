import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { Body, type SolidCameraOptions } from './body.js';
import { badCamera, fieldOfView, positive } from './checks.js';
import { CameraController, type CameraSubject } from './controller.js';
import { Scanner } from './scanner.js';
import { shareLeft, Spring } from './smoothing.js';

/** How a spring camera behaves in one situation. */
export interface SpringTuning {
  /** Acceleration for each metre of stretch. Default 30. */
  readonly stiffness?: number;
  /** 1, the default, is the quickest that does not overshoot. Less swings, and more creeps. */
  readonly damping?: number;
  /** Where it rests, from the point that it watches. Turns with the target's yaw. Default (0, 2, 5). */
  readonly offset?: ReadonlyVec3;
  /** Metres above the target's position to watch. Default 1. */
  readonly height?: number;
  readonly fov?: number;
}

export interface SpringCameraOptions<Situation extends string = string>
  extends SolidCameraOptions, SpringTuning {
  readonly target: CameraSubject;
  /** Named changes to the tuning. */
  readonly situations?: Readonly<Record<Situation, SpringTuning>>;
  /** Objects that it turns toward, as far as it can while the target stays in view. */
  readonly interests?: readonly CameraSubject[];
  /** Metres from the target within which it notices them. Default 10. */
  readonly scanRange?: number;
}

/** The share of the way from the picture's middle to its top that the target may stray. */
const LEEWAY = 0.75;
/** Turning toward an object takes about a second. */
const GLANCE_STIFFNESS = 16;
const ORIGIN = [0, 0, 0];

/** Hangs on a spring behind whatever matters now. */
export class SpringCamera<Situation extends string = string> extends CameraController {
  interests: readonly CameraSubject[];
  readonly #tunings = new Map<string | undefined, Required<SpringTuning>>();
  readonly #scanRange: number;
  readonly #body: Body;
  readonly #scanner = new Scanner();
  readonly #eye = new Spring();
  /** From the target to the point that is watched. It is not zero after a hand-over. */
  readonly #slack = new Spring();
  /** From that point toward an object of interest. */
  readonly #glance = new Spring();
  readonly #focus = vec3.create();
  readonly #goal = vec3.create();
  readonly #toFocus = vec3.create();
  #target: CameraSubject;
  #situation: Situation | undefined;
  #tuning: Required<SpringTuning>;

  /** @internal */
  constructor(options: SpringCameraOptions<Situation>) {
    super(options);
    this.#target = options.target;
    this.interests = options.interests ?? [];
    this.#scanRange = positive('scanRange', options.scanRange ?? 10);
    this.#body = new Body(options);
    this.#tunings.set(undefined, (this.#tuning = readTuning(options)));
    for (const [name, tuning] of Object.entries<SpringTuning>(options.situations ?? {})) {
      this.#tunings.set(name, readTuning({ ...options, ...tuning }));
    }
  }

  get target(): CameraSubject {
    return this.#target;
  }

  get situation(): Situation | undefined {
    return this.#situation;
  }

  /** The one of `interests` that it is turned toward. */
  get interest(): CameraSubject | undefined {
    return this.#scanner.found;
  }

  /**
   * Glides over to another target, another situation or both.
   * @param situation Left out, the camera's own tuning.
   */
  handOver(target: CameraSubject, situation?: Situation): void {
    const tuning = this.#tunings.get(situation);
    if (!tuning) {
      const known = [...this.#tunings.keys()].slice(1).join(', ') || 'none';
      throw badCamera(`There is no situation "${situation}". There are: ${known}.`);
    }
    const slack = this.#slack.position;
    vec3.subtract(slack, vec3.add(slack, slack, this.#target.position), target.position);
    slack[1] += this.#tuning.height - tuning.height;
    this.#target = target;
    this.#situation = situation;
    this.#tuning = tuning;
    this.#eye.jump(this.#restingPlace(this.#goal));
  }

  protected move(dt: number, isCut: boolean): void {
    const { stiffness, damping, height, fov } = this.#tuning;
    const goal = this.#restingPlace(this.#goal);
    if (isCut) {
      this.#eye.rest(goal);
      this.#slack.rest(ORIGIN);
    }
    this.#eye.follow(goal, stiffness, damping, dt);
    this.#slack.follow(ORIGIN, stiffness, 1, dt);
    this.fov = isCut ? fov : fov + (this.fov - fov) * shareLeft(2 / Math.sqrt(stiffness), dt);
    const focus = vec3.add(this.#focus, this.#target.position, this.#slack.position);
    focus[1] += height;
    this.#body.boom(this.position, focus, this.#eye.position, dt, isCut);
    this.#scan(dt, isCut);
    this.#aim();
  }

  #restingPlace(out: Vec3): Vec3 {
    const { position, yaw = 0 } = this.#target;
    vec3.add(out, position, vec3.rotateY(out, this.#tuning.offset, ORIGIN, yaw));
    out[1] += this.#tuning.height;
    return out;
  }

  #scan(dt: number, isCut: boolean): void {
    const { interests, position, interest: before } = this;
    const focus = this.#focus;
    const range = this.#scanRange;
    const found = this.#scanner.scan(interests, this.#target, focus, position, range, this.#body);
    const halfway = vec3.subtract(this.#goal, found?.position ?? focus, focus);
    vec3.scale(halfway, halfway, 0.5);
    if (isCut) this.#glance.rest(halfway);
    else if (found !== before) this.#glance.jump(halfway);
    this.#glance.follow(halfway, GLANCE_STIFFNESS, 1, dt);
  }

  #aim(): void {
    const toFocus = vec3.subtract(this.#toFocus, this.#focus, this.#eye.position);
    const aim = vec3.add(this.#goal, this.#focus, this.#glance.position);
    vec3.subtract(aim, aim, this.position);
    const wanted = vec3.angle(aim, toFocus);
    const limit = Math.atan(LEEWAY * Math.tan(this.fov / 2));
    // A soft limit, so that the turn slows as the target nears the edge.
    const turn = limit * Math.tanh(wanted / limit);
    vec3.normalize(toFocus, toFocus);
    vec3.normalize(aim, vec3.scaleAndAdd(aim, aim, toFocus, -vec3.dot(aim, toFocus)));
    vec3.scaleAndAdd(aim, toFocus, aim, Math.tan(turn));
    quat.lookRotation(this.rotation, aim);
  }
}

function readTuning(tuning: SpringTuning): Required<SpringTuning> {
  return {
    stiffness: positive('stiffness', tuning.stiffness ?? 30),
    damping: positive('damping', tuning.damping ?? 1),
    offset: tuning.offset ?? [0, 2, 5],
    height: tuning.height ?? 1,
    fov: fieldOfView(tuning.fov ?? 1),
  };
}

/**
 * Hangs on a spring behind a target, and glides to another on `handOver`. Throws
 * `movement/bad-camera` for a bad option.
 */
export function createSpringCamera<Situation extends string = never>(
  options: SpringCameraOptions<Situation>,
): SpringCamera<Situation> {
  return new SpringCamera(options).cut();
}
