import type { WorldEvent } from '@zfx/world';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import type { MatchEvent, MatchEventType } from '../types.js';

export function createEvent(): MatchEvent {
  return {
    type: 'phase',
    player: -1,
    other: -1,
    hasPosition: false,
    position: vec3.create(),
    end: vec3.create(),
    direction: vec3.create(),
    cause: 'bolt',
    item: 'ember',
    amount: 0,
    isPowered: false,
    entity: 0,
    text: '',
  };
}

/** Clears an event for its next use. */
export function beginEvent(
  out: MatchEvent,
  type: MatchEventType,
  player: number,
  position?: ReadonlyVec3,
): MatchEvent {
  out.type = type;
  out.player = player;
  out.other = -1;
  out.hasPosition = position !== undefined;
  if (position) vec3.copy(out.position, position);
  else vec3.zero(out.position);
  vec3.zero(out.end);
  vec3.zero(out.direction);
  out.cause = 'bolt';
  out.item = 'ember';
  out.amount = out.entity = 0;
  out.isPowered = false;
  out.text = '';
  return out;
}

export function copyEvent(out: MatchEvent, event: Readonly<MatchEvent>): MatchEvent {
  out.type = event.type;
  out.player = event.player;
  out.other = event.other;
  out.hasPosition = event.hasPosition;
  vec3.copy(out.position, event.position);
  vec3.copy(out.end, event.end);
  vec3.copy(out.direction, event.direction);
  out.cause = event.cause;
  out.item = event.item;
  out.amount = event.amount;
  out.isPowered = event.isPowered;
  out.entity = event.entity;
  out.text = event.text;
  return out;
}

const TYPES: Readonly<Record<string, MatchEventType | undefined>> = {
  pickup: 'pickup',
  teleport: 'teleport',
  launch: 'launch',
  start: 'mover-start',
  stop: 'mover-stop',
  message: 'message',
  sound: 'sound',
};

/** Tells of one of the world's events in the game's terms, if players notice it. */
export function tellWorldEvent(
  out: MatchEvent,
  { type, actor, position, from, entity, text }: WorldEvent,
  arena: Arena,
  tell: (event: MatchEvent) => void,
): void {
  const known = TYPES[type];
  if (!known) return;
  if (from) tell(beginEvent(out, 'depart', actor, from));
  const isMover = type === 'start' || type === 'stop';
  beginEvent(out, known, isMover ? -1 : actor, position);
  out.entity = entity;
  out.text = text ?? '';
  const pickup = type === 'pickup' ? arena.pickups.find((it) => it.entity === entity) : undefined;
  if (pickup) {
    out.item = pickup.item;
    out.amount = pickup.amount;
  }
  tell(out);
}
