import { signal } from '@preact/signals';
import type { Warning } from '@zfx/core';
import type { Cause, ChatLine, Item, MatchEvent, Notice, Standing } from '@zfx/deathmatch-rules';
import { enamelOf } from '../../effects/colors.js';
import type { Game } from '../../game-types.js';
import type { Translate } from '../../strings/index.js';
import { Passing } from './passing.js';

/** A player as it was at the time, since it may leave while its line still shows. */
export interface Someone {
  readonly name: string;
  readonly color: string;
  readonly isSelf: boolean;
}

export interface FeedLine {
  readonly by: Someone | undefined;
  readonly how: Cause | 'thaw';
  readonly whom: Someone;
}

export interface Banner {
  readonly text: string;
  readonly note?: string | undefined;
  readonly tone: 'heat' | 'frost';
}

/** The fewest freezes in one life that are worth a word. */
const STREAK = 3;
/** A blow this close to the vertical comes from no side. */
const LEAST_SIDEWAYS = 0.2;

/** Turns what happens in a match into what the HUD shows for a moment. */
export class News {
  readonly feed = new Passing<FeedLine>(6, 5);
  readonly chat = new Passing<{ from?: Someone; text: string; isTeam?: boolean }>(10, 5, 12);
  /** The match's own, which are large, and the player's deeds, which are not. */
  readonly banners = new Passing<Banner>(2.2, 1);
  readonly deeds = new Passing<Banner>(2.2, 1);
  readonly messages = new Passing<{ text: string }>(4, 1);
  readonly pickups = new Passing<{ item: Item; amount: number }>(2, 3);
  readonly hits = new Passing<{ isFreeze: boolean }>(0.5, 1);
  /** With the yaw at which one would face the blow's source. */
  readonly blows = new Passing<{ yaw: number | undefined }>(1, 4);
  readonly remarks = new Passing<{ text: string }>(12, 2);
  readonly frozenBy = signal<Omit<FeedLine, 'whom'> | undefined>(undefined);
  readonly #ofLevel = [
    ...[this.feed, this.banners, this.deeds, this.messages],
    ...[this.pickups, this.hits, this.blows, this.remarks],
  ];
  readonly #game: Pick<Game, 'client' | 'view'>;
  readonly #t: Translate;
  #leads = false;

  constructor(game: Pick<Game, 'client' | 'view'>, t: Translate) {
    this.#game = game;
    this.#t = t;
  }

  update(seconds: number): void {
    for (let i = 0; i < this.#ofLevel.length; i++) this.#ofLevel[i].update(seconds);
    this.chat.update(seconds);
  }

  startLevel(): void {
    for (const list of this.#ofLevel) list.clear();
    this.frozenBy.value = undefined;
    this.#leads = false;
  }

  hear(event: Readonly<MatchEvent>): void {
    const t = this.#t;
    const id = this.#game.client.value?.id;
    const { type, player, other, amount, text, direction } = event;
    if (type === 'hit' && player === id) {
      const hasSide = other >= 0 && Math.hypot(direction[0], direction[2]) > LEAST_SIDEWAYS;
      this.blows.add({ yaw: hasSide ? Math.atan2(direction[0], direction[2]) : undefined });
    } else if (type === 'hit' && other === id) this.hits.add({ isFreeze: false });
    else if (type === 'freeze') this.#hearFreeze(event);
    else if (type === 'thaw') this.#hearThaw(event);
    else if (type === 'pickup' && player === id) this.pickups.add({ item: event.item, amount });
    else if (type === 'message' && text) this.messages.add({ text });
    else if (type === 'wipe') {
      this.banners.add({ text: t('banner.wipe', { team: t(`team.${amount}`) }), tone: 'frost' });
    } else if (type === 'phase' && text === 'playing') {
      this.banners.add({ text: t('banner.go'), tone: 'heat' });
    } else if (type === 'phase' && text === 'overtime') {
      this.banners.add({ text: t('phase.overtime'), note: t('banner.overtime'), tone: 'heat' });
    }
  }

  hearStandings([first, second]: readonly Standing[]): void {
    const client = this.#game.client.value;
    if (!second || client?.settings?.mode !== 'deathmatch') return;
    // A tie changes nothing, or two who trade freezes would hear of it each time.
    if (first.score === second.score || this.#leads === (first.id === client.id)) return;
    this.#leads = !this.#leads;
    if (this.#game.view.value?.progress.phase !== 'playing') return;
    const text = this.#t(this.#leads ? 'banner.leadTaken' : 'banner.leadLost');
    this.banners.add({ text: '', note: text, tone: this.#leads ? 'heat' : 'frost' });
  }

  hearChat({ player, name, text, isTeam }: ChatLine): void {
    const from = { color: 'inherit', isSelf: false, ...this.#someone(player), name };
    this.chat.add({ from, text, isTeam });
  }

  hearNotice({ type, name, value }: Notice): void {
    const text = this.#t(`notice.${type}`, { name, value });
    this.chat.add({ text });
    if (type === 'draining') this.remarks.add({ text });
  }

  hearWarnings(warnings: readonly Warning[], unknownClasses: readonly string[]): void {
    const count = warnings.filter(({ code }) => code !== 'world/unknown-classes').length;
    if (count < warnings.length) {
      this.remarks.add({ text: this.#t('hud.unknown', { list: unknownClasses.join(', ') }) });
    }
    if (count > 0) this.remarks.add({ text: this.#t('hud.warnings', { count }) });
  }

  #hearFreeze({ player, other, cause, amount }: Readonly<MatchEvent>): void {
    const [whom, by] = [this.#someone(player), other === player ? undefined : this.#someone(other)];
    if (!whom) return;
    this.feed.add({ by, how: cause, whom });
    if (whom.isSelf) this.frozenBy.value = { by, how: cause };
    if (!by?.isSelf) return;
    const client = this.#game.client.value!;
    const team = client.standing(player)?.team;
    const isMate = team !== 0 && team === client.standing(other)?.team;
    this.hits.add({ isFreeze: true });
    this.deeds.add({
      text: this.#t(isMate ? 'deed.frozeMate' : 'deed.froze', { name: whom.name }),
      note: !isMate && amount >= STREAK ? this.#t('deed.streak', { count: amount }) : undefined,
      tone: 'frost',
    });
  }

  #hearThaw({ player, other }: Readonly<MatchEvent>): void {
    const [whom, by] = [this.#someone(player), this.#someone(other)];
    if (whom?.isSelf) this.frozenBy.value = undefined;
    if (!whom || !by) return;
    this.feed.add({ by, how: 'thaw', whom });
    if (by.isSelf) {
      this.deeds.add({ text: this.#t('deed.thawed', { name: whom.name }), tone: 'heat' });
    } else if (whom.isSelf) {
      this.deeds.add({ text: this.#t('deed.thawedBy', { name: by.name }), tone: 'heat' });
    }
  }

  #someone(id: number): Someone | undefined {
    const client = this.#game.client.value;
    const standing = client?.standing(id);
    if (!client || !standing) return undefined;
    return { name: standing.name, color: enamelOf(id, standing.team), isSelf: id === client.id };
  }
}
