import { ZfxError } from '@zfx/core';
import { createTrace, type BoxTracer, type RayOptions, type Trace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { CharacterBoxes } from './character-boxes.js';
import type { CharacterState, CharacterWorld } from './character.js';
import { shoveCharacter } from './shove.js';
import { checkVector } from './state.js';
import type { CharacterTuning } from './tuning.js';

/**
 * A world with characters and platforms in it. Each is a body, known by an integer above 0 that you
 * choose, and that the world underneath does not use. It remembers only where they were last placed,
 * so to rewind, place them again.
 */
export interface BodyWorld extends CharacterWorld {
  /** The body that boxes pass through. Set it to a character's own before stepping that one. */
  self: number;
  readonly hitBody: number;
  /** Adds or moves a character's box, which others are stopped by and can stand on. */
  placeCharacter(body: number, state: Readonly<CharacterState>, tuning: CharacterTuning): void;
  /**
   * Adds or moves a platform.
   * @param shape Such as a BVH of its triangles.
   * @param offset From where the shape was built.
   * @param velocity Metres per second: how far it has come in this tick, over the tick's length.
   */
  placePlatform(body: number, shape: BoxTracer, offset: ReadonlyVec3, velocity: ReadonlyVec3): void;
  remove(body: number): void;
  /**
   * Lets the platforms carry and push a character. Call it each tick after placing them, and before
   * the character's step.
   * @returns False if one squeezes it against something.
   */
  carry(state: CharacterState, tuning: CharacterTuning, dt: number): boolean;
}

interface Platform {
  readonly body: number;
  shape: BoxTracer;
  readonly offset: Vec3;
  readonly velocity: Vec3;
}

/** Adds bodies to a world, whose liquids, ladders and own bodies still count. Rays meet only it. */
export function createBodyWorld(world: CharacterWorld): BodyWorld {
  return new Bodies(world);
}

class Bodies implements BodyWorld {
  self = 0;
  hitBody = 0;
  readonly #world: CharacterWorld;
  readonly #characters = new CharacterBoxes();
  readonly #platforms: Platform[] = [];
  /** The platform that is doing the shoving. */
  #shoving: Platform | undefined;
  readonly #other = createTrace();
  // Copies, as a caller may pass `out.position` for one of them.
  readonly #from = vec3.create();
  readonly #to = vec3.create();
  readonly #half = vec3.create();
  readonly #localFrom = vec3.create();
  readonly #localTo = vec3.create();
  readonly #shove = vec3.create();

  constructor(world: CharacterWorld) {
    this.#world = world;
  }

  placeCharacter(body: number, state: Readonly<CharacterState>, tuning: CharacterTuning): void {
    checkBody(body);
    checkVector('position', state.position);
    this.#characters.place(body, state, tuning);
  }

  placePlatform(
    body: number,
    shape: BoxTracer,
    offset: ReadonlyVec3,
    velocity: ReadonlyVec3,
  ): void {
    checkBody(body);
    checkVector('offset', offset);
    checkVector('velocity', velocity);
    let platform = this.#platform(body);
    if (!platform) {
      platform = { body, shape, offset: vec3.create(), velocity: vec3.create() };
      this.#platforms.push(platform);
    }
    platform.shape = shape;
    vec3.copy(platform.offset, offset);
    vec3.copy(platform.velocity, velocity);
  }

  remove(body: number): void {
    this.#characters.remove(body);
    const platform = this.#platform(body);
    if (platform) this.#platforms.splice(this.#platforms.indexOf(platform), 1);
  }

  carry(state: CharacterState, tuning: CharacterTuning, dt: number): boolean {
    if (state.mode === 'noclip') return true;
    const shove = this.#shove;
    let hasRoom = true;
    for (let i = 0; i < this.#platforms.length; i++) {
      const platform = this.#platforms[i];
      for (let k = 0; k < 3; k++) shove[k] = platform.velocity[k] * dt;
      if (shove[0] === 0 && shove[1] === 0 && shove[2] === 0) continue;
      if (state.groundBody !== platform.body) {
        if (!this.#runsInto(platform, state, tuning)) continue;
        for (let k = 0; k < 3; k++) shove[k] *= 1 - this.#other.fraction;
      }
      this.#shoving = platform;
      const wentAllTheWay = shoveCharacter(state, state, shove, this, tuning);
      this.#shoving = undefined;
      if (wentAllTheWay) continue;
      // A rider that a wall holds back is not squeezed: the platform slides on under it.
      vec3.zero(shove);
      this.#runsInto(platform, state, tuning);
      if (this.#other.startSolid) hasRoom = false;
    }
    return hasRoom;
  }

  traceBox(out: Trace, start: ReadonlyVec3, end: ReadonlyVec3, half: ReadonlyVec3): boolean {
    const from = vec3.copy(this.#from, start);
    const to = vec3.copy(this.#to, end);
    const other = this.#other;
    let isHit = this.#world.traceBox(out, from, to, half);
    this.hitBody = isHit ? (this.#world.hitBody ?? 0) : 0;
    for (let i = 0; i < this.#platforms.length; i++) {
      const platform = this.#platforms[i];
      if (platform === this.#shoving || platform.body === this.self) continue;
      const isMet = this.#tracePlatform(platform, half);
      out.startSolid ||= other.startSolid;
      if (!isMet || (isHit && other.fraction >= out.fraction)) continue;
      isHit = true;
      this.hitBody = platform.body;
      out.fraction = other.fraction;
      out.distance = other.distance;
      out.triangle = other.triangle;
      vec3.add(out.position, other.position, platform.offset);
      vec3.copy(out.normal, other.normal);
    }
    const character = this.#characters.clip(out, from, to, half, this.self);
    if (character !== 0) this.hitBody = character;
    return isHit || character !== 0;
  }

  traceSegment(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, options?: RayOptions): boolean {
    const world = this.#world;
    if (world.traceSegment) return world.traceSegment(out, from, to, options);
    return world.traceBox(out, from, to, vec3.zero(this.#half));
  }

  contentsAt(point: ReadonlyVec3, halfExtents?: ReadonlyVec3): number {
    return this.#world.contentsAt?.(point, halfExtents) ?? 0;
  }

  bodyVelocity(out: Vec3, body: number): void {
    const platform = this.#platform(body);
    if (platform) vec3.copy(out, platform.velocity);
    else if (this.#world.bodyVelocity) this.#world.bodyVelocity(out, body);
    else vec3.zero(out);
  }

  #platform(body: number): Platform | undefined {
    const platforms = this.#platforms;
    for (let i = 0; i < platforms.length; i++) if (platforms[i].body === body) return platforms[i];
    return undefined;
  }

  /** Seen from the platform, it is the character that moves, the other way. */
  #runsInto(platform: Platform, state: Readonly<CharacterState>, tuning: CharacterTuning): boolean {
    const half = this.#half;
    half[0] = half[2] = tuning.width / 2;
    half[1] = (state.crouched ? tuning.crouchHeight : tuning.height) / 2;
    vec3.copy(this.#to, state.position)[1] += half[1];
    vec3.add(this.#from, this.#to, this.#shove);
    return this.#tracePlatform(platform, half);
  }

  #tracePlatform({ shape, offset }: Platform, half: ReadonlyVec3): boolean {
    const from = vec3.subtract(this.#localFrom, this.#from, offset);
    return shape.traceBox(this.#other, from, vec3.subtract(this.#localTo, this.#to, offset), half);
  }
}

function checkBody(body: number): void {
  if (Number.isInteger(body) && body > 0) return;
  throw new ZfxError('movement/bad-body', `"body" is ${body}. Give an integer above 0.`);
}
