import type { ReadonlyVec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';
import type { Body } from './body.js';
import type { CameraSubject } from './controller.js';

/** What is being watched counts as this much nearer, so that the gaze does not flit between two. */
const LOYALTY = 0.75;

/** Picks the object that is worth a look. */
export class Scanner {
  found: CameraSubject | undefined;
  readonly #ahead = vec3.create();
  readonly #toward = vec3.create();

  /** The nearest to `focus` that is in range, in front of `eye`, and not behind a wall. */
  scan(
    subjects: readonly CameraSubject[],
    skipped: CameraSubject,
    focus: ReadonlyVec3,
    eye: ReadonlyVec3,
    range: number,
    body: Body,
  ): CameraSubject | undefined {
    const before = this.found;
    const ahead = vec3.subtract(this.#ahead, focus, eye);
    this.found = undefined;
    for (let i = 0; i < subjects.length; i++) {
      const subject = subjects[i];
      const distance = vec3.distance(subject.position, focus) * (subject === before ? LOYALTY : 1);
      if (subject === skipped || !(distance < range)) continue;
      if (vec3.dot(vec3.subtract(this.#toward, subject.position, eye), ahead) <= 0) continue;
      if (!body.sees(eye, subject.position)) continue;
      range = distance;
      this.found = subject;
    }
    return this.found;
  }
}
