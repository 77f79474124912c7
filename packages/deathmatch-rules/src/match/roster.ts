import { ZfxError } from '@zfx/core';
import { MAX_IDS, ticksOf } from '../rules.js';
import { uniqueName } from '../settings.js';
import type { Team } from '../types.js';
import { BotSeat } from './bot-seat.js';
import type { BotFactory } from './bot-types.js';
import { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';
import type { PlayerOptions } from './types.js';

/** Seconds that one who stops playing must stay out, so that a glance as a spectator gains nothing. */
const RETURN_DELAY = 3;
/** Seconds that the body of one whose line broke stays in play. Most are back sooner. */
const AWAY_GRACE = 3;

export function fullError(what: string): ZfxError {
  return new ZfxError('deathmatch/full', what);
}

/** Who is in a match, on which side, and how many bots make up the numbers. */
export class Roster {
  readonly byId = new Array<Contestant | undefined>(MAX_IDS).fill(undefined);
  /** These lists are replaced when they change, so that a loop over one is not disturbed. */
  all: readonly Contestant[] = [];
  /** Those with a body in the world. */
  actors: readonly Contestant[] = [];
  bots: readonly Contestant[] = [];
  remotes = 0;
  readonly #match: MatchCore;
  readonly #createBot: BotFactory | undefined;
  #lastId = -1;

  constructor(match: MatchCore, createBot: BotFactory | undefined) {
    this.#match = match;
    this.#createBot = createBot;
  }

  add(options: PlayerOptions, send?: (bytes: Uint8Array) => void): Contestant {
    const { maxPlayers } = this.#match.settings;
    if (!options.spectate && !this.hasRoom) throw fullError(`all ${maxPlayers} places are taken`);
    const player = this.#create(options, send, -1);
    if (!options.spectate) this.play(player, options.team);
    player.input.follow(player.state);
    return player;
  }

  /** Whether another person could play. */
  get hasRoom(): boolean {
    return this.#placed().filter((it) => !isFiller(it)).length < this.#match.settings.maxPlayers;
  }

  /** Gives a place, or another team. Returns false if there is no place. */
  play(player: Contestant, wanted: Team = 0): boolean {
    if (!player.hasPlace && !this.hasRoom) return false;
    const team = this.#chooseTeam(player, wanted || player.team);
    if (player.hasPlace && team === player.team) return true;
    if (player.hasPlace) this.#bench(player);
    player.team = team;
    player.hasPlace = player.hasNews = true;
    this.fill();
    this.#enterIfDue(player);
    return true;
  }

  spectate(player: Contestant): void {
    if (!player.hasPlace) return;
    this.#bench(player);
    player.hasPlace = false;
    player.team = 0;
    this.fill();
  }

  setAway(player: Contestant, isAway: boolean): void {
    player.isAway = isAway;
    player.awaySince = this.#match.tick;
    player.hasNews = true;
  }

  rename(player: Contestant, name: string): void {
    player.name = uniqueName(
      name,
      this.all.filter((it) => it !== player).map((it) => it.name),
    );
    player.hasNews = true;
  }

  update(): void {
    const { all } = this;
    for (let i = 0; i < all.length; i++) {
      const player = all[i];
      if (player.status === 'spectating') {
        player.state.mode = player.hasPlace ? 'walk' : 'noclip';
        this.#enterIfDue(player);
      } else if (player.isAway && this.#match.tick - player.awaySince > ticksOf(AWAY_GRACE))
        this.#bench(player);
    }
  }

  /** Adds and removes bots until the numbers, and the teams, are right. */
  fill(): void {
    const { arena, settings } = this.#match;
    for (;;) {
      const placed = this.#placed();
      const lead = placed.reduce(
        (sum, { team }) => sum + (team === 1 ? 1 : team === 2 ? -1 : 0),
        0,
      );
      const fillers = placed.filter(isFiller).sort((a, b) => a.score - b.score);
      const onLarger = fillers.find(({ team }) => team === (lead > 0 ? 1 : 2));
      if (placed.length > settings.fillTo && fillers.length > 0) this.#drop(onLarger ?? fillers[0]);
      else if (Math.abs(lead) > 1 && onLarger) this.#drop(onLarger);
      else if (placed.length < settings.fillTo && this.#createBot) {
        let index = 0;
        while (fillers.some(({ bot }) => bot!.index === index)) index++;
        const seed = Math.floor(this.#match.random() * 2 ** 32);
        const bot = this.#createBot({ arena, settings, skill: settings.botSkill, seed, index });
        const player = this.#create(
          { bot, name: bot.name ?? `Bot ${index + 1}` },
          undefined,
          index,
        );
        player.team = settings.mode === 'team' ? (lead > 0 ? 2 : 1) : 0;
        player.hasPlace = true;
        this.#enterIfDue(player);
      } else return;
    }
  }

  #create(
    { name, bot }: PlayerOptions,
    send: ((bytes: Uint8Array) => void) | undefined,
    index: number,
  ): Contestant {
    const { authority, lives } = this.#match;
    if (this.all.length >= MAX_IDS) throw fullError(`a match holds at most ${MAX_IDS}`);
    // Counting on keeps a newcomer from being taken for one who has just left.
    do this.#lastId = (this.#lastId + 1) % MAX_IDS;
    while (this.byId[this.#lastId]);
    const link = authority.addPlayer(this.#lastId, send);
    let avatar;
    try {
      avatar = authority.spawn('avatar', link);
    } catch {
      link.remove();
      throw fullError('too many are coming and going; try again in a moment');
    }
    const player = new Contestant(link, avatar, send !== undefined, this.#leave);
    if (bot) player.bot = new BotSeat(this.#match, player, bot, index);
    this.rename(player, name ?? bot?.name ?? '');
    this.byId[player.id] = player;
    this.all = [...this.all, player];
    lives.watch(player, true);
    this.#index();
    return player;
  }

  readonly #leave = (player: Contestant): void => {
    if (this.byId[player.id] !== player) return;
    this.#drop(player);
    this.fill();
  };

  #drop(player: Contestant): void {
    this.#bench(player);
    player.link.remove();
    this.byId[player.id] = undefined;
    this.all = this.all.filter((it) => it !== player);
    this.#index();
    player.bot?.bot.dispose?.();
  }

  #bench(player: Contestant): void {
    const { tick, lives } = this.#match;
    if (player.status === 'spectating') return;
    player.entersAt = Math.max(tick + ticksOf(RETURN_DELAY), player.state.thawAt);
    lives.watch(player, false);
    this.#index();
  }

  #enterIfDue(player: Contestant): void {
    if (!player.hasPlace || player.isAway || this.#match.tick < player.entersAt) return;
    this.#match.lives.spawn(player);
    this.#index();
  }

  /** The wanted team, unless it has more people than the other. */
  #chooseTeam(player: Contestant, wanted: Team): Team {
    const { settings, progress } = this.#match;
    if (settings.mode !== 'team') return 0;
    const people = this.#placed().filter((it) => it !== player && !isFiller(it));
    const [first, second] = [1, 2].map((team) => people.filter((it) => it.team === team).length);
    // Bots can make up for people who want to play together.
    const share = this.#createBot ? Math.floor(settings.fillTo / 2) : 0;
    if (wanted !== 0 && (wanted === 1 ? first : second) < share) return wanted;
    if (first !== second) return first < second ? 1 : 2;
    return wanted || (progress.teamScores[1] > progress.teamScores[2] ? 2 : 1);
  }

  #placed(): Contestant[] {
    return this.all.filter(({ hasPlace }) => hasPlace);
  }

  #index(): void {
    this.actors = this.all.filter(({ status }) => status !== 'spectating');
    this.bots = this.all.filter(({ bot }) => bot);
    this.remotes = this.all.filter(({ isRemote }) => isRemote).length;
  }
}

const isFiller = ({ bot }: Contestant): boolean => bot !== undefined && bot.index >= 0;
