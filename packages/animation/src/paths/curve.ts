import * as quat from '@zfx/zfx3d/quat';
import * as vec4 from '@zfx/zfx3d/vec4';
import { keyAt } from '../key-at.js';

/** `smooth` is a spline through the keys. */
export type Interpolation = 'step' | 'linear' | 'smooth';

const SAME = 1e-9;

/** Keys of four numbers, at rising times. */
export class Curve {
  readonly #times: readonly number[];
  readonly #values: readonly Float64Array[];
  readonly #slopes: readonly Float64Array[];
  readonly #interpolation: Interpolation;
  readonly #turns: boolean;

  /** With `turns`, the values are rotations. With `loop`, ends that meet do so without a kink. */
  constructor(
    keys: readonly (readonly [number, ArrayLike<number>])[],
    interpolation: Interpolation,
    turns: boolean,
    loop: boolean,
  ) {
    const times = keys.map(([time]) => time);
    const values = keys.map(([, value]) =>
      Float64Array.from({ length: 4 }, (_, i) => value[i] ?? 0),
    );
    for (let i = 0; turns && i < values.length; i++) {
      quat.normalize(values[i], values[i]);
      if (i > 0 && quat.dot(values[i], values[i - 1]) < 0) vec4.negate(values[i], values[i]);
    }
    const last = values.length - 1;
    // A whole turn ends on the other sign of the rotation that it began with.
    const sign = turns && quat.dot(values[0], values[last]) < 0 ? -1 : 1;
    const closed =
      loop && values[0].every((value, i) => Math.abs(value - sign * values[last][i]) < SAME);

    const span = (key: number): number => times[key + 1] - times[key];
    const secant = (key: number, i: number): number =>
      (values[key + 1][i] - values[key][i]) / span(key);
    // The slope of the parabola through a key and its neighbours.
    this.#slopes = values.map((value, key) =>
      value.map((_, i) => {
        if (last === 0) return 0;
        if (!closed && (key === 0 || key === last)) return secant(Math.min(key, last - 1), i);
        const before = (key + last - 1) % last;
        const after = key % last;
        const arriving = secant(before, i) * (key === 0 ? sign : 1);
        const leaving = secant(after, i) * (key === last ? sign : 1);
        return (arriving * span(after) + leaving * span(before)) / (span(before) + span(after));
      }),
    );
    this.#times = times;
    this.#values = values;
    this.#interpolation = interpolation;
    this.#turns = turns;
  }

  /** Outside its keys, the nearest holds. */
  sample(out: Float64Array, time: number): Float64Array {
    const times = this.#times;
    const key = keyAt(times, 0, times.length, time);
    const from = this.#values[key];
    out.set(from);
    if (key === times.length - 1 || time <= times[key] || this.#interpolation === 'step')
      return out;

    const to = this.#values[key + 1];
    const span = times[key + 1] - times[key];
    const share = (time - times[key]) / span;
    if (this.#interpolation === 'linear') {
      if (this.#turns) quat.slerp(out, from, to, share);
      else vec4.lerp(out, from, to, share);
      return out;
    }
    const rest = 1 - share;
    for (let i = 0; i < 4; i++) {
      const bend = this.#slopes[key][i] * rest - this.#slopes[key + 1][i] * share;
      out[i] += (to[i] - from[i]) * share * share * (3 - 2 * share) + span * share * rest * bend;
    }
    if (this.#turns) quat.normalize(out, out);
    return out;
  }
}
