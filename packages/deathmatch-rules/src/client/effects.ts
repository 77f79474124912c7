import type { Replica } from '@zfx/network';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { aimOf, distanceTo } from '../play/aim.js';
import { beginEvent, copyEvent, createEvent } from '../play/events.js';
import type { Spec } from '../play/schema.js';
import { RULES } from '../rules.js';
import type { MatchEvent } from '../types.js';
import { Bolts } from './bolts.js';
import type { Noise } from './figure.js';
import { Foreseen } from './foreseen.js';
import type { Picture } from './picture.js';

/** Events kept for one frame. More pile up only while no frames are drawn. */
const MAX_QUEUED = 512;
/** Metres past the end of a beam within which a wall counts as what it met. */
const WALL_REACH = 0.25;

/** Gathers a frame's events from the server, the prediction and the figures, and keeps the bolts. */
export class Effects {
  readonly bolts: Bolts;
  readonly #picture: Picture;
  readonly #queue: MatchEvent[] = [];
  #count = 0;
  readonly #event = createEvent();
  readonly #foreseen = new Foreseen();
  readonly #trace = createTrace();

  constructor(picture: Picture) {
    this.#picture = picture;
    this.bolts = new Bolts(picture.arena.world.tracer, this.add);
  }

  readonly add = (event: Readonly<MatchEvent>): void => {
    if (this.#count < MAX_QUEUED) copyEvent((this.#queue[this.#count++] ??= createEvent()), event);
  };

  readonly noise: Noise = (type, { id, position }, amount) => {
    beginEvent(this.#event, type, id, position).amount = amount;
    this.add(this.#event);
  };

  /** One's own shot shows at once. */
  readonly addPredicted = (event: MatchEvent, tick = 0, shot = 0): void => {
    if (event.type !== 'fire') {
      if (event.type !== 'switch') this.#foreseen.add(event, tick);
      return this.add(event);
    }
    if (event.cause === 'bolt') return this.#addBolt(event, shot, tick, true);
    const { arena, players } = this.#picture;
    arena.world.tracer.raycast(this.#trace, event.position, event.direction, RULES.beam.range);
    let reach = this.#trace.distance;
    for (let i = 0; i < players.length; i++) {
      if (!players[i].isSelf)
        reach = Math.min(
          reach,
          distanceTo(players[i], event.position, event.direction, RULES.beam.radius),
        );
    }
    vec3.scaleAndAdd(event.end, event.position, event.direction, reach);
    this.#addBeam(event);
  };

  listen(replica: Replica<Spec>): void {
    const event = this.#event;
    replica.on('bolt', ({ player, position, yaw, pitch, shot, isPowered }, tick) => {
      beginEvent(event, 'fire', player, position).isPowered = isPowered;
      aimOf(event.direction, yaw, pitch);
      this.#addBolt(event, shot, tick, false);
    });
    replica.on('beam', ({ player, position, end, isPowered }) => {
      beginEvent(event, 'fire', player, position).isPowered = isPowered;
      event.cause = 'beam';
      vec3.copy(event.end, end);
      vec3.normalize(event.direction, vec3.subtract(event.direction, end, position));
      this.#addBeam(event);
    });
    replica.on('hit', ({ player, other, shot, cause, amount, position, direction }) => {
      if (cause === 'bolt') this.bolts.end(other, shot, player, position);
      beginEvent(event, 'hit', player, position).other = other;
      event.cause = cause;
      event.amount = amount;
      vec3.normalize(event.direction, direction);
      this.add(event);
    });
    replica.on('note', (note, tick) => {
      if (this.#foreseen.take(note, tick)) return;
      beginEvent(event, note.type, note.player, note.hasPosition ? note.position : undefined);
      event.other = note.other;
      event.cause = note.cause;
      event.item = note.item;
      event.amount = note.amount;
      event.entity = note.entity;
      this.add(event);
    });
  }

  /** Hands over the frame's events, now that the picture is whole. */
  flush(listener: (event: Readonly<MatchEvent>) => void): void {
    const count = this.#count;
    this.#count = 0;
    for (let i = 0; i < count; i++) {
      const event = this.#queue[i];
      const figure = this.#picture.player(event.player);
      if (figure && event.type === 'fire') figure.sinceFire = 0;
      if (figure && event.type === 'hit') figure.sinceHit = 0;
    }
    for (let i = 0; i < count; i++) listener(this.#queue[i]);
  }

  #addBolt(fire: MatchEvent, shot: number, tick: number, isOwn: boolean): void {
    this.add(fire);
    const team = this.#picture.standings.get(fire.player)?.team ?? 0;
    this.bolts.add(fire, team, shot, tick, isOwn);
  }

  #addBeam(fire: MatchEvent): void {
    const trace = this.#trace;
    const { position, direction, end } = fire;
    this.add(fire);
    const reach = vec3.distance(position, end) + WALL_REACH;
    if (vec3.length(direction) === 0) return;
    if (!this.#picture.arena.world.tracer.raycast(trace, position, direction, reach)) return;
    fire.type = 'impact';
    fire.other = fire.player;
    fire.player = -1;
    vec3.copy(position, trace.position);
    vec3.copy(direction, trace.normal);
    this.add(fire);
  }
}
