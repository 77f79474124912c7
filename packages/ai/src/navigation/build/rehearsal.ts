import { createCharacterCommand, createCharacterState, stepCharacter } from '@zfx/movement';
import type { CharacterCommand, CharacterState } from '@zfx/movement';
import type { Actor, WorldState } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { Crossing, type Progress } from '../follow/crossing.js';
import { PathFollower } from '../follow/follower.js';
import { Pilot, SWIMMING } from '../follow/pilot.js';
import { aimOf, REACH } from '../follow/walking.js';
import type { Navigation, NavLink, Waypoint } from '../types.js';
import { HARMFUL, type Stage } from './stage.js';

/** Seconds that a link may take. One that has a mover to wait for gets the most. */
const MAX_LEAP_TIME = 4;
const MAX_FLIGHT_TIME = 7;
const MAX_TIME = 30;
/** Seconds of standing still after which a try is given up: with nothing to wait for, and with. */
const MAX_STALL = 0.4;
const MAX_WAIT = 4;
/** Metres a second below which a body stands still. */
const STILL = 0.25;
/** Starts that a link must work from: aside and ahead, in reaches, and the share of a run. */
const STARTS = [
  [0.75, 0, 0],
  [-0.75, -0.5, 0],
  [0, -0.5, 1],
];

/** Tries things out with the real movement step, in the real world, which it then puts back. */
export class Rehearsal {
  readonly #stage: Stage;
  readonly #pilot: Pilot;
  readonly #crossing: Crossing;
  readonly #rest: WorldState | undefined;
  readonly #command: CharacterCommand = createCharacterCommand();
  readonly #dt: number;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#pilot = new Pilot(stage.tuning);
    this.#crossing = new Crossing(this.#pilot, stage.world);
    this.#rest = stage.world?.save();
    this.#dt = 1 / (stage.world?.tickRate ?? 60);
  }

  /** The seconds that a link takes at worst, or Infinity if it fails from any start. */
  prove(link: NavLink): number {
    const { width, speed } = this.#stage.tuning;
    const aim = aimOf(link);
    const distance = vec3.horizontalDistance(link.from, aim) || 1;
    const x = (aim[0] - link.from[0]) / distance;
    const z = (aim[2] - link.from[2]) / distance;
    const limit = link.kind === 'jump' || link.kind === 'drop' ? MAX_LEAP_TIME : MAX_TIME;
    let worst = 0;
    for (const [aside, ahead, run] of STARTS) {
      const shift = [x * ahead - z * aside, 0, z * ahead + x * aside];
      const state =
        this.#stand(vec3.scaleAndAdd(vec3.create(), link.from, shift, REACH * width)) ??
        this.#stand(link.from);
      if (!state) return Infinity;
      vec3.set(state.velocity, x * run * speed, 0, z * run * speed);
      this.#crossing.begin(link);
      if (link.locked) this.#stage.world?.activate(link.entity);
      const seconds = this.#run(state, limit, link.entity >= 0, () =>
        this.#steer(state, () => this.#crossing.update(link, state, this.#dt)),
      );
      if (seconds === Infinity) return seconds;
      worst = Math.max(worst, seconds);
    }
    return worst;
  }

  /** The seconds that a follower takes along some waypoints, or Infinity if it has to leave them. */
  proveRoute(navigation: Navigation, waypoints: readonly Waypoint[]): number {
    const { world, tuning } = this.#stage;
    const state = this.#stand(waypoints[0].position);
    if (!state) return Infinity;
    const path = { waypoints, complete: true, length: 0, seconds: 0 };
    const follower = new PathFollower({ navigation, world, tuning });
    follower.follow(path, waypoints[waypoints.length - 1].position);
    return this.#run(state, MAX_TIME, true, () => {
      const status = follower.update(this.#command, state, this.#dt);
      this.#pilot.use = follower.use;
      return follower.path !== path ? 'failed' : status === 'arrived' ? 'done' : 'going';
    });
  }

  /** Where one comes to rest who enters a teleporter or a pad, and pushes one way in the air. */
  explore(link: NavLink, push?: ReadonlyVec3): Vec3 | undefined {
    const state = this.#stand(link.from);
    if (!state) return undefined;
    const pilot = this.#pilot;
    this.#crossing.begin(link);
    const seconds = this.#run(state, MAX_FLIGHT_TIME, false, () =>
      this.#steer(state, () => {
        this.#crossing.hasLeft ||= state.pushTime > 0;
        if (!this.#crossing.hasLeft) return this.#crossing.update(link, state, this.#dt);
        if (state.pushTime === 0 && (state.grounded || state.liquidDepth >= SWIMMING))
          return 'done';
        pilot.coasts = !push || state.pushTime > 0 || state.velocity[1] > pilot.tuning.jumpSpeed;
        if (push) vec3.scaleAndAdd(pilot.wanted, state.velocity, push, pilot.tuning.speed);
        return 'going';
      }),
    );
    return seconds < Infinity ? state.position : undefined;
  }

  #stand(point: ReadonlyVec3): CharacterState | undefined {
    const stage = this.#stage;
    const { stepHeight } = stage.tuning;
    for (const lift of [stepHeight, stepHeight / 4]) {
      if (!stage.drop([point[0], point[1] + lift, point[2]], lift + stepHeight)) continue;
      const state = createCharacterState({ position: stage.end });
      return stepCharacter(
        state,
        state,
        createCharacterCommand(),
        stage.tracer,
        stage.tuning,
        this.#dt,
      );
    }
    return undefined;
  }

  #steer(state: CharacterState, decide: () => Progress): Progress {
    this.#pilot.reset();
    const progress = decide();
    this.#pilot.write(this.#command, state, this.#dt);
    return progress;
  }

  #run(state: CharacterState, limit: number, mayWait: boolean, decide: () => Progress): number {
    const { world, tracer, tuning } = this.#stage;
    const dt = this.#dt;
    const actor: Actor = { id: 0, state, tuning };
    const actors = [actor];
    const before = vec3.create();
    let result = Infinity;
    for (let seconds = 0, stalled = 0; seconds < limit; seconds += dt) {
      vec3.copy(before, state.position);
      const progress = decide();
      if (progress === 'done') result = seconds;
      if (progress === 'done' || progress === 'failed') break;
      world?.step(actors);
      stepCharacter(state, state, this.#command, tracer, tuning, dt);
      if (this.#pilot.use) world?.use(actor);
      world?.touch(actor);
      if (state.liquid & HARMFUL || world?.takeEvents().some(({ type }) => type === 'harm')) break;
      stalled = vec3.distance(before, state.position) < STILL * dt ? stalled + dt : 0;
      if (stalled > (mayWait ? MAX_WAIT : MAX_STALL)) break;
    }
    if (this.#rest) world?.restore(this.#rest);
    return result;
  }
}
