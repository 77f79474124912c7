import { cleanText, type Room } from '@zfx/network';
import type { Contestant } from '../match/contestant.js';
import type { MatchCore } from '../match/match.js';
import type { Protocol } from '../protocol.js';
import { MAX_CHAT_LENGTH, RULES, TICK_RATE } from '../rules.js';
import type { MatchEvent, Standing } from '../types.js';
import type { Entry, Seat } from './seat.js';

/** Ticks between news of the standings, and of pings. */
const NEWS_INTERVAL = 4;
const PING_INTERVAL = 3 * TICK_RATE;
const MAX_PING = 999;
/** The wire holds no more. */
const MAX_TALLY = 2 ** 23 - 1;

export function standingOf(player: Contestant): Standing {
  const {
    id,
    name,
    team,
    isBot,
    status,
    isAway,
    score,
    freezes,
    timesFrozen,
    rescues,
    bestStreak,
    ping,
  } = player;
  const [shots, hits] = [player.shots, player.hits].map((count) => Math.min(count, MAX_TALLY));
  return {
    id,
    name,
    team,
    isBot,
    status,
    isAway,
    score,
    freezes,
    timesFrozen,
    rescues,
    bestStreak,
    shots,
    hits,
    ping,
  };
}

/** Sends one game's reliable news: the standings, and what the level says. */
export class Bulletin {
  /** Those whom clients have been told of. */
  #known: readonly Contestant[] = [];

  constructor(
    private readonly match: MatchCore,
    private readonly room: Room<Entry>,
    private readonly protocol: Protocol,
    private readonly seats: ReadonlyMap<number, Seat>,
  ) {
    match.onEvent((event) => this.#passOnWords(event));
  }

  /** Brings a newcomer up to date. */
  greet(peer: number): void {
    const { standings } = this.protocol;
    this.#sendChanges();
    this.room.send(
      peer,
      standings.type,
      standings.encode({ gone: [], changed: this.#known.map(standingOf) }),
    );
  }

  update(): void {
    const { tick } = this.match;
    // Odd ticks have time to spare, as snapshots go out on the even ones.
    if (tick % NEWS_INTERVAL === 3) this.#sendChanges();
    if (tick % PING_INTERVAL === 1) this.#sendPings();
  }

  #sendChanges(): void {
    const { all } = this.match.roster;
    if (all === this.#known && !all.some(hasNews)) return;
    const gone = this.#known.filter((it) => !all.includes(it)).map(({ id }) => id);
    const changed = all.filter(hasNews).map(standingOf);
    for (const player of all) player.hasNews = false;
    this.#known = all;
    const { standings } = this.protocol;
    this.room.broadcast(standings.type, standings.encode({ gone, changed }));
  }

  #sendPings(): void {
    const pings = [...this.seats.values()].flatMap(({ player, peer }) => {
      if (!player || !peer) return [];
      player.ping = Math.min(MAX_PING, Math.round(peer.roundTrip * 1000)) || 0;
      return [player];
    });
    this.room.broadcast(this.protocol.pings.type, this.protocol.pings.encode({ pings }));
  }

  #passOnWords({ type, player, entity, text, position }: Readonly<MatchEvent>): void {
    if (type !== 'message' && type !== 'sound') return;
    const { words } = this.protocol;
    const plain = cleanText(text.replace(/\\n|\s+/g, ' '), MAX_CHAT_LENGTH);
    const bytes = words.encode({ type, entity, text: plain, position: [...position] });
    for (const [peer, { player: hearer }] of this.seats) {
      if (!hearer) continue;
      const isFor =
        type === 'sound'
          ? this.match.perception.hears(hearer, position, RULES.earshot.loud)
          : player < 0 || hearer.id === player;
      if (isFor) this.room.send(peer, words.type, bytes);
    }
  }
}

const hasNews = (player: Contestant): boolean => player.hasNews;
