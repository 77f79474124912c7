import { createEmitter } from '@zfx/core';
import type { EventOf, Player } from '@zfx/network';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { beginEvent, copyEvent, createEvent } from '../play/events.js';
import { NOTES, type Spec } from '../play/schema.js';
import { RULES } from '../rules.js';
import type { MatchEvent, MatchEventType } from '../types.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

type Note = EventOf<Spec, 'note'>;

const QUIET: readonly MatchEventType[] = ['step', 'jump', 'land', 'pickup', 'hit', 'spawn'];
/** Metres back from a wall, so that the end of a shot lies in an open cell. */
const OFF_WALL = 0.1;

/** Tells each event to the listeners, and to the clients and bots that could notice it. */
export class Announcer {
  readonly listeners = createEmitter<{ event: Readonly<MatchEvent> }>();
  readonly #match: MatchCore;
  readonly #event = createEvent();
  /** Has every field of every form, as a writer takes only those that it needs. */
  readonly #wire = { ...createEvent(), shot: 0, yaw: 0, pitch: 0 };
  readonly #point = vec3.create();
  #earshot = 0;
  #cell = -1;
  #endCell = -1;

  constructor(match: MatchCore) {
    this.#match = match;
  }

  /** Fill in the rest of what this returns, and `tell` it before beginning another. */
  begin(type: MatchEventType, player: number, position?: ReadonlyVec3): MatchEvent {
    return beginEvent(this.#event, type, player, position);
  }

  /** @param shot The count of the bolt that it concerns. */
  readonly tell = (event: MatchEvent, shot = 0): void => {
    const { type } = event;
    this.#earshot = QUIET.includes(type) ? RULES.earshot.quiet : RULES.earshot.loud;
    const { bots, remotes } = this.#match.roster;
    for (let i = 0; i < bots.length; i++) if (this.#hears(bots[i])) bots[i].bot!.hear(event);
    if (remotes > 0) this.#send(event, shot);
    this.listeners.emit('event', event);
  };

  /** The event in hand, for `begin`'s callers who let another function fill it. */
  get scratch(): MatchEvent {
    return this.#event;
  }

  #send(event: MatchEvent, shot: number): void {
    const { type, direction } = event;
    const isNote = NOTES.includes(type as Note['type']);
    if (!isNote && type !== 'fire' && type !== 'hit') return;
    const { authority } = this.#match;
    const wire = this.#wire;
    copyEvent(wire, event);
    wire.amount = Math.min(255, event.amount);
    wire.shot = shot;
    this.#cell = this.#endCell = this.#cellOf(event);
    if (type === 'fire') {
      const end = vec3.scaleAndAdd(this.#point, event.end, direction, -OFF_WALL);
      const cell = this.#match.perception.cellAt(end);
      if (cell >= 0) this.#endCell = cell;
      wire.yaw = Math.atan2(-direction[0], -direction[2]);
      wire.pitch = Math.asin(direction[1]);
      authority.emit(event.cause === 'beam' ? 'beam' : 'bolt', wire, this.#notices);
    } else if (type === 'hit') authority.emit('hit', wire, this.#notices);
    else authority.emit('note', wire as Note, this.#notices);
    if (type !== 'freeze' && type !== 'thaw') return;
    // Everyone's feed shows these, but not everyone may know where.
    wire.hasPosition = false;
    vec3.zero(wire.position);
    authority.emit('note', wire as Note, this.#missesIt);
  }

  /** A place in a wall, such as the middle of a door's pocket, is seen by nobody. */
  #cellOf({ position, player }: MatchEvent): number {
    const { perception, roster } = this.#match;
    const point = vec3.copy(this.#point, position);
    point[1] += OFF_WALL;
    const cell = perception.cellAt(point);
    return cell >= 0 || player < 0 ? cell : (roster.byId[player]?.cells[0] ?? -1);
  }

  #hears(hearer: Contestant): boolean {
    const { hasPosition, player, other, position } = this.#event;
    const { id } = hearer.viewpoint;
    if (!hasPosition || id === player || id === other) return true;
    return this.#match.perception.hears(hearer, position, this.#earshot);
  }

  readonly #notices = ({ id }: Player<Spec>): boolean => {
    const { perception, roster } = this.#match;
    const viewer = roster.byId[id]!;
    // The shooter has shown it already.
    if (this.#event.type === 'fire' && id === this.#event.player) return false;
    if (this.#hears(viewer)) return true;
    if (this.#cell < 0 && this.#event.player < 0) return false;
    return perception.maySee(viewer, this.#cell) || perception.maySee(viewer, this.#endCell);
  };

  readonly #missesIt = (player: Player<Spec>): boolean => !this.#notices(player);
}
