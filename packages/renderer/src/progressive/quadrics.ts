/** The ten distinct numbers of a symmetric 4 by 4 matrix, then the sum of the weights. */
const SIZE = 11;

/** For each point, the planes that it should stay near (Garland and Heckbert's error metric). */
export class Quadrics {
  readonly #positions: Float32Array;
  readonly #sums: Float64Array;

  constructor(positions: Float32Array, count: number) {
    this.#positions = positions;
    this.#sums = new Float64Array(count * SIZE);
  }

  /** Adds the plane through a point that has this unit normal. */
  addPlane(point: number, normal: ArrayLike<number>, weight: number): void {
    const positions = this.#positions;
    const plane = [normal[0], normal[1], normal[2], 0];
    for (let axis = 0; axis < 3; axis++) plane[3] -= normal[axis] * positions[point * 3 + axis];
    let at = point * SIZE;
    for (let i = 0; i < 4; i++)
      for (let j = i; j < 4; j++) this.#sums[at++] += plane[i] * plane[j] * weight;
    this.#sums[at] += weight;
  }

  merge(from: number, to: number): void {
    for (let i = 0; i < SIZE; i++) this.#sums[to * SIZE + i] += this.#sums[from * SIZE + i];
  }

  /** The mean squared distance of `to` from the planes of `from`. */
  error(from: number, to: number): number {
    const q = this.#sums;
    const at = from * SIZE;
    const x = this.#positions[to * 3];
    const y = this.#positions[to * 3 + 1];
    const z = this.#positions[to * 3 + 2];
    const sum =
      x * (q[at] * x + 2 * (q[at + 1] * y + q[at + 2] * z + q[at + 3])) +
      y * (q[at + 4] * y + 2 * (q[at + 5] * z + q[at + 6])) +
      z * (q[at + 7] * z + 2 * q[at + 8]) +
      q[at + 9];
    return sum > 0 ? sum / q[at + 10] : 0;
  }
}
