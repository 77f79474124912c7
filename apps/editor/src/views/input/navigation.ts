import { add, along, normalize, scale, UP } from '../../geometry/vectors.js';
import type { Point, ToolPointer } from '../types.js';
import type { EditorView } from '../view.js';

/** Radians to the pixel. */
const LOOK_SPEED = 0.0045;
const ORBIT_SPEED = 0.007;
/** For one notch of the wheel. */
const ZOOM_FACTOR = 1.2;
const DOLLY_SHARE = 0.16;
/** Map units. So much is covered even at a wall, so that the wheel can pass through it. */
const LEAST_DOLLY = 16;
/** Map units ahead that stand in for a surface, where there is none. */
const EMPTY_DISTANCE = 512;
/** Map units a second. */
const FLY_SPEEDS = { first: 512, least: 32, most: 16384 } as const;
const HURRY_FACTOR = 3;
/** Seconds. After a longer frame the camera lags, rather than leaps. */
const LONGEST_STEP = 0.25;

/** By position, so that they lie alike on every keyboard. */
const FLY_KEYS: Readonly<Record<string, (view: EditorView) => Point>> = {
  KeyW: (view) => view.forward,
  KeyS: (view) => scale(view.forward, -1),
  KeyD: (view) => view.right,
  KeyA: (view) => scale(view.right, -1),
  KeyE: () => UP,
  KeyQ: () => scale(UP, -1),
};

/** Follows a drag of the right or the middle button, by pixels. */
export type CameraDrag = (dx: number, dy: number) => void;

/** What the camera turns about, slides with and closes in on. */
function pivotAt(view: EditorView, x: number, y: number): Point {
  const { origin, direction } = view.ray(x, y);
  const hit = view.pick(x, y, { anything: true });
  if (hit) return hit.point;
  const toGround = -origin[2] / direction[2];
  const isNear = toGround > 0 && toGround < Math.max(4 * EMPTY_DISTANCE, 4 * Math.abs(origin[2]));
  return along(origin, direction, isNear ? toGround : EMPTY_DISTANCE);
}

export function startCameraDrag(view: EditorView, at: ToolPointer, isMiddle: boolean): CameraDrag {
  if (view.axis !== undefined) return (dx, dy) => view.pan(view.eye, dx, dy);
  if (!at.alt && !at.shift && !isMiddle)
    return (dx, dy) => view.turn(-dx * LOOK_SPEED, -dy * LOOK_SPEED);
  const pivot = pivotAt(view, at.x, at.y);
  return at.alt
    ? (dx, dy) => view.orbit(pivot, -dx * ORBIT_SPEED, -dy * ORBIT_SPEED)
    : (dx, dy) => view.pan(pivot, dx, dy);
}

/** Closes in on what is under the pointer, which stays there. */
export function turnWheel(view: EditorView, { x, y, ray }: ToolPointer, steps: number): void {
  if (view.axis !== undefined) return view.zoomAt(x, y, ZOOM_FACTOR ** steps);
  const distance = view.depthOf(pivotAt(view, x, y));
  const stride = Math.max(LEAST_DOLLY, distance * DOLLY_SHARE);
  view.move(ray.direction, stride * steps);
}

/** The keys that move the perspective camera while the right button is held. */
export class Flight {
  readonly #held = new Set<string>();
  #speed: number = FLY_SPEEDS.first;
  #lastTime = 0;

  get isMoving(): boolean {
    return this.#held.size > 0;
  }

  /** @returns Whether it is one of the keys. */
  key(code: string, isDown: boolean): boolean {
    if (!Object.hasOwn(FLY_KEYS, code)) return false;
    if (!this.isMoving) this.#lastTime = performance.now();
    if (isDown) this.#held.add(code);
    else this.#held.delete(code);
    return true;
  }

  changeSpeed(steps: number): void {
    const { least, most } = FLY_SPEEDS;
    this.#speed = Math.min(most, Math.max(least, this.#speed * ZOOM_FACTOR ** steps));
  }

  /** Moves by the time since the last step. */
  step(view: EditorView, hurries: boolean): void {
    const now = performance.now();
    const seconds = Math.min(LONGEST_STEP, (now - this.#lastTime) / 1000);
    this.#lastTime = now;
    const heading = [...this.#held].map((code) => FLY_KEYS[code](view)).reduce(add, [0, 0, 0]);
    view.move(normalize(heading), seconds * this.#speed * (hurries ? HURRY_FACTOR : 1));
  }

  stop(): void {
    this.#held.clear();
  }
}
