import { createTrace } from '@zfx/scene-management';
import type { WorldTracer } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { distanceTo } from '../play/aim.js';
import { beginEvent, createEvent } from '../play/events.js';
import { RULES, TICK_RATE } from '../rules.js';
import type { MatchEvent } from '../types.js';
import type { BoltView, PlayerView } from './types.js';

class Bolt implements BoltView {
  serial = 0;
  owner = 0;
  team = 0;
  shot = 0;
  bornAt = 0;
  isOwn = false;
  isPowered = false;
  distance = 0;
  readonly position: Vec3 = vec3.create();
  readonly direction: Vec3 = vec3.create();
}

/**
 * Bolts to draw. Only their firing is sent, and they are flown here: one's own from the predicted
 * tick, and others' in step with their shooters. Whom they hurt is for the server to say.
 */
export class Bolts {
  readonly flying: Bolt[] = [];
  readonly #spare: Bolt[] = [];
  readonly #trace = createTrace();
  readonly #event = createEvent();
  #serial = 0;

  constructor(
    private readonly tracer: WorldTracer,
    private readonly tell: (event: MatchEvent) => void,
  ) {}

  add(fire: Readonly<MatchEvent>, team: number, shot: number, tick: number, isOwn: boolean): void {
    const bolt = this.#spare.pop() ?? new Bolt();
    bolt.serial = ++this.#serial;
    bolt.owner = fire.player;
    bolt.team = team;
    bolt.shot = shot;
    bolt.bornAt = tick;
    bolt.isOwn = isOwn;
    bolt.isPowered = fire.isPowered;
    bolt.distance = 0;
    vec3.copy(bolt.position, fire.position);
    vec3.copy(bolt.direction, fire.direction);
    this.flying.push(bolt);
  }

  /** The server says that one has hit. */
  end(owner: number, shot: number, victim: number, position: ReadonlyVec3): void {
    for (let i = 0; i < this.flying.length; i++) {
      const bolt = this.flying[i];
      if (bolt.owner !== owner || bolt.shot !== shot) continue;
      vec3.copy(bolt.position, position);
      return this.#burst(i, victim, vec3.negate(this.#trace.normal, bolt.direction));
    }
  }

  update(ownTick: number, viewTick: number, players: readonly PlayerView[]): void {
    const trace = this.#trace;
    for (let i = this.flying.length - 1; i >= 0; i--) {
      const bolt = this.flying[i];
      const { position, direction, team } = bolt;
      const reached =
        (((bolt.isOwn ? ownTick : viewTick) - bolt.bornAt) * RULES.bolt.speed) / TICK_RATE;
      const step = Math.min(reached, RULES.bolt.range) - bolt.distance;
      if (step <= 0) continue;
      const meetsWall = this.tracer.raycast(trace, position, direction, step);
      let victim = -1;
      for (let k = 0; k < players.length; k++) {
        const player = players[k];
        // The server tells of a hit only if it hurts. It finds a rival where the shooter saw it.
        const isUnhurt = player.isFrozen || player.isShielded || (team > 0 && player.team === team);
        if (player.id === bolt.owner || !(bolt.isOwn || isUnhurt)) continue;
        const distance = distanceTo(player, position, direction, RULES.bolt.radius);
        if (distance >= trace.distance) continue;
        trace.distance = distance;
        victim = player.id;
      }
      vec3.scaleAndAdd(position, position, direction, trace.distance);
      bolt.distance += trace.distance;
      if (victim >= 0) this.#burst(i, victim, vec3.negate(trace.normal, direction));
      else if (meetsWall) this.#burst(i, -1, trace.normal);
      else if (reached >= RULES.bolt.range) this.#remove(i);
    }
  }

  #burst(index: number, victim: number, normal: ReadonlyVec3): void {
    const bolt = this.flying[index];
    const event = beginEvent(this.#event, 'impact', victim, bolt.position);
    event.other = bolt.owner;
    event.isPowered = bolt.isPowered;
    vec3.copy(event.direction, normal);
    this.#remove(index);
    this.tell(event);
  }

  #remove(index: number): void {
    this.#spare.push(this.flying[index]);
    const last = this.flying.pop()!;
    if (index < this.flying.length) this.flying[index] = last;
  }
}
