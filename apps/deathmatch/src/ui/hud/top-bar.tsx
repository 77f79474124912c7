import type { Standing } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { enamelOf } from '../../effects/colors.js';
import { useUi } from '../context.js';
import { Name } from '../parts/controls.js';

/** Seconds left at which the clock turns urgent. */
const LAST_SECONDS = 30;
const MOST_PIPS = 12;

export const plays = ({ status }: Standing): boolean => status !== 'spectating';

/** From 1. Equal scores share a place. */
export const placeOf = (standings: readonly Standing[], { score }: Standing): number =>
  1 + standings.filter((other) => plays(other) && other.score > score).length;

export const formatClock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export function TopBar(): VNode {
  const isTeams = useUi().game.client.value?.settings?.mode === 'team';
  return (
    <div class="top-bar">
      {isTeams ? <TeamScore team={1} /> : <PlayerScore isOwn />}
      <Clock />
      {isTeams ? <TeamScore team={2} /> : <PlayerScore isOwn={false} />}
    </div>
  );
}

function Clock(): VNode {
  const { game, gauges, t } = useUi();
  const [seconds, phase] = [gauges.clock.value, gauges.phase.value];
  const count = game.client.value?.settings?.scoreLimit ?? 0;
  const runs = seconds >= 0 && phase !== 'countdown';
  return (
    <div class="clock" data-urgent={runs && (seconds <= LAST_SECONDS || phase === 'overtime')}>
      <b data-hud="clock">{runs ? formatClock(seconds) : '–:––'}</b>
      <small>{phase === 'playing' ? t('hud.goal', { count }) : t(`phase.${phase}`)}</small>
    </div>
  );
}

/** One's own score, or the best of the others. A spectator has that of whom it follows, or the first. */
function PlayerScore({ isOwn }: { isOwn: boolean }): VNode {
  const { game, gauges, t } = useUi();
  const players = gauges.standings.value.filter(plays);
  const ids = [game.client.value?.id, gauges.followed.value];
  const own = players.find(({ id }) => ids.includes(id)) ?? players.at(0);
  const shown = isOwn ? own : players.find((other) => other !== own);
  if (!shown) return <div class="side" data-empty />;
  return (
    <div class="side" style={{ '--enamel': enamelOf(shown.id, 0) }}>
      <b data-hud={isOwn ? 'score' : 'rival-score'}>{String(shown.score)}</b>
      <span>
        <Name name={shown.name} />
        <small>{t('hud.place', { place: placeOf(players, shown), count: players.length })}</small>
      </span>
    </div>
  );
}

function TeamScore({ team }: { team: 1 | 2 }): VNode {
  const { game, gauges, t } = useUi();
  const members = gauges.standings.value.filter((one) => plays(one) && one.team === team);
  const isOwn = members.some(({ id }) => id === game.client.value?.id);
  return (
    <div class="side" data-own={isOwn} style={{ '--enamel': enamelOf(0, team) }}>
      <b data-hud={isOwn ? 'score' : 'rival-score'}>{gauges.teamScores[team].value}</b>
      <span>
        <span class="name">{t(`team.${team}`)}</span>
        <span class="pips">
          {members
            .sort((a, b) => a.id - b.id)
            .slice(0, MOST_PIPS)
            .map(({ id, status }) => (
              <i key={id} data-frozen={status === 'frozen'} />
            ))}
        </span>
      </span>
    </div>
  );
}
