import { createOrbitCamera, type OrbitCamera } from '@zfx/movement/cameras';
import type { Aabb } from '@zfx/zfx3d';

/** Vertical, in radians: a portrait lens, which distorts little. */
export const FIELD_OF_VIEW = 0.6;
/** From the front, a little to the right and above. */
const FIRST_VIEW = { yaw: 0.55, pitch: -0.28 };

/** An orbit camera that knows its first view, and whether the user has left that. */
export class Orbit {
  readonly camera: OrbitCamera = createOrbitCamera({ fov: FIELD_OF_VIEW, ...FIRST_VIEW });
  /** The goal as of the last reset. */
  #home = this.#describeGoal();

  get isMoved(): boolean {
    return this.#describeGoal() !== this.#home;
  }

  /** Frames a box from the first side. */
  reset(box: Aabb, aspect: number): void {
    const { goal, shown } = this.camera;
    const laps = Math.round((shown.yaw - FIRST_VIEW.yaw) / (2 * Math.PI));
    goal.yaw = FIRST_VIEW.yaw + laps * 2 * Math.PI;
    goal.pitch = FIRST_VIEW.pitch;
    this.camera.frame(box, aspect);
    this.#home = this.#describeGoal();
  }

  /**
   * @param seconds `Infinity` goes all the way.
   * @returns Whether it moved.
   */
  advance(seconds: number): boolean {
    if (this.camera.arrived) return false;
    if (seconds === Infinity) this.camera.cut();
    else this.camera.update(seconds);
    return true;
  }

  #describeGoal(): string {
    return JSON.stringify(this.camera.goal);
  }
}
