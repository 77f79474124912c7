import { fnv1a } from '@zfx/core';
import { bitsFor } from '../schema/bits.js';
import { struct } from '../schema/composites.js';
import { badSchema, checkWhole, type Field, type Fields, type Values } from '../schema/types.js';
import { Layout } from './layout.js';

/** Part of every fingerprint. Raise it when snapshots or commands are coded differently. */
const WIRE_VERSION = 1;
/** So that an event always fits beside the entities in one datagram. */
const MAX_EVENT_BYTES = 256;
const MAX_KINDS = 250;

export const MATCH_KIND = 0;
export const AVATAR_KIND = 1;

/** The fields of one kind of entity. */
export interface KindSpec {
  /** What everyone is sent. */
  readonly fields: Fields;
  /** What only the owner is sent. To the others these stay at rest. */
  readonly ownerFields?: Fields;
  /** Names one of `fields`, such as a count of teleports. Nothing is blended across its change. */
  readonly snapOn?: string;
}

/** All that a server and its clients must agree on. */
export interface ReplicationSpec {
  /** Ticks a second. Default 60. */
  readonly tickRate?: number;
  /** Snapshots a second: at most 60, and a divisor of `tickRate`. Default: half of that. */
  readonly snapshotRate?: number;
  /** Entities at once, counting those that went in the last 64 snapshots. Default 2048. */
  readonly maxEntities?: number;
  /** What a player sends for each tick. */
  readonly command: Fields;
  /** The kind of entity that a player steers and predicts. Its name is 'avatar'. */
  readonly avatar: KindSpec;
  /** The other kinds, by name. */
  readonly kinds?: Readonly<Record<string, KindSpec>>;
  /** State that everyone is always sent, and that prediction may read and change. */
  readonly match?: Fields;
  /** Things that happen at a tick, by name. */
  readonly events?: Readonly<Record<string, Fields>>;
}

type Part<S, Key extends string> = S extends { readonly [K in Key]: infer P } ? P : unknown;
type ValuesIn<F> = F extends Fields ? Values<F> : unknown;
type KindsIn<S> = Part<S, 'kinds'> & { avatar: Part<S, 'avatar'> };

/** `avatar`, or a key of a definition's `kinds`. */
export type KindName<S> = keyof KindsIn<S> & string;
/** A key of a definition's `events`. */
export type EventName<S> = keyof Part<S, 'events'> & string;
/** The state of a kind of entity. */
export type StateOf<S, K extends KindName<S>> = ValuesIn<Part<KindsIn<S>[K], 'fields'>> &
  ValuesIn<Part<KindsIn<S>[K], 'ownerFields'>>;
/** What a player sends for each tick. */
export type CommandOf<S> = ValuesIn<Part<S, 'command'>>;
/** The state that everyone is sent. */
export type MatchOf<S> = ValuesIn<Part<S, 'match'>>;
/** The value of one kind of event. */
export type EventOf<S, E extends EventName<S>> = ValuesIn<Part<S, 'events'>[E]>;

/** A checked `ReplicationSpec`. The types above take its `spec`, as in `typeof game.spec`. */
export interface Replication<S extends ReplicationSpec = ReplicationSpec> {
  readonly spec: S;
  readonly tickRate: number;
  readonly snapshotRate: number;
  /** Differs if anything on the wire does. */
  readonly fingerprint: number;
  /** Makes a state at rest, as for `rewind` to fill. */
  createState<K extends KindName<S>>(kind: K): StateOf<S, K>;
  createMatch(): MatchOf<S>;
  /** @internal */
  readonly wire: Wire;
}

export interface Kind {
  readonly index: number;
  readonly name: string;
  readonly layout: Layout;
  /** The start of `layout`: without the owner's fields. */
  readonly publicLayout: Layout;
  /** The owner's fields follow this many numbers. */
  readonly publicWidth: number;
  /** Where `snapOn` is in a row, or -1. */
  readonly snapAt: number;
}

export interface Wire {
  readonly tickRate: number;
  readonly ticksPerFrame: number;
  readonly maxEntities: number;
  readonly fingerprint: number;
  readonly command: Layout;
  readonly kinds: readonly Kind[];
  readonly kindBits: number;
  readonly events: readonly { readonly name: string; readonly body: Field<object> }[];
  readonly eventBits: number;
}

/** Describes a game's traffic. Throws `network/bad-schema`. */
export function defineReplication<const S extends ReplicationSpec>(spec: S): Replication<S> {
  const { tickRate = 60, snapshotRate = tickRate / 2, maxEntities = 2048 } = spec;
  checkWhole('tickRate', tickRate, 1, 128);
  checkWhole('maxEntities', maxEntities, 1, 16384);
  const ticksPerFrame = tickRate / snapshotRate;
  if (!(snapshotRate <= 60 && Number.isInteger(ticksPerFrame) && ticksPerFrame >= 1)) {
    throw badSchema(`snapshotRate must be at most 60 and divide ${tickRate}, not ${snapshotRate}`);
  }
  const others = Object.entries(spec.kinds ?? {});
  checkWhole('the number of kinds', others.length, 0, MAX_KINDS);
  if (others.some(([name]) => name === 'avatar' || name === 'match')) {
    throw badSchema(`'avatar' and 'match' go beside kinds, not among them`);
  }
  const kinds = [
    defineKind(MATCH_KIND, 'match', { fields: spec.match ?? {} }),
    defineKind(AVATAR_KIND, 'avatar', spec.avatar),
    ...others.map(([name, kind], i) => defineKind(AVATAR_KIND + 1 + i, name, kind)),
  ];
  const events = Object.entries(spec.events ?? {}).map(([name, fields]) => {
    const body = struct(fields);
    if (body.maxBits <= MAX_EVENT_BYTES * 8) return { name, body };
    throw badSchema(`the event ${name} could pass ${MAX_EVENT_BYTES} bytes; send it as a message`);
  });
  const command = new Layout('command', spec.command);
  const fingerprint = fnv1a(
    JSON.stringify([
      [WIRE_VERSION, tickRate, ticksPerFrame, maxEntities, command.signature],
      kinds.map((kind) => [kind.name, kind.layout.signature, kind.publicWidth, kind.snapAt]),
      events.map(({ name, body }) => [name, body.signature]),
    ]),
  );
  const wire: Wire = {
    tickRate,
    ticksPerFrame,
    // The match is entity 0.
    maxEntities: maxEntities + 1,
    fingerprint,
    command,
    kinds,
    kindBits: bitsFor(kinds.length - 1),
    events,
    eventBits: bitsFor(Math.max(0, events.length - 1)),
  };
  return {
    spec,
    tickRate,
    snapshotRate,
    fingerprint,
    wire,
    createState: (kind) => findKind(wire, kind).layout.create() as never,
    createMatch: () => kinds[MATCH_KIND].layout.create() as never,
  };
}

function defineKind(index: number, name: string, spec: KindSpec): Kind {
  const { fields, ownerFields = {}, snapOn } = spec;
  const ownerKeys = Object.keys(ownerFields);
  const twice = ownerKeys.find((key) => Object.hasOwn(fields, key));
  if (twice) throw badSchema(`${name}.${twice} is among both fields and ownerFields`);
  // Such keys would be put first, and so be sent to everyone.
  const numbered = ownerKeys.find((key) => /^\d+$/.test(key));
  if (numbered) throw badSchema(`${name}.${numbered}: an owner's field needs a name, not a number`);
  const layout = new Layout(name, { ...fields, ...ownerFields });
  if (snapOn !== undefined && fields[snapOn]?.flat?.size !== 1) {
    throw badSchema(`${name}'s snapOn must name one of its fields with one value, not ${snapOn}`);
  }
  const snapAt = snapOn === undefined ? -1 : layout.startOf(snapOn);
  const publicLayout = ownerKeys.length > 0 ? new Layout(name, fields) : layout;
  return { index, name, layout, publicLayout, publicWidth: publicLayout.width, snapAt };
}

export function findKind({ kinds }: Wire, name: string): Kind {
  for (let i = AVATAR_KIND; i < kinds.length; i++) if (kinds[i].name === name) return kinds[i];
  throw badSchema(`there is no kind of entity called '${name}'`);
}

export function findEvent({ events }: Wire, name: string): number {
  for (let i = 0; i < events.length; i++) if (events[i].name === name) return i;
  throw badSchema(`there is no event called '${name}'`);
}
