import { vec3 } from '@zfx/zfx3d';
import { eyeOf } from '../play/aim.js';
import { RESCUE_STEPS } from '../play/schema.js';
import { RULES, ticksOf } from '../rules.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

/** How the frozen come back: by time, by a team-mate's warmth, or with their whole team. */
export class Thawing {
  readonly #match: MatchCore;
  readonly #from = vec3.create();
  readonly #to = vec3.create();

  constructor(match: MatchCore) {
    this.#match = match;
  }

  update(): void {
    const { roster, tick, settings, progress } = this.#match;
    if (progress.phase === 'ended') return;
    const { actors } = roster;
    for (let i = 0; i < actors.length; i++) {
      const player = actors[i];
      if (player.status !== 'frozen') continue;
      // Choosing a spawn point takes many rays, so it waits for a tick with no snapshot.
      if (tick >= player.state.thawAt && tick % 2 === 1) this.#thaw(player, undefined);
      else if (!player.isLost) this.#warm(player);
    }
    if (settings.mode !== 'team') return;
    this.#checkWipe(1);
    this.#checkWipe(2);
  }

  #warm(player: Contestant): void {
    const needed = ticksOf(RULES.thaw.rescueTime);
    const rescuer = this.#findRescuer(player);
    // Warmth fades as fast as it came, so one may dodge and come back.
    player.ticksWarmed = Math.max(0, player.ticksWarmed + (rescuer ? 1 : -1));
    player.state.rescue = Math.ceil((player.ticksWarmed / needed) * RESCUE_STEPS);
    if (player.ticksWarmed >= needed) this.#thaw(player, rescuer);
  }

  #findRescuer(player: Contestant): Contestant | undefined {
    const {
      roster: { actors },
      arena,
    } = this.#match;
    for (let i = 0; i < actors.length; i++) {
      const mate = actors[i];
      if (mate.status !== 'active' || !mate.isMateOf(player)) continue;
      if (vec3.distance(mate.state.position, player.state.position) > RULES.thaw.reach) continue;
      if (
        arena.world.tracer.lineOfSight(eyeOf(this.#from, mate.state), eyeOf(this.#to, player.state))
      )
        return mate;
    }
    return undefined;
  }

  #thaw(player: Contestant, rescuer: Contestant | undefined): void {
    const { announcer, lives, referee, counters } = this.#match;
    const event = announcer.begin('thaw', player.id, player.state.position);
    event.other = rescuer?.id ?? -1;
    announcer.tell(event);
    if (!rescuer) return lives.spawn(player);
    lives.revive(player);
    counters.rescues++;
    referee.scoreRescue(rescuer);
  }

  #checkWipe(team: 1 | 2): void {
    const {
      roster: { actors },
      tick,
      announcer,
      referee,
    } = this.#match;
    let members = 0;
    let waiting = 0;
    for (let i = 0; i < actors.length; i++) {
      if (actors[i].team !== team) continue;
      if (actors[i].status === 'active') return;
      members++;
      if (!actors[i].isLost) waiting++;
    }
    if (waiting === 0) return;
    for (const player of actors) {
      if (player.team !== team) continue;
      player.isLost = true;
      player.state.rescue = 0;
      player.state.thawAt = tick + ticksOf(RULES.thaw.time);
    }
    if (members < 2) return;
    referee.scoreTeam(team === 1 ? 2 : 1, RULES.wipeBonus);
    const event = announcer.begin('wipe', -1);
    event.amount = team;
    announcer.tell(event);
  }
}
