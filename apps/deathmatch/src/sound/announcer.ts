import type { MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import type { Bank } from './bank.js';

/** The last seconds of play that are counted down. */
const FINAL_SECONDS = 5;

/** The signals of the match itself: its countdowns, its start and its end. */
export class Announcer {
  readonly #bank: Bank;
  #second = -1;
  /** A `phase` event before the first update only tells how the match stood when one came in. */
  #isListening = false;

  constructor(bank: Bank) {
    this.#bank = bank;
  }

  update({ progress: { phase }, secondsLeft }: MatchView): void {
    const isCounted = phase !== 'ended' && secondsLeft > 0 && secondsLeft <= FINAL_SECONDS;
    const second = isCounted ? Math.ceil(secondsLeft) : -1;
    if (second > 0 && second !== this.#second) this.#bank.play('countdown');
    this.#second = second;
    this.#isListening = true;
  }

  onEvent({ type, text, amount }: Readonly<MatchEvent>, view: MatchView): void {
    if (type !== 'wipe' && type !== 'phase') return;
    const bank = this.#bank;
    const own = view.players.find(({ isSelf }) => isSelf);
    if (type === 'wipe') bank.play(amount === own?.team ? 'defeat' : 'match-start', { pitch: 1.5 });
    if (type !== 'phase' || !this.#isListening) return;
    if (text === 'playing' || text === 'overtime') bank.play('match-start');
    if (text !== 'ended') return;
    const hasLost = own !== undefined && view.progress.winner !== (own.team || own.id);
    bank.play(hasLost ? 'defeat' : 'victory');
  }
}
