import { ZfxError } from '@zfx/core';
import { defineMessage, field, fingerprintOf, type Message, type ValueOf } from '@zfx/network';
import { STATUSES } from './play/schema.js';
import { MAX_CHAT_LENGTH, MAX_IDS, MAX_NAME_LENGTH } from './rules.js';

/** Raise it when the rules, the movement or what travels each tick change. */
const RULES_VERSION = 1;
export const MAX_LEVEL_NAME = 200;
/** Rounds are counted up to this, and each has its own packet type, so stragglers do no harm. */
export const ROUNDS = 8;
export const FIRST_STREAM = 0x100;
/** A room that nobody can join, whose line in the list describes the server. */
export const LOBBY = '(server)';

/** What a client shows to get in. */
export interface Credentials {
  readonly match?: string | undefined;
  /** Whether another match will do, if that one has gone. */
  readonly anyMatch?: boolean | undefined;
  readonly create?: unknown;
  readonly ticket?: string | undefined;
  readonly spectate?: boolean | undefined;
}

export interface Typed<T> extends Message<T> {
  readonly type: number;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type, @typescript-eslint/explicit-module-boundary-types -- The fields are the type.
export function defineProtocol() {
  let count = 0;
  const typed = <T>(message: Message<T>): Typed<T> => ({ ...message, type: ++count });
  const id = field.int(0, MAX_IDS - 1);
  const round = field.int(0, ROUNDS - 1);
  const team = field.oneOf([0, 1, 2]);
  // A character may take two units.
  const name = field.string(2 * MAX_NAME_LENGTH);
  const text = field.string(2 * MAX_CHAT_LENGTH);
  const level = field.string(MAX_LEVEL_NAME);
  const tally = field.uint(24);
  const ping = field.uint(10);
  const messages = {
    // From the server:
    round: typed(
      defineMessage('round', {
        round,
        level,
        nextLevel: level,
        checksum: field.uint(32),
        seed: field.uint(32),
        settings: field.string(1000),
        ticket: field.string(64),
      }),
    ),
    seat: typed(defineMessage('seat', { id })),
    standings: typed(
      defineMessage('standings', {
        gone: field.list(id, MAX_IDS),
        changed: field.list(
          field.struct({
            id,
            name,
            team,
            isBot: field.bool(),
            status: field.oneOf(STATUSES),
            isAway: field.bool(),
            score: field.int(-(2 ** 23), 2 ** 23 - 1),
            freezes: tally,
            timesFrozen: tally,
            rescues: tally,
            bestStreak: tally,
            shots: tally,
            hits: tally,
            ping,
          }),
          MAX_IDS,
        ),
      }),
    ),
    pings: typed(
      defineMessage('pings', { pings: field.list(field.struct({ id, ping }), MAX_IDS) }),
    ),
    chat: typed(
      defineMessage('chat', {
        player: field.int(-1, MAX_IDS - 1),
        name,
        text,
        isTeam: field.bool(),
      }),
    ),
    notice: typed(
      defineMessage('notice', {
        type: field.oneOf([
          'joined',
          'left',
          'returned',
          'renamed',
          'draining',
          'chat-too-fast',
          'no-place',
        ]),
        name,
        value: name,
      }),
    ),
    words: typed(
      defineMessage('words', {
        type: field.oneOf(['message', 'sound']),
        entity: field.uint(32),
        text,
        position: field.array(field.float32(), 3),
      }),
    ),
    // From a client:
    ready: typed(defineMessage('ready', { round, checksum: field.uint(32) })),
    say: typed(defineMessage('say', { text, isTeam: field.bool() })),
    rename: typed(defineMessage('rename', { name })),
    choose: typed(defineMessage('choose', { spectate: field.bool(), team })),
  };
  const version = `coldsnap/${RULES_VERSION}.${fingerprintOf(...Object.values(messages)).toString(36)}`;
  return { ...messages, version };
}

export type Protocol = ReturnType<typeof defineProtocol>;
export type RoundNews = ValueOf<Protocol['round']>;

export function wrongLevel(name: string): ZfxError {
  const message = `your copy of the level "${name}" is not the server's; reload the page to fetch it again`;
  return new ZfxError('deathmatch/wrong-level', message);
}
