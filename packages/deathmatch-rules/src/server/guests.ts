import { cleanText, type Peer, type Room, type ValueOf } from '@zfx/network';
import { TALLIES } from '../match/contestant.js';
import type { MatchCore } from '../match/match.js';
import { fullError } from '../match/roster.js';
import { wrongLevel, type Protocol } from '../protocol.js';
import { MAX_CHAT_LENGTH } from '../rules.js';
import { uniqueName } from '../settings.js';
import type { MatchSettings } from '../types.js';
import type { ServerContext } from './context.js';
import { randomLetters, Seat, type Entry } from './seat.js';

/** Seconds for which one who has left may return as the same player, and how many such are kept. */
const MEMORY_SECONDS = 600;
const MAX_REMEMBERED = 256;
const TICKET_LETTERS = 26;

type NoticeType = ValueOf<Protocol['notice']>['type'];

/** The people of one match: their places, names and chat. */
export class Guests {
  /** By peer. */
  readonly seats = new Map<number, Seat>();
  readonly #byTicket = new Map<string, Seat>();

  constructor(
    private readonly context: ServerContext,
    private readonly room: Room<Entry>,
    private readonly settings: MatchSettings,
    private readonly current: () => MatchCore,
  ) {}

  count(spectates: boolean): number {
    return [...this.seats.values()].filter((seat) => seat.spectates === spectates).length;
  }

  knows(ticket: string | undefined): boolean {
    return this.#byTicket.has(ticket ?? '');
  }

  hasRoom(spectates: boolean): boolean {
    return (
      this.count(spectates) < (spectates ? this.settings.maxSpectators : this.settings.maxPlayers)
    );
  }

  /** Decides on a request to come in. Throws `deathmatch/full`. */
  admit(ticket: string | undefined, spectate: boolean): Entry {
    const old = this.#byTicket.get(ticket ?? '');
    // Its old line may not yet be known to be dead.
    old?.peer?.kick('you have joined this match from another page');
    const spectates = old?.spectates ?? spectate;
    if (this.hasRoom(spectates))
      return { ticket: old?.ticket ?? randomLetters(TICKET_LETTERS), spectate: spectates };
    if (spectates)
      throw fullError('this match has no room for another spectator; pick another from the list');
    const advice = `${this.hasRoom(true) ? 'watch it as a spectator, ' : ''}pick another match or try again later`;
    throw fullError(`all ${this.settings.maxPlayers} places in this match are taken; ${advice}`);
  }

  join(peer: Peer<Entry>): Seat {
    const { ticket, spectate } = peer.data;
    const old = this.#byTicket.get(ticket);
    const seat = old ?? new Seat(ticket, peer.name, spectate);
    seat.name = this.#freeName(seat, seat.name);
    seat.peer = peer;
    this.#byTicket.set(ticket, seat);
    this.seats.set(peer.id, seat);
    this.tellAll(old ? 'returned' : 'joined', seat.name);
    const { name } = seat;
    this.context.emit('join', {
      match: this.room.name,
      name,
      address: peer.address,
      isReturning: !!old,
    });
    return seat;
  }

  leave(peer: Peer<Entry>, reason: string): void {
    const seat = this.seats.get(peer.id);
    if (!seat) return;
    const { player, name } = seat;
    this.seats.delete(peer.id);
    seat.peer = seat.player = undefined;
    seat.leftAt = this.room.timeline.now();
    if (player) {
      seat.team = player.team;
      player.remove();
      seat.record = Object.fromEntries(
        [...TALLIES, 'entersAt' as const].map((key) => [key, player[key]]),
      ) as Seat['record'];
    }
    this.#forgetOld();
    this.tellAll('left', name);
    this.context.emit('leave', { match: this.room.name, name, reason });
  }

  /** Gives a seat its player, once its client has the level. */
  seatPlayer(seat: Seat, checksum: number, send: (bytes: Uint8Array) => void): void {
    const { roster, arena } = this.current();
    if (checksum !== arena.checksum) throw wrongLevel(arena.name);
    const player = (seat.player = roster.add({ name: seat.name, spectate: true }, send));
    Object.assign(player, seat.record);
    seat.name = player.name;
    if (!seat.spectates) seat.spectates = !roster.play(player, seat.team);
  }

  /** Scores belong to one level. */
  changeLevel(): void {
    for (const seat of this.#byTicket.values()) {
      seat.team = seat.player?.team ?? seat.team;
      seat.player = seat.record = undefined;
    }
  }

  say(seat: Seat, { text: given, isTeam: wantsTeam }: ValueOf<Protocol['say']>): void {
    const text = cleanText(given.replace(/\s+/g, ' '), MAX_CHAT_LENGTH);
    if (text === '' || !this.#maySpeak(seat)) return;
    const { chat } = this.context.protocol;
    const { name, player } = seat;
    const isTeam = wantsTeam && this.settings.mode === 'team';
    const bytes = chat.encode({ player: player?.id ?? -1, name, text, isTeam });
    const teamOf = (it: Seat): number => it.player?.team ?? it.team;
    for (const [peer, other] of this.seats) {
      if (!isTeam || teamOf(other) === teamOf(seat)) this.room.send(peer, chat.type, bytes);
    }
    this.context.emit('chat', { match: this.room.name, name, text, isTeam });
  }

  rename(seat: Seat, wanted: string): void {
    const old = seat.name;
    const name = this.#freeName(seat, wanted);
    if (name === old || !this.#maySpeak(seat)) return;
    seat.name = name;
    if (seat.player) this.current().roster.rename(seat.player, name);
    this.tellAll('renamed', name, old);
  }

  choose(seat: Seat, { spectate, team }: ValueOf<Protocol['choose']>): void {
    if (!this.#maySpeak(seat)) return;
    if (spectate !== seat.spectates && !this.hasRoom(spectate)) return this.#tell(seat, 'no-place');
    const { roster } = this.current();
    const { player } = seat;
    if (player && spectate) roster.spectate(player);
    else if (player && !roster.play(player, team)) return this.#tell(seat, 'no-place');
    seat.spectates = spectate;
    seat.team = team;
    if (player && !spectate && team !== 0 && player.team !== team) this.#tell(seat, 'no-place');
  }

  tellAll(type: NoticeType, name: string, value = ''): void {
    const { notice } = this.context.protocol;
    this.room.broadcast(notice.type, notice.encode({ type, name, value }));
  }

  #tell({ peer, name }: Seat, type: NoticeType): void {
    const { notice } = this.context.protocol;
    if (peer) this.room.send(peer.id, notice.type, notice.encode({ type, name, value: '' }));
  }

  #maySpeak(seat: Seat): boolean {
    if (seat.maySpeak(this.room.timeline.now())) return true;
    this.#tell(seat, 'chat-too-fast');
    return false;
  }

  #freeName(seat: Seat, wanted: string): string {
    const others = [...this.seats.values(), ...this.current().roster.bots].filter(
      (it) => it !== seat,
    );
    return uniqueName(
      wanted,
      others.map(({ name }) => name),
    );
  }

  #forgetOld(): void {
    const now = this.room.timeline.now();
    const gone = [...this.#byTicket.values()]
      .filter(({ peer }) => !peer)
      .sort((a, b) => b.leftAt - a.leftAt);
    gone.forEach(({ ticket, leftAt }, i) => {
      if (i >= MAX_REMEMBERED || now - leftAt > MEMORY_SECONDS) this.#byTicket.delete(ticket);
    });
  }
}
