import { BOX_SKIN, createTrace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { createCharacterState, type CharacterWorld } from './character.js';
import { leaveGround } from './state.js';
import { ARENA_TUNING, type CharacterTuning } from './tuning.js';

export const UP: ReadonlyVec3 = [0, 1, 0];
const SPECK: ReadonlyVec3 = [BOX_SKIN, BOX_SKIN, BOX_SKIN];
export const NO_WORLD: CharacterWorld = { traceBox: () => false };

/**
 * The workbench of one step. Its parts pass numbers through here, because an engine may allocate
 * a fraction that is passed as an argument.
 */
export class Mover {
  world: CharacterWorld = NO_WORLD;
  tuning: CharacterTuning = ARENA_TUNING;
  /** Seconds in one slice of the step. */
  dt = 0.5;
  readonly state = createCharacterState();
  /** The command's right, up and forward, each from -1 to 1. */
  readonly axes: Vec3 = vec3.create();
  /** The level direction of the view. */
  readonly heading: Vec3 = vec3.create();
  /** The wanted velocity as a share of full speed. Level, until `aimWish` tilts it. */
  readonly wish: Vec3 = vec3.create();
  wantsJump = false;
  wantsCrouch = false;
  /** What `probe` tries. */
  readonly move: Vec3 = vec3.create();
  readonly trace = createTrace();
  /** Whether a probe has begun in a solid. */
  metSolid = false;
  /** Of the box, as `fit` left it. */
  readonly halfExtents: Vec3 = vec3.create();
  readonly #from = vec3.create();
  readonly #to = vec3.create();

  /** Sizes the box to the character's stance. */
  fit(): void {
    const { halfExtents, tuning } = this;
    halfExtents[0] = halfExtents[2] = tuning.width / 2;
    halfExtents[1] = (this.state.crouched ? tuning.crouchHeight : tuning.height) / 2;
  }

  /** Traces the box from the character's position along `move`. Returns whether it hit. */
  probe(): boolean {
    const half = this.halfExtents;
    const from = vec3.copy(this.#from, this.state.position);
    from[1] += half[1];
    const isHit = this.world.traceBox(this.trace, from, vec3.add(this.#to, from, this.move), half);
    this.metSolid ||= this.trace.startSolid;
    return isHit;
  }

  /**
   * Traces a speck of the box along `move`. What it hits the box would hit too, and it has far fewer
   * surfaces to look at.
   */
  probeSpeck(centre: ReadonlyVec3): boolean {
    const to = vec3.add(this.#to, centre, this.move);
    return this.world.traceBox(this.trace, centre, to, SPECK) && !this.trace.startSolid;
  }

  /** Goes along `move` as far as there is room. Returns whether it hit. */
  advance(): boolean {
    const isHit = this.probe();
    const { position } = this.state;
    for (let i = 0; i < 3; i++) position[i] += this.move[i] * this.trace.fraction;
    return isHit;
  }

  /** Whether the box cuts into nothing. Unlike a probe, asking does not count as being in a solid. */
  hasRoom(): boolean {
    const { metSolid } = this;
    vec3.zero(this.move);
    this.probe();
    this.metSolid = metSolid;
    return !this.trace.startSolid;
  }

  leaveGround(): void {
    leaveGround(this.state);
  }

  land(normal: ReadonlyVec3, body: number): void {
    this.state.grounded = true;
    this.state.groundBody = body;
    this.state.velocity[1] = 0;
    vec3.copy(this.state.groundNormal, normal);
  }
}
