import { cellAt, createLevelTracer, sampleLightCube } from '@zfx/level';
import type { Level, LevelTracer } from '@zfx/level';
import type { Heap } from '@zfx/zfx3d';

/** The baked light on things in a level, as the world sees it. */
export class ThingLight {
  readonly #level: Level;
  /** The world's, to keep light from coming through them. */
  readonly #walls: LevelTracer | undefined;
  readonly #levelCube = new Float32Array(18);
  readonly #cube = new Float32Array(18);

  constructor(level: Level, heap: Heap) {
    this.#level = level;
    this.#walls = level.light?.probes && createLevelTracer(level, { models: [0], heap });
  }

  /** @returns A cube for `setAmbientCube`, which the next call overwrites. */
  at(place: Float64Array, fromWorld: Float64Array): Float32Array {
    const level = this.#level;
    sampleLightCube(this.#levelCube, level.light, place, this.#walls);
    this.#turnToWorld(fromWorld);
    const cell = cellAt(level, place);
    const ambient = cell < 0 ? undefined : level.sectors[level.cells.sectors[cell]]?.ambient;
    for (let i = 0; ambient && i < 18; i++) this.#cube[i] += ambient[i % 3];
    return this.#cube;
  }

  dispose(): void {
    this.#walls?.dispose();
  }

  #turnToWorld(fromWorld: Float64Array): void {
    const cube = this.#cube.fill(0);
    for (let side = 0; side < 6; side++) {
      const column = (side >> 1) * 4;
      const size = fromWorld[column] ** 2 + fromWorld[column + 1] ** 2 + fromWorld[column + 2] ** 2;
      for (let axis = 0; axis < 3; axis++) {
        const along = side & 1 ? -fromWorld[column + axis] : fromWorld[column + axis];
        const from = axis * 6 + (along < 0 ? 3 : 0);
        for (let i = 0; i < 3; i++)
          cube[side * 3 + i] += (this.#levelCube[from + i] * along * along) / size;
      }
    }
  }
}
