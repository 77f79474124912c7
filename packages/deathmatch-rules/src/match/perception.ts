import { canSee, cellAt, type Level } from '@zfx/level';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import { eyeOf } from '../play/aim.js';
import { RULES } from '../rules.js';
import type { Contestant } from './contestant.js';

const EYE = 0;
const FEET = 1;
const AHEAD = 2;
/** Seconds. A client is ahead of what it is sent, and must have a rival before it rounds the corner. */
const LOOK_AHEAD = 0.2;
/** Metres above the soles, which may lie on the very plane of the floor. */
const ANKLE = 0.25;

/** Who may know of what: the level's visibility, and earshot. */
export class Perception {
  /** Undefined if all may be seen from everywhere. */
  readonly #level: Level | undefined;
  readonly #point = vec3.create();

  constructor({ level }: Arena) {
    this.#level = 'cells' in level && level.cells.visibility ? level : undefined;
  }

  cellAt(point: ReadonlyVec3): number {
    return this.#level ? cellAt(this.#level, point) : -1;
  }

  /** A player who grazes a wall keeps the cells that it had, as from no cell all would be seen. */
  locate({ state, cells }: Contestant): void {
    const point = this.#point;
    const eye = this.cellAt(eyeOf(point, state));
    if (eye >= 0 || state.mode === 'noclip') cells[EYE] = eye;
    const ahead = this.cellAt(vec3.scaleAndAdd(point, point, state.velocity, LOOK_AHEAD));
    cells[AHEAD] = ahead >= 0 ? ahead : cells[EYE];
    vec3.copy(point, state.position)[1] += ANKLE;
    const feet = this.cellAt(point);
    cells[FEET] = feet >= 0 ? feet : cells[EYE];
  }

  maySee({ viewpoint: { cells } }: Contestant, cell: number): boolean {
    const level = this.#level;
    return !level || canSee(level, cells[EYE], cell) || canSee(level, cells[AHEAD], cell);
  }

  maySeePlayer(viewer: Contestant, { cells }: Contestant): boolean {
    return this.maySee(viewer, cells[EYE]) || this.maySee(viewer, cells[FEET]);
  }

  hears({ viewpoint }: Contestant, position: ReadonlyVec3, earshot: number): boolean {
    // Written out: it runs for each pair of players, and a call would box its result.
    const ear = viewpoint.state.position;
    const x = ear[0] - position[0];
    const y = ear[1] - position[1];
    const z = ear[2] - position[2];
    return x * x + y * y + z * z < earshot * earshot;
  }

  /** How much a client needs a player; 0 if it must not know. */
  relevance(viewer: Contestant, other: Contestant): number {
    const { status, position } = other.state;
    if (status === 'spectating') return 0;
    if (this.maySeePlayer(viewer, other) || this.hears(viewer, position, RULES.earshot.quiet)) {
      return 2;
    }
    // The frozen call to their team from anywhere.
    return status === 'frozen' && viewer.viewpoint.isMateOf(other) ? 1 : 0;
  }
}
