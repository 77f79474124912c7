import { signal } from '@preact/signals';
import { RULES, type MatchPhase, type MatchView, type Standing } from '@zfx/deathmatch-rules';
import type { PlayerStatus, Weapon } from '@zfx/deathmatch-rules';
import { Gaze } from './gaze.js';

/** Seconds between two looks at what lies ahead, which take rays. */
const GAZE_INTERVAL = 0.1;
const RESCUE_STEPS = 20;

const secondsTo = (tick: number, now: number): number =>
  Math.max(0, Math.ceil((tick - now) / RULES.tickRate));

/**
 * The view's changing fields as signals, each rounded to what the HUD shows of it. A frame in which
 * none of them changes touches no element.
 */
export class Gauges {
  readonly status = signal<PlayerStatus>('active');
  readonly energy = signal(0);
  readonly plates = signal(0);
  readonly cells = signal(0);
  readonly hasBeam = signal(false);
  readonly weapon = signal<Weapon>('bolt');
  readonly isCharging = signal(false);
  readonly isShielded = signal(false);
  /** Whole seconds left. The clock is -1 while none runs. */
  readonly overdrive = signal(0);
  readonly thaw = signal(0);
  readonly clock = signal(-1);
  /** How far a team-mate has got with thawing the player, from 0 to 1. */
  readonly rescue = signal(0);
  readonly phase = signal<MatchPhase>('waiting');
  readonly teamScores = [signal(0), signal(0), signal(0)] as const;
  readonly winner = signal(-1);
  readonly standings = signal<readonly Standing[]>([]);
  /** Whether it is out of play only for a moment, as after a change of team. */
  readonly isWaiting = signal(false);
  /** Ids, or -1: whom a spectator follows, and who is under the crosshair. */
  readonly followed = signal(-1);
  readonly target = signal(-1);
  readonly usable = signal<'door' | 'button' | undefined>(undefined);
  readonly #gaze = new Gaze();
  #sinceGaze = 0;

  update(view: MatchView, id: number, seconds: number): void {
    const { self, tick, progress, secondsLeft } = view;
    const isFrozen = self.status === 'frozen';
    this.status.value = self.status;
    this.energy.value = Math.ceil(self.energy);
    this.plates.value = Math.ceil(self.plates);
    this.cells.value = self.cells;
    this.hasBeam.value = self.hasBeam;
    this.weapon.value = self.weapon;
    this.isCharging.value = tick < self.beamReadyAt;
    this.isShielded.value = tick < self.shieldUntil;
    this.overdrive.value = secondsTo(self.overdriveUntil, tick);
    this.thaw.value = isFrozen ? secondsTo(self.thawAt, tick) : 0;
    const rescue = isFrozen ? (view.player(id)?.rescue ?? 0) : 0;
    this.rescue.value = Math.round(rescue * RESCUE_STEPS) / RESCUE_STEPS;
    this.clock.value = secondsLeft === Infinity ? -1 : Math.max(0, Math.ceil(secondsLeft));
    this.phase.value = progress.phase;
    this.teamScores[1].value = progress.teamScores[1];
    this.teamScores[2].value = progress.teamScores[2];
    this.winner.value = progress.winner;
    this.isWaiting.value = self.status === 'spectating' && self.mode !== 'noclip';
    this.followed.value = self.status === 'spectating' && view.eyeOf !== id ? view.eyeOf : -1;

    this.#sinceGaze += seconds;
    if (this.#sinceGaze < GAZE_INTERVAL) return;
    this.#sinceGaze = 0;
    this.target.value = isFrozen ? -1 : this.#gaze.player(view);
    this.usable.value = self.status === 'active' ? this.#gaze.usable(view) : undefined;
  }
}
