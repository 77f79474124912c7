import { createEmitter, ZfxError, type Warning } from '@zfx/core';
import {
  cleanText,
  createServer,
  type Admission,
  type JoinRequest,
  type Server,
} from '@zfx/network';
import { fullError } from '../match/roster.js';
import { defineProtocol, LOBBY, type Credentials } from '../protocol.js';
import { badSetting } from '../settings.js';
import { ArenaStock } from './arenas.js';
import type { ServerContext } from './context.js';
import { Hosted } from './hosted.js';
import { planOf, type Plan } from './request.js';
import { randomLetters, type Entry } from './seat.js';
import { tryLevels } from './try-levels.js';
import type { HostedMatch, MatchRequest, MatchServer, MatchServerCounters } from './types.js';
import type { MatchServerEvents, MatchServerOptions } from './types.js';

const ID_LETTERS = 6;
/** Seconds before a permanent match is opened again, so that a lasting fault cannot spin. */
const REOPEN_SECONDS = 5;
/** So that one caller cannot take every match. Those with no address are in this process. */
const MATCHES_PER_ADDRESS = 4;
const DEFAULT_DRAIN_SECONDS = 30;

/**
 * Creates a server of many matches, which no one can reach until its `network` is given to a
 * transport. Throws for bad `defaults`, and without `onUnplayable` for a level that cannot be played.
 */
export function createMatchServer(options: MatchServerOptions): MatchServer {
  return new ManyMatches(options);
}

class ManyMatches implements MatchServer, ServerContext {
  readonly options: MatchServerOptions;
  readonly network: Server<Entry>;
  readonly matches = new Map<string, Hosted>();
  readonly warnings: readonly Warning[];
  readonly arenas: ArenaStock;
  readonly protocol = defineProtocol();
  readonly totals = { ticks: 0, droppedTicks: 0, freezes: 0, finishedGames: 0, faults: 0 };
  readonly #events = createEmitter<MatchServerEvents>();
  readonly #maxMatches: number;
  readonly #creators = new Map<string, string>();
  readonly #reopenings = new Set<() => void>();
  #hearsFaults = false;
  #seed: number;

  constructor(options: MatchServerOptions) {
    const { levels, limits, timeline, maxMatches = 16, allowCreate = true } = options;
    if (!Number.isInteger(maxMatches) || maxMatches < 1)
      throw badSetting('maxMatches', maxMatches, 'a whole number from 1');
    this.#maxMatches = maxMatches;
    this.#seed = options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    const { mode } = planOf({}, options, false).settings;
    this.arenas = new ArenaStock(levels, () => this.nextSeed());
    ({ options: this.options, warnings: this.warnings } = tryLevels(options, this.arenas, mode));
    this.network = createServer<Entry>({
      protocol: this.protocol.version,
      authenticate: (request) => this.#admit(request),
      onError: (error) => this.emit('fault', { match: undefined, error }),
      ...(limits && { limits }),
      ...(timeline && { timeline }),
    });
    this.network.createRoom(LOBBY, {
      details: { levels: JSON.stringify(Object.keys(this.options.levels)), allowCreate },
    });
    this.network.on('close', () => {
      this.#reopenings.forEach((cancel) => cancel());
      this.arenas.dispose();
    });
  }

  get isDraining(): boolean {
    return this.network.draining;
  }

  readonly on: MatchServer['on'] = (name, listener) => {
    this.#hearsFaults ||= name === 'fault';
    return this.#events.on(name, listener);
  };

  readonly emit: ServerContext['emit'] = (name, payload) => {
    try {
      if (name === 'fault' && !this.#hearsFaults) console.error(payload);
      this.#events.emit(name, payload);
    } catch (error) {
      if (name === 'fault') console.error(error);
      else this.emit('fault', { match: undefined, error });
    }
  };

  nextSeed(): number {
    return (this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0);
  }

  createMatch(request: MatchRequest = {}, id?: string): HostedMatch {
    return this.#open(planOf(request, this.options, true), id);
  }

  counters(): MatchServerCounters {
    const all = [...this.matches.values()];
    const people = all.reduce((sum, match) => sum + match.people, 0);
    const bots = all.reduce((sum, match) => sum + match.current.roster.bots.length, 0);
    return { matches: all.length, people, bots, ...this.totals };
  }

  drain(seconds = DEFAULT_DRAIN_SECONDS): Promise<void> {
    if (!this.isDraining) {
      for (const { guests } of this.matches.values())
        guests.tellAll('draining', '', String(Math.ceil(seconds)));
    }
    return this.network.drain(seconds);
  }

  dispose(): void {
    this.network.dispose();
  }

  #open(plan: Plan, id = this.#freeId()): Hosted {
    if (this.matches.size >= this.#maxMatches) {
      const idle = [...this.matches.values()].find((it) => it.people === 0 && !it.plan.isPermanent);
      if (!idle)
        throw fullError(
          `this server runs its limit of ${this.#maxMatches} matches; join one from the list or try again later`,
        );
      idle.close();
    }
    const room = this.network.createRoom(id, { listed: plan.listed });
    let match: Hosted;
    try {
      match = new Hosted(this, room, plan, (reason) => {
        this.matches.delete(id);
        this.#creators.delete(id);
        this.emit('close', { match: id, reason });
        if (reason === 'fault' && plan.isPermanent) this.#reopen(plan, id);
      });
    } catch (error) {
      room.dispose();
      throw error;
    }
    this.matches.set(id, match);
    this.emit('open', { match: id, settings: plan.settings });
    this.emit('level', { match: id, level: plan.levels[0] });
    return match;
  }

  #reopen(plan: Plan, id: string): void {
    const cancel = this.network.timeline.after(REOPEN_SECONDS, () => {
      this.#reopenings.delete(cancel);
      try {
        if (!this.isDraining && !this.matches.has(id)) this.#open(plan, id);
      } catch (error) {
        this.emit('fault', { match: id, error });
        this.#reopen(plan, id);
      }
    });
    this.#reopenings.add(cancel);
  }

  #freeId(): string {
    const id = randomLetters(ID_LETTERS);
    return this.matches.has(id) ? this.#freeId() : id;
  }

  #admit(request: JoinRequest): Admission<Entry> | false {
    if (this.options.admit?.(request) === false) return false;
    const credentials = readCredentials(request.credentials);
    const match = this.#find(credentials, request.address);
    return {
      room: match.id,
      data: match.guests.admit(credentials.ticket, credentials.spectate === true),
    };
  }

  #find(
    { match: id, anyMatch, create, ticket, spectate }: Credentials,
    address: string | undefined,
  ): Hosted {
    const all = [...this.matches.values()];
    const named =
      id === undefined ? all.find(({ guests }) => guests.knows(ticket)) : this.matches.get(id);
    if (named && (id !== undefined || create === undefined)) return named;
    if (id !== undefined && !anyMatch) {
      const message = `there is no match "${cleanText(id, 40)}" here; it may have ended, so pick one from the list or host a new one`;
      throw new ZfxError('deathmatch/no-match', message);
    }
    if (create === undefined) {
      const open = all.filter(
        ({ plan, guests }) => plan.listed && guests.hasRoom(spectate === true),
      );
      return (
        open.sort((a, b) => b.people - a.people).at(0) ??
        this.#open(planOf({}, this.options, false))
      );
    }
    if (this.options.allowCreate === false) {
      throw new ZfxError(
        'deathmatch/no-hosting',
        'this server does not let players host; join a match from the list',
      );
    }
    const own = all.filter((it) => address !== undefined && this.#creators.get(it.id) === address);
    if (own.length >= MATCHES_PER_ADDRESS) {
      const idle = own.find(({ people }) => people === 0);
      if (!idle)
        throw fullError(`your address hosts ${own.length} matches already; join one of them`);
      idle.close();
    }
    const match = this.#open(planOf(create, this.options, false));
    if (address !== undefined) this.#creators.set(match.id, address);
    return match;
  }
}

function readCredentials(text: string): Credentials {
  try {
    const credentials = JSON.parse(text) as Credentials;
    const { match = '', ticket = '' } = credentials;
    if (typeof match === 'string' && typeof ticket === 'string') return credentials;
  } catch {
    // Refused below.
  }
  throw new ZfxError('network/refused', 'the request to join could not be read; reload the page');
}
