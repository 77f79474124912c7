import { createTrace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { aimOf, distanceTo, eyeOf, heightOf, rideShift } from '../play/aim.js';
import type { Avatar } from '../play/schema.js';
import { RULES, TICK_RATE } from '../rules.js';
import type { Cause, Weapon } from '../types.js';
import { TRAIL, type Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

/**
 * Ticks by which a bolt's targets are set back to where its shooter drew them. It covers a good
 * line; more would hit those who had plainly dodged.
 */
const MAX_BOLT_LAG = 9;
const BOLT_STEP = RULES.bolt.speed / TICK_RATE;
/** Metres from a bolt within which a target's feet must be, even as they were some ticks ago. */
const BOLT_REACH = 8;
/** Metres off a wall from which a splash spreads. */
const OFF_WALL = 0.05;

interface Bolt {
  owner: Contestant;
  readonly position: Vec3;
  readonly direction: Vec3;
  shot: number;
  factor: number;
  lag: number;
  ticksLeft: number;
}

/** Fires both weapons, and flies the bolts. */
export class Shots {
  readonly #match: MatchCore;
  /** The first `#flying` are in the air, and the rest wait to be used again. */
  readonly #bolts: Bolt[] = [];
  #flying = 0;
  readonly #trace = createTrace();
  readonly #seen: Avatar;
  readonly #target = { position: vec3.create(), crouched: false };
  readonly #from = vec3.create();
  readonly #way = vec3.create();
  readonly #blow = {
    attacker: undefined as Contestant | undefined,
    cause: 'bolt' as Cause,
    amount: 0,
    push: 0,
    shot: 0,
    position: vec3.create(),
    direction: vec3.create(),
  };

  constructor(match: MatchCore) {
    this.#match = match;
    this.#seen = match.game.createState('avatar');
  }

  /** Call it when all have moved. Two who fire in one tick can freeze each other. */
  update(): void {
    const bolts = this.#bolts;
    for (let i = this.#flying - 1; i >= 0; i--) {
      const bolt = bolts[i];
      if (this.#fly(bolt)) continue;
      bolts[i] = bolts[--this.#flying];
      bolts[this.#flying] = bolt;
    }
    const { actors } = this.#match.roster;
    for (let i = 0; i < actors.length; i++) if (actors[i].fired) this.#fire(actors[i]);
  }

  #fire(player: Contestant): void {
    const { tick, arena, announcer, counters } = this.#match;
    const { state, link } = player;
    const isBeam = player.fired === 'beam';
    const from = eyeOf(this.#from, state);
    const way = aimOf(this.#way, state.yaw, state.pitch);
    const hasJumped = vec3.distance(from, player.eyeBefore) > RULES.movement.maxSpeed / TICK_RATE;
    if (isBeam && player.isRemote && !hasJumped)
      vec3.lerp(from, player.eyeBefore, from, link.viewShare);
    player.shots++;
    counters.shots++;
    arena.world.tracer.raycast(
      this.#trace,
      from,
      way,
      isBeam ? RULES.beam.range : RULES.bolt.range,
    );
    const { hitBody } = arena.world.tracer;
    const victim = isBeam ? this.#findInBeam(player) : undefined;
    const factor = state.isPowered ? RULES.overdrive.factor : 1;

    const event = announcer.begin('fire', player.id, from);
    event.cause = isBeam ? 'beam' : 'bolt';
    event.isPowered = state.isPowered;
    vec3.copy(event.direction, way);
    vec3.scaleAndAdd(event.end, from, way, this.#trace.distance);
    vec3.copy(this.#blow.position, event.end);
    announcer.tell(event, state.shot);

    if (victim) this.#hit(victim, player, 'beam', way, factor);
    else if (isBeam) arena.world.damage(hitBody, RULES.beam.damage * factor, player);
    else {
      const bolt = (this.#bolts[this.#flying++] ??= createBolt(player));
      bolt.owner = player;
      vec3.copy(bolt.position, from);
      vec3.copy(bolt.direction, way);
      bolt.shot = state.shot;
      bolt.factor = factor;
      bolt.lag = Math.min(MAX_BOLT_LAG, Math.round(tick - link.viewTick));
      bolt.ticksLeft = Math.ceil(RULES.bolt.range / BOLT_STEP);
    }
  }

  /** The nearest in the beam as the shooter's screen showed them. Shortens the trace to it. */
  #findInBeam(shooter: Contestant): Contestant | undefined {
    const { roster, authority, arena } = this.#match;
    const seen = this.#seen;
    const target = this.#target;
    let victim: Contestant | undefined;
    for (let i = 0; i < roster.actors.length; i++) {
      const other = roster.actors[i];
      if (other === shooter) continue;
      if (shooter.isRemote) {
        if (!authority.rewind(seen, other.avatar, shooter.link) || seen.warps !== other.state.warps)
          continue;
        vec3.add(target.position, rideShift(target.position, seen, arena.world, 1), seen.at);
      } else vec3.copy(target.position, other.state.position);
      target.crouched = (shooter.isRemote ? seen : other.state).crouched;
      const distance = distanceTo(target, this.#from, this.#way, RULES.beam.radius);
      if (distance >= this.#trace.distance) continue;
      this.#trace.distance = distance;
      victim = other;
    }
    return victim;
  }

  /** Returns whether it flies on. */
  #fly(bolt: Bolt): boolean {
    const {
      roster,
      arena: { world },
      tick,
    } = this.#match;
    const { owner, position, direction } = bolt;
    if (roster.byId[owner.id] !== owner) return false;
    const trace = this.#trace;
    const meetsWall = world.tracer.raycast(trace, position, direction, BOLT_STEP);
    const target = this.#target;
    let victim: Contestant | undefined;
    for (let i = 0; i < roster.actors.length; i++) {
      const other = roster.actors[i];
      const now = other.state.position;
      if (
        Math.abs(now[0] - position[0]) > BOLT_REACH ||
        Math.abs(now[2] - position[2]) > BOLT_REACH
      )
        continue;
      if (other === owner) continue;
      const at = 3 * (Math.max(tick - bolt.lag, other.spawnedAt) & (TRAIL - 1));
      for (let k = 0; k < 3; k++) target.position[k] = other.trail[at + k];
      target.crouched = other.state.crouched;
      const distance = distanceTo(target, position, direction, RULES.bolt.radius);
      if (distance >= trace.distance) continue;
      trace.distance = distance;
      victim = other;
    }
    vec3.scaleAndAdd(position, position, direction, trace.distance);
    if (!victim && !meetsWall) return --bolt.ticksLeft > 0;
    vec3.copy(this.#blow.position, position);
    this.#blow.shot = bolt.shot;
    if (victim) this.#hit(victim, owner, 'bolt', direction, bolt.factor);
    else {
      world.damage(world.tracer.hitBody, RULES.bolt.damage * bolt.factor, owner);
      this.#splash(bolt, vec3.scaleAndAdd(this.#from, position, trace.normal, OFF_WALL));
    }
    return false;
  }

  #hit(
    victim: Contestant,
    shooter: Contestant,
    weapon: Weapon,
    way: ReadonlyVec3,
    factor: number,
  ): void {
    const blow = this.#blow;
    blow.attacker = shooter;
    blow.cause = weapon;
    blow.amount = RULES[weapon].damage * factor;
    blow.push = RULES[weapon].push * factor;
    vec3.copy(blow.direction, way);
    if (!this.#match.lives.strike(victim, blow) || victim.isMateOf(shooter)) return;
    shooter.hits++;
    this.#match.counters.hits++;
  }

  #splash({ owner, factor }: Bolt, centre: ReadonlyVec3): void {
    const { roster, arena, lives } = this.#match;
    const { splash, splashRadius } = RULES.bolt;
    const blow = this.#blow;
    for (let i = 0; i < roster.actors.length; i++) {
      const other = roster.actors[i];
      const { position } = other.state;
      const nearest = vec3.copy(blow.position, position);
      nearest[1] = Math.max(
        position[1] + OFF_WALL,
        Math.min(position[1] + heightOf(other.state), centre[1]),
      );
      const gap = Math.max(0, vec3.distance(nearest, centre) - RULES.movement.width / 2);
      blow.amount = Math.round(splash * factor * (1 - gap / splashRadius));
      if (blow.amount <= 0 || other === owner || !arena.world.tracer.lineOfSight(centre, nearest))
        continue;
      blow.attacker = owner;
      blow.cause = 'splash';
      blow.push = 0;
      vec3.normalize(blow.direction, vec3.subtract(blow.direction, nearest, owner.state.position));
      lives.strike(other, blow);
    }
  }
}

function createBolt(owner: Contestant): Bolt {
  return {
    owner,
    position: vec3.create(),
    direction: vec3.create(),
    shot: 0,
    factor: 1,
    lag: 0,
    ticksLeft: 0,
  };
}
