import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { createMatch } from '../../match/match.js';
import type { MatchPlayer } from '../../match/types.js';
import { MAX_PLAYERS, TICK_RATE, ticksOf } from '../../rules.js';
import { badSetting } from '../../settings.js';
import type { Cause } from '../../types.js';
import { Tether } from './tether.js';
import { TickTimes } from './tick-times.js';
import type { Incident, Simulation, SimulationOptions } from './types.js';

/** One who stays within so many metres of a spot for so many seconds is stuck. */
const STALL_RADIUS = 2;
const STUCK_TIME = 10;
/** Seconds in a solid. The rules free such a player after two, which must not hide it. */
const EMBEDDED_TIME = 1;
/** Metres: a pit or a small room. */
const PEN_RADIUS = 8;
const MAX_INCIDENTS = 20;

declare const performance: { now(): number };

/** Throws what `createMatch` does. */
export function createSimulation(options: SimulationOptions): Simulation {
  const { level, name, seed, bots, count = 8, mode = 'deathmatch', skill = 'normal' } = options;
  if (!Number.isInteger(count) || count < 1 || count > MAX_PLAYERS)
    throw badSetting('count', count, `a whole number from 1 to ${MAX_PLAYERS}`);
  const settings = { mode, botSkill: skill, fillTo: count, scoreLimit: 0, timeLimit: 0 };
  const match = createMatch({ level, name, seed, bots, settings });
  const watches = match.players.map((player) => ({
    player,
    stall: new Tether(STALL_RADIUS),
    pen: new Tether(PEN_RADIUS),
    footing: vec3.copy(vec3.create(), player.state.position),
    ticksEmbedded: 0,
    wasStuck: false,
  }));
  const times = new TickTimes();
  const freezesByCause: Partial<Record<Cause, number>> = {};
  const incidents: Incident[] = [];
  const firstTick = match.tick;
  const elapsed = (): number => (match.tick - firstTick) / TICK_RATE;
  const note = (kind: Incident['kind'], { name: bot }: MatchPlayer, at: ReadonlyVec3): void => {
    if (incidents.length < MAX_INCIDENTS)
      incidents.push({ kind, bot, seconds: elapsed(), position: [at[0], at[1], at[2]] });
  };

  match.onEvent(({ type, cause, player }) => {
    if (type !== 'freeze') return;
    freezesByCause[cause] = (freezesByCause[cause] ?? 0) + 1;
    const watch = cause === 'void' && watches.find((it) => it.player.id === player);
    if (watch) note('left-world', watch.player, watch.footing);
  });

  function watchOver(watch: (typeof watches)[number]): void {
    const { player, stall } = watch;
    const { state } = player;
    if (state.status !== 'active') return;
    stall.update(state.position);
    watch.pen.update(state.position);
    if (state.grounded) vec3.copy(watch.footing, state.position);
    watch.ticksEmbedded = state.stuck ? watch.ticksEmbedded + 1 : 0;
    if (stall.ticks !== ticksOf(STUCK_TIME) && watch.ticksEmbedded !== ticksOf(EMBEDDED_TIME))
      return;
    watch.wasStuck = true;
    note('stuck', player, state.position);
  }

  return {
    match,
    run(seconds) {
      for (let left = ticksOf(seconds); left > 0; left--) {
        const started = performance.now();
        match.step();
        times.add(performance.now() - started);
        for (let i = 0; i < watches.length; i++) watchOver(watches[i]);
      }
    },
    report: () => ({
      seconds: elapsed(),
      ...match.counters,
      freezesByCause: { ...freezesByCause },
      stuckBots: watches.filter(({ wasStuck }) => wasStuck).length,
      longestStall: Math.max(...watches.map(({ stall }) => stall.longest)) / TICK_RATE,
      longestPenned: Math.max(...watches.map(({ pen }) => pen.longest)) / TICK_RATE,
      tickMsP50: times.within(0.5),
      tickMsP99: times.within(0.99),
      tickMsMax: times.longest,
      incidents: [...incidents],
    }),
    dispose: () => match.dispose(),
  };
}
