import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import * as vec4 from '@zfx/zfx3d/vec4';
import { badCamera, notNegative } from './checks.js';
import { CameraController } from './controller.js';

interface Shot {
  readonly camera: CameraController;
  readonly seconds: number;
  readonly ease: (share: number) => number;
  /** From the camera before it to this one, the way round that the blend took first. */
  readonly turn: number[];
  elapsed: number;
}

/** Starts and ends with neither speed nor acceleration. */
const gentle = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);

/** Shows one camera at a time, and blends from each to the next. It updates them for you. */
export class CameraDirector extends CameraController {
  /** Each fades in over the mix of those before it. */
  readonly #shots: Shot[] = [];
  readonly #axis = vec3.create();
  readonly #turn = quat.create();

  /** @internal */
  constructor(first: CameraController) {
    super();
    this.switchTo(first);
  }

  /** The camera that it shows, or is blending to. */
  get current(): CameraController {
    return this.#shots[this.#shots.length - 1].camera;
  }

  get blending(): boolean {
    return this.#shots.length > 1;
  }

  /**
   * Both cameras keep moving during a blend, and a blend that is interrupted does not jump.
   * @param seconds Default 0: a cut.
   * @param ease From the share of the time to the share of the way.
   */
  switchTo(camera: CameraController, seconds = 0, ease: (share: number) => number = gentle): void {
    const shots = this.#shots;
    notNegative('seconds', seconds);
    if (camera === this) throw badCamera('A director cannot show itself.');
    if (seconds > 0 && camera === this.current) return;
    // It stood still while it was not shown.
    if (!shots.some((shot) => shot.camera === camera)) camera.cut();
    if (seconds === 0) shots.length = 0;
    shots.push({ camera, seconds, ease, turn: [0, 0, 0, 1], elapsed: 0 });
    if (seconds === 0) super.cut();
  }

  /** Ends any blend, and cuts the current camera. */
  override cut(): this {
    this.switchTo(this.current.cut());
    return this;
  }

  protected move(dt: number): void {
    const shots = this.#shots;
    for (let i = shots.length - 1; i > 0; i--) {
      if ((shots[i].elapsed += dt) < shots[i].seconds) continue;
      shots.splice(0, i);
      break;
    }
    for (let i = 0; i < shots.length; i++) {
      let first = 0;
      while (shots[first].camera !== shots[i].camera) first++;
      if (first === i) shots[i].camera.update(dt);
    }
    this.#mix();
  }

  #mix(): void {
    const { position, rotation } = this;
    const shots = this.#shots;
    vec3.copy(position, shots[0].camera.position);
    quat.copy(rotation, shots[0].camera.rotation);
    this.fov = shots[0].camera.fov;
    for (let i = 1; i < shots.length; i++) {
      const shot = shots[i];
      const share = shot.ease(shot.elapsed / shot.seconds);
      vec3.lerp(position, position, shot.camera.position, share);
      this.fov += (shot.camera.fov - this.fov) * share;
      this.#turnToward(shot, share);
    }
  }

  /** The shorter arc would flip to the other side when two cameras pass through facing apart. */
  #turnToward(shot: Shot, share: number): void {
    const { rotation } = this;
    const turn = quat.conjugate(this.#turn, rotation);
    quat.multiply(turn, shot.camera.rotation, turn);
    if (quat.dot(turn, shot.turn) < 0) vec4.scale(turn, turn, -1);
    quat.copy(shot.turn, turn);
    const angle = quat.getAxisAngle(this.#axis, turn);
    quat.multiply(rotation, quat.setAxisAngle(turn, this.#axis, angle * share), rotation);
  }
}

/**
 * Shows one camera at a time, and blends to the next on `switchTo`. It updates those that it shows,
 * so do not update them too.
 */
export function createCameraDirector(first: CameraController): CameraDirector {
  return new CameraDirector(first);
}
