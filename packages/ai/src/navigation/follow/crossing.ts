import type { CharacterState } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { gapToBox } from '../boxes.js';
import { norm, shareAlong } from '../plane.js';
import type { NavLink, PathOptions } from '../types.js';
import { SWIMMING, type Pilot } from './pilot.js';

export type Progress = 'going' | 'waiting' | 'done' | 'failed';

/** Body widths from a link's end within which it is done. */
const ARRIVAL = 0.5;
/** Body widths from its end within which a landing is walked off. Further away it has missed. */
const NEAR_MISS = 2.5;
/** The slowest run off a ledge, as a share of a full one. */
const MIN_RUN = 0.3;
/** Share of a run below which a character that pushes on is being held up. */
const HELD_UP = 0.1;
/** Seconds of that before it tries a jump. */
const PATIENCE = 0.15;
/** Metres from a stop within which a lift is there. */
const AT_STOP = 0.05;

const offset = /* @__PURE__ */ vec3.create();

/** Takes a character over one link. The builder proves each link with this very code. */
export class Crossing {
  link: NavLink | undefined;
  /** Whether the jump, the fall, the throw or the ride has begun. */
  hasLeft = false;
  readonly #pilot: Pilot;
  readonly #world: PathOptions['world'];
  #hasRidden = false;
  #heldUp = 0;

  constructor(pilot: Pilot, world: PathOptions['world']) {
    this.#pilot = pilot;
    this.#world = world;
  }

  begin(link: NavLink): void {
    this.link = link;
    this.hasLeft = this.#hasRidden = false;
    this.#heldUp = 0;
  }

  update(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const { speed } = this.#pilot.tuning;
    const isHeld = norm(state.velocity[0], state.velocity[2]) < HELD_UP * speed;
    this.#heldUp = isHeld && state.grounded ? this.#heldUp + dt : 0;
    switch (link.kind) {
      case 'drop':
      case 'jump':
        return this.#leap(link, state, dt);
      case 'teleporter':
      case 'pad':
        return this.#enter(link, state, dt);
      case 'lift':
        return this.#ride(link, state, dt);
      case 'button':
        return this.#press(link, state, dt);
      case 'door':
        this.#pilot.use = this.#heldUp > 0 && this.#waitsForUse(link.entity);
        return this.#finish(link, state, dt);
      default:
        return this.#ascend(link, state, dt);
    }
  }

  #leap(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const pilot = this.#pilot;
    const { speed, jumpSpeed } = pilot.tuning;
    const { kind, from, via, to } = link;
    const isJump = kind === 'jump';
    const fell = via[1] - state.position[1] > pilot.tuning.stepHeight;
    this.hasLeft ||= state.jumped || (isJump ? fell : fell || state.liquidDepth >= SWIMMING);
    if (this.hasLeft) return this.#comeDown(link, state, dt);
    if (this.#isAt(to, state)) return 'done';
    if (!state.grounded && !isJump) {
      pilot.land(state, to, dt);
      return 'going';
    }
    const seconds = pilot.flightTime(isJump ? jumpSpeed : 0, to[1] - via[1]);
    const pace = Math.min(
      speed,
      Math.max(MIN_RUN * speed, vec3.horizontalDistance(via, to) / seconds),
    );
    const toGo = shareAlong(from, to, via) - shareAlong(from, to, state.position);
    const room = toGo * vec3.horizontalDistance(from, to);
    const isThere = room <= pace * dt;
    // It hurries to a ledge, and slows only in time to go over it at the right pace.
    pilot.head(state, to, !isJump && room > pilot.tuning.width / 2 ? speed : pace, dt);
    pilot.jump = isJump && (isThere || !state.grounded || this.#heldUp > PATIENCE);
    return 'going';
  }

  #enter(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const pilot = this.#pilot;
    const { speed, width, stepHeight } = pilot.tuning;
    const { position, velocity } = state;
    this.hasLeft ||= state.pushTime > 0;
    if (!this.hasLeft) {
      if (state.grounded || state.liquidDepth >= SWIMMING) pilot.head(state, link.via, speed, dt);
      else pilot.land(state, link.via, dt);
      pilot.rise(state, link.via[1]);
      const isAbove = link.via[1] - position[1] > stepHeight;
      const isUnder = isAbove && vec3.horizontalDistance(position, link.via) < 2 * width;
      pilot.jump = isUnder || this.#heldUp > PATIENCE;
      return 'going';
    }
    // Steering too soon would take it under the ledge that it is thrown onto.
    pilot.coasts = state.pushTime > 0 || (velocity[1] > 0 && position[1] < link.to[1]);
    return pilot.coasts ? 'going' : this.#comeDown(link, state, dt);
  }

  #ride(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const pilot = this.#pilot;
    const { from, via, to, entity } = link;
    const isAboard = state.grounded && state.groundBody === entity;
    const isLevel = Math.abs(state.position[1] - to[1]) < pilot.tuning.stepHeight;
    this.#hasRidden ||= isAboard && (isLevel || (this.hasLeft && this.#isAtStop(entity, 1)));
    if (this.#hasRidden) return this.#finish(link, state, dt);
    this.hasLeft ||= isAboard;
    const isWithinStep = this.#isAtStop(entity, 0, pilot.tuning.stepHeight / 2);
    if (this.hasLeft && state.grounded && !isAboard) this.hasLeft = false;
    const mayBoard = this.hasLeft || isWithinStep;
    pilot.arrive(state, mayBoard ? via : from, 0, dt);
    pilot.jump = mayBoard && !this.hasLeft && this.#heldUp > PATIENCE;
    return mayBoard ? 'going' : 'waiting';
  }

  #press({ via, entity }: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const pilot = this.#pilot;
    const field = this.#world?.entities.at(entity)?.route?.field;
    const isIn = field ? gapToBox(field, state.position, pilot.tuning) <= 0 : true;
    // A trigger is tripped by entering it, and a button by coming up against it.
    const isThere =
      this.#heldUp > 0 || vec3.horizontalDistance(state.position, via) < pilot.tuning.width / 2;
    if (isIn && isThere) return 'done';
    pilot.head(state, via, pilot.tuning.speed, dt);
    pilot.rise(state, via[1]);
    pilot.jump = this.#heldUp > PATIENCE;
    return 'going';
  }

  /** Up through water or a ladder, and over the edge at the top. */
  #ascend(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const pilot = this.#pilot;
    const { speed, height, stepHeight } = pilot.tuning;
    const below = link.to[1] - state.position[1];
    if (state.grounded && below < stepHeight) return this.#finish(link, state, dt);
    if (state.liquidDepth >= SWIMMING && below < 0 && this.#isAt(link.to, state)) return 'done';
    const isDeep = link.kind === 'swim' && state.liquidDepth > SWIMMING && below > height;
    if (isDeep) pilot.arrive(state, link.via, 0, dt);
    else if (below < 0 && !state.climbing) pilot.arrive(state, link.to, 0, dt);
    else pilot.head(state, link.to, speed, dt);
    pilot.rise(state, link.to[1] + stepHeight);
    if (link.kind === 'ladder' && (state.climbing || below > 0)) pilot.climb = 1;
    return 'going';
  }

  #comeDown(link: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    const { width, stepHeight } = this.#pilot.tuning;
    const { position } = state;
    if (!state.grounded && state.liquidDepth < SWIMMING) {
      this.#pilot.land(state, link.to, dt);
      return 'going';
    }
    const distance = vec3.horizontalDistance(position, link.to);
    const isBelow = link.to[1] - position[1] > 2 * stepHeight + distance;
    if (isBelow || (state.grounded && distance > NEAR_MISS * width)) return 'failed';
    return this.#finish(link, state, dt);
  }

  #finish({ to }: NavLink, state: Readonly<CharacterState>, dt: number): Progress {
    if (this.#isAt(to, state)) return 'done';
    this.#pilot.arrive(state, to, MIN_RUN * this.#pilot.tuning.speed, dt);
    return 'going';
  }

  #isAt(to: ReadonlyVec3, { position, grounded, liquidDepth }: Readonly<CharacterState>): boolean {
    const { width, stepHeight } = this.#pilot.tuning;
    const above = position[1] - to[1];
    if (vec3.horizontalDistance(position, to) > ARRIVAL * width || above < -stepHeight)
      return false;
    return liquidDepth >= SWIMMING || (grounded && above < stepHeight);
  }

  #isAtStop(entity: number, stop: number, within: number = AT_STOP): boolean {
    const place = this.#world?.entities.at(entity)?.route?.stops?.at(stop);
    if (!place) return stop === 0;
    return vec3.distance(this.#world!.offsetOf(offset, entity), place) < within;
  }

  #waitsForUse(entity: number): boolean {
    return this.#world?.entities.at(entity)?.route?.start === 'use' && this.#isAtStop(entity, 0);
  }
}
