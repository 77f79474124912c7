import type { VNode } from 'preact';
import { useUi } from '../context.js';
import { Icon } from '../parts/icons.js';
import { accuracyOf, Scoreboard } from './scoreboard.js';
import { placeOf, plays } from './top-bar.js';

export function EndScreen(): VNode {
  const { game, gauges, t } = useUi();
  const client = game.client.value;
  const [winner, standings] = [gauges.winner.value, gauges.standings.value];
  const isTeams = client?.settings?.mode === 'team';
  const own = standings.find((one) => one.id === client?.id && plays(one));
  const hasWon = own !== undefined && winner === (isTeams ? own.team : own.id);
  const place = own && placeOf(standings, own);
  const name = isTeams && winner > 0 ? t(`team.${winner}`) : client?.standing(winner)?.name;

  function verdict(): string {
    if (winner < 0) return t('end.draw');
    if (hasWon) return t('end.victory');
    if (!place) return t('end.over');
    return isTeams ? t('end.defeat') : t('end.place', { place });
  }

  const figure = (value: string | number, label: string): VNode => (
    <li>
      <b>{value}</b>
      <small>{label}</small>
    </li>
  );
  return (
    <div class="end" data-hud="end" data-won={hasWon}>
      <div class="verdict" role="status">
        <Icon name={hasWon ? 'crown' : 'frost'} />
        <h1>{verdict()}</h1>
        {name && <p>{t('end.wins', { name })}</p>}
        {own && (
          <ul>
            {figure(own.freezes, t('scores.freezes'))}
            {figure(own.bestStreak, t('scores.streak'))}
            {figure(t('percent', { value: accuracyOf(own) }), t('scores.accuracy'))}
          </ul>
        )}
        <Next />
      </div>
      <Scoreboard />
    </div>
  );
}

function Next(): VNode {
  const { game, gauges, t } = useUi();
  const level = game.titleOf(game.client.value?.nextLevelName ?? '');
  return <p class="hint">{t('end.next', { level, seconds: Math.max(0, gauges.clock.value) })}</p>;
}
