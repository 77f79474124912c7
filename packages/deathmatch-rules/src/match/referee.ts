import { RULES, ticksOf } from '../rules.js';
import type { MatchPhase, Team } from '../types.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

/** Below any, and still a small integer. */
const LOWEST_SCORE = -(2 ** 29);

/** Keeps the score and the clock. */
export class Referee {
  readonly #match: MatchCore;
  /** The one player or team that leads, or -1, and the highest score. */
  #leader = -1;
  #best = 0;

  constructor(match: MatchCore) {
    this.#match = match;
    match.progress.winner = -1;
  }

  get #counts(): boolean {
    const { phase } = this.#match.progress;
    return phase === 'playing' || phase === 'overtime';
  }

  /** A rival's freeze earns a point; one's own, or a team-mate's, costs one. */
  scoreFreeze(victim: Contestant, by: Contestant | undefined): void {
    if (!this.#counts) return;
    victim.timesFrozen++;
    const isEarned = by !== undefined && !by.isMateOf(victim);
    const scorer = by ?? victim;
    scorer.score += isEarned ? 1 : -1;
    scorer.hasNews = true;
    this.scoreTeam(scorer.team, isEarned ? 1 : -1);
    if (!isEarned) return;
    by.freezes++;
    by.bestStreak = Math.max(by.bestStreak, by.streak);
  }

  scoreRescue(rescuer: Contestant): void {
    if (!this.#counts) return;
    rescuer.rescues++;
    rescuer.score++;
    rescuer.hasNews = true;
  }

  scoreTeam(team: Team, points: number): void {
    if (team !== 0 && this.#counts) this.#match.progress.teamScores[team] += points;
  }

  update(): void {
    const { progress, settings, tick, roster, lives } = this.#match;
    const isTimeUp = progress.phaseEndsAt > 0 && tick >= progress.phaseEndsAt;
    if (progress.phase === 'waiting' && this.#hasRivals()) {
      // Those who were practising start again like everyone else.
      for (const player of roster.actors) if (tick - player.spawnedAt > 1) lives.spawn(player);
      this.#begin('countdown', RULES.countdownTime);
    } else if (progress.phase === 'countdown' && isTimeUp) {
      for (const player of roster.all) player.shots = player.hits = player.streak = 0;
      this.#begin('playing', settings.timeLimit);
    } else if (this.#counts) {
      this.#findLeader();
      const isReached = settings.scoreLimit > 0 && this.#best >= settings.scoreLimit;
      const isOvertime = progress.phase === 'overtime';
      if (this.#leader >= 0 ? isReached || isTimeUp || isOvertime : isTimeUp && isOvertime)
        this.#end();
      else if (isTimeUp) this.#begin('overtime', RULES.overtime);
    }
  }

  #hasRivals(): boolean {
    const { actors } = this.#match.roster;
    for (let i = 1; i < actors.length; i++) if (!actors[i].isMateOf(actors[0])) return true;
    return false;
  }

  #findLeader(): void {
    const { progress, settings, roster } = this.#match;
    this.#leader = -1;
    this.#best = LOWEST_SCORE;
    if (settings.mode === 'team') {
      this.#consider(1, progress.teamScores[1]);
      this.#consider(2, progress.teamScores[2]);
      return;
    }
    for (let i = 0; i < roster.all.length; i++) {
      if (roster.all[i].hasPlace) this.#consider(roster.all[i].id, roster.all[i].score);
    }
  }

  #consider(who: number, score: number): void {
    if (score >= this.#best) this.#leader = score > this.#best ? who : -1;
    this.#best = Math.max(this.#best, score);
  }

  #end(): void {
    this.#match.progress.winner = this.#leader;
    for (const player of this.#match.roster.all) player.hasNews = true;
    this.#begin('ended', RULES.endTime);
  }

  #begin(phase: MatchPhase, seconds: number): void {
    const { progress, tick, announcer } = this.#match;
    progress.phase = phase;
    progress.phaseEndsAt = seconds > 0 ? tick + ticksOf(seconds) : 0;
    const event = announcer.begin('phase', -1);
    event.text = phase;
    announcer.tell(event);
  }
}
