import { ZfxError } from '@zfx/core';
import type { Peer, Room } from '@zfx/network';
import { MatchCore } from '../match/match.js';
import { FIRST_STREAM, ROUNDS, type Typed } from '../protocol.js';
import { TICK_RATE } from '../rules.js';
import { byRank } from '../settings.js';
import type { MatchSettings } from '../types.js';
import type { StockedArena } from './arenas.js';
import { Bulletin, standingOf } from './bulletin.js';
import type { ServerContext } from './context.js';
import { Guests } from './guests.js';
import { checkLevelName, type Plan } from './request.js';
import type { Entry, Seat } from './seat.js';
import { startTicking } from './ticker.js';
import type { HostedMatch, MatchListing, MatchServerEvents } from './types.js';

/** Seconds that an empty match waits for someone to return, as after a reload. */
const EMPTY_SECONDS = 30;
/** Seconds that a client may take over a level while it holds a place. */
const LOAD_SECONDS = 180;
const UNRELIABLE = { reliable: false };

type CloseReason = MatchServerEvents['close']['reason'];

/** A room, and one game after another in it. Whatever they throw closes this match alone. */
export class Hosted implements HostedMatch {
  readonly id: string;
  readonly settings: MatchSettings;
  readonly guests: Guests;
  current!: MatchCore;
  readonly #timing: MatchServerEvents['tick'];
  #bulletin!: Bulletin;
  #round = -1;
  #stocked: StockedArena | undefined;
  #place = 0;
  #isClosed = false;
  #hasEnded = false;
  #stopTicking: (() => void) | undefined;
  #cancelClosing: (() => void) | undefined;
  readonly #loading = new Map<Seat, () => void>();

  constructor(
    private readonly context: ServerContext,
    private readonly room: Room<Entry>,
    readonly plan: Plan,
    private readonly onClose: (reason: CloseReason) => void,
  ) {
    this.id = room.name;
    this.settings = plan.settings;
    this.#timing = { match: this.id, seconds: 0 };
    this.guests = new Guests(context, room, plan.settings, () => this.current);
    this.#begin(plan.levels[0]);
    this.#listen();
    this.#refresh();
  }

  get people(): number {
    return this.guests.seats.size;
  }

  changeLevel(name?: string): void {
    const { levels } = this.plan;
    if (name !== undefined) checkLevelName(name, this.context.options);
    else this.#place = (this.#place + 1) % levels.length;
    this.#guard(() => {
      this.#begin(name ?? levels[this.#place]);
      this.#refresh();
    });
  }

  close(message = 'the match has been closed; pick another from the list'): void {
    this.#close('closed', message);
  }

  #close(reason: CloseReason, message: string): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const cancel of [this.#stopTicking, this.#cancelClosing, ...this.#loading.values()])
      cancel?.();
    for (const { name } of this.guests.seats.values())
      this.context.emit('leave', { match: this.id, name, reason: 'network/room-closed' });
    this.guests.seats.clear();
    this.onClose(reason);
    for (const peer of [...this.room.peers.values()]) peer.kick(message);
    this.room.dispose();
    try {
      this.#end(reason !== 'fault');
    } catch (error) {
      this.context.emit('fault', { match: this.id, error });
    }
  }

  #guard(action: () => void): void {
    try {
      if (!this.#isClosed) action();
    } catch (error) {
      this.context.totals.faults++;
      this.context.emit('fault', { match: this.id, error });
      this.#close(
        'fault',
        'this match met a fault on the server and had to close; join again or pick another',
      );
    }
  }

  #listen(): void {
    const { room, guests } = this;
    const { ready, say, rename, choose } = this.context.protocol;
    const change = (action: () => void): void =>
      this.#guard(() => {
        action();
        this.#refresh();
      });
    // What cannot be decoded is thrown outside the guard, and so costs only its sender.
    const hear = <T>(message: Typed<T>, act: (seat: Seat, value: T) => void): void =>
      void room.listen(message.type, ({ sender, payload }) => {
        const [seat, value] = [guests.seats.get(sender), message.decode(payload)];
        if (seat) change(() => act(seat, value));
      });
    const setAway = (peer: Peer<Entry>, isAway: boolean): void => {
      const player = guests.seats.get(peer.id)?.player;
      if (player) this.current.roster.setAway(player, isAway);
    };
    room.on('join', (peer) => change(() => this.#announce(guests.join(peer))));
    room.on('leave', ({ peer, reason }) =>
      change(() => {
        this.#stopLoading(guests.seats.get(peer.id));
        guests.leave(peer, reason.code);
      }),
    );
    room.on('away', (peer) => setAway(peer, true));
    room.on('back', (peer) => setAway(peer, false));
    room.on('close', () => this.close());
    hear(ready, (seat, { round, checksum }) => {
      if (round === this.#round && !seat.player) this.#seat(seat, checksum);
    });
    hear(say, (seat, value) => guests.say(seat, value));
    hear(rename, (seat, { name }) => guests.rename(seat, name));
    hear(choose, (seat, value) => guests.choose(seat, value));
    for (let round = 0; round < ROUNDS; round++) {
      room.listen(FIRST_STREAM + round, ({ sender, payload }) => {
        if (round === this.#round) guests.seats.get(sender)?.player?.link.receive(payload);
      });
    }
  }

  #begin(name: string): void {
    const { context, settings, room, guests } = this;
    const { bots } = context.options;
    const previous = this.current as MatchCore | undefined;
    this.#end(true);
    const { arena } = (this.#stocked = context.arenas.take(name, settings.mode));
    const seed = context.nextSeed();
    this.current = new MatchCore({ level: arena.level, settings, bots, seed }, arena);
    this.#round = (this.#round + 1) % ROUNDS;
    this.#hasEnded = false;
    this.#bulletin = new Bulletin(this.current, room, context.protocol, guests.seats);
    this.current.onEvent(({ type }) => void (type === 'freeze' && context.totals.freezes++));
    guests.changeLevel();
    for (const seat of guests.seats.values()) this.#announce(seat);
    if (previous) context.emit('level', { match: this.id, level: name });
  }

  /** Ends the present game. An arena that has seen a fault is not used again. */
  #end(isSound: boolean): void {
    const stocked = this.#stocked;
    if (!stocked) return;
    this.#stocked = undefined;
    if (isSound) this.context.arenas.giveBack(stocked);
    else stocked.arena.dispose();
    this.current.dispose();
  }

  /** Tells a client which level to load. */
  #announce(seat: Seat): void {
    const { round } = this.context.protocol;
    const { levels } = this.plan;
    const { name: level, checksum } = this.current.arena;
    const { peer, ticket } = seat;
    const nextLevel = levels[(this.#place + 1) % levels.length];
    const settings = JSON.stringify(this.settings);
    const news = {
      round: this.#round,
      level,
      nextLevel,
      checksum,
      seed: this.#stocked!.seed,
      settings,
      ticket,
    };
    this.room.send(peer!.id, round.type, round.encode(news));
    this.#stopLoading(seat);
    const giveUp = (): void =>
      peer!.kick(`the level took over ${LOAD_SECONDS} s to load; reload the page to try again`);
    this.#loading.set(seat, this.room.timeline.after(LOAD_SECONDS, giveUp));
  }

  #stopLoading(seat: Seat | undefined): void {
    this.#loading.get(seat!)?.();
    this.#loading.delete(seat!);
  }

  #seat(seat: Seat, checksum: number): void {
    const { room } = this;
    const peer = seat.peer!;
    const stream = FIRST_STREAM + this.#round;
    this.#stopLoading(seat);
    try {
      this.guests.seatPlayer(
        seat,
        checksum,
        (bytes) => void room.send(peer.id, stream, bytes, UNRELIABLE),
      );
    } catch (error) {
      if (error instanceof ZfxError && /^deathmatch\/(?:full|wrong-level)$/.test(error.code))
        return peer.kick(error.message);
      throw error;
    }
    const message = this.context.protocol.seat;
    this.#bulletin.greet(peer.id);
    room.send(peer.id, message.type, message.encode({ id: seat.player!.id }));
  }

  /** A game runs only while someone has it loaded, so an empty match costs nothing. */
  #refresh(): void {
    const { room, context } = this;
    if (this.#isClosed) return;
    this.#list();
    if (this.current.roster.remotes > 0) {
      const onDrop = (ticks: number): void => void (context.totals.droppedTicks += ticks);
      this.#stopTicking ??= startTicking(room.timeline, () => this.#guard(this.#tick), onDrop);
    } else this.#stopTicking = void this.#stopTicking?.();
    if (this.people > 0 || this.plan.isPermanent)
      this.#cancelClosing = void this.#cancelClosing?.();
    else this.#cancelClosing ??= room.timeline.after(EMPTY_SECONDS, () => this.#close('empty', ''));
  }

  #list(): void {
    const { title, mode, maxPlayers } = this.settings;
    const {
      arena,
      progress: { phase },
      roster,
    } = this.current;
    const [players, spectators] = [this.guests.count(false), this.guests.count(true)];
    const listing = {
      title,
      level: arena.name,
      mode,
      phase,
      players,
      bots: roster.bots.length,
      spectators,
      maxPlayers,
    };
    this.room.details = listing satisfies Omit<MatchListing, 'id'>;
  }

  readonly #tick = (): void => {
    const { current, context } = this;
    const start = performance.now();
    current.step();
    this.#bulletin.update();
    this.#timing.seconds = (performance.now() - start) / 1000;
    context.totals.ticks++;
    context.emit('tick', this.#timing);
    if (current.tick % TICK_RATE === 0) this.#list();
    if (current.progress.phase === 'ended' && !this.#hasEnded) {
      this.#hasEnded = true;
      context.totals.finishedGames++;
      const standings = current.players.map(standingOf).sort(byRank);
      context.emit('end', {
        match: this.id,
        level: current.arena.name,
        winner: current.progress.winner,
        standings,
      });
    }
    if (!current.isOver || current !== this.current) return;
    if (context.isDraining) this.close('the server is shutting down; try again in a moment');
    else this.changeLevel();
  };
}
