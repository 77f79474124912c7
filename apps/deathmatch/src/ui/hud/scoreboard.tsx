import type { Standing } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { enamelOf } from '../../effects/colors.js';
import { useUi } from '../context.js';
import { Name } from '../parts/controls.js';
import { Icon } from '../parts/icons.js';
import { placeOf, plays } from './top-bar.js';

/** As many as fit where nobody can scroll. One's own row is always among them. */
const MOST_ROWS = 16;
/** Above so many, rows are made smaller. */
const ROOMY_ROWS = 8;

export const accuracyOf = ({ shots, hits }: Standing): number =>
  shots > 0 ? Math.min(100, Math.round((hits / shots) * 100)) : 0;

export function Scoreboard({ scrolls = false }: { scrolls?: boolean }): VNode {
  const { game, gauges, t } = useUi();
  const client = game.client.value;
  const mode = client?.settings?.mode ?? 'deathmatch';
  const standings = gauges.standings.value;
  const players = standings.filter(plays);
  const watchers = standings.filter((one) => !plays(one));
  const teams = mode === 'team' ? ([1, 2] as const) : ([0] as const);
  const most = scrolls ? Infinity : MOST_ROWS / teams.length;
  return (
    <section class="scoreboard glass" data-dense={players.length + teams.length > ROOMY_ROWS + 1}>
      <header>
        <h2>{game.titleOf(client?.levelName ?? '')}</h2>
        <small>
          {t(`mode.${mode}`)} · {t('hud.goal', { count: client?.settings?.scoreLimit ?? 0 })}
        </small>
      </header>
      {teams.map((team) => (
        <Table key={team} team={team} rows={players.filter((it) => it.team === team)} most={most} />
      ))}
      {watchers.length > 0 && (
        <p class="watchers">
          <small>{t('scores.spectators')}</small>
          {watchers.map(({ id, name }) => (
            <Name key={id} name={name} />
          ))}
        </p>
      )}
    </section>
  );
}

function Table(props: { team: 0 | 1 | 2; rows: readonly Standing[]; most: number }): VNode {
  const { team, rows, most } = props;
  const { game, gauges, t } = useUi();
  const ownId = game.client.value?.id;
  const room = rows.findIndex(({ id }) => id === ownId) >= most ? most - 1 : most;
  const shown = rows.filter(({ id }, at) => at < room || id === ownId);
  return (
    <table data-team={team} style={team > 0 ? { '--enamel': enamelOf(0, team) } : undefined}>
      <thead>
        <tr>
          <th colSpan={2} class="who">
            {team > 0 ? t(`team.${team}`) : t('scores.player')}
            {team > 0 && <b>{gauges.teamScores[team].value}</b>}
            {shown.length < rows.length && (
              <small>{t('scores.more', { count: rows.length - shown.length })}</small>
            )}
          </th>
          <th>{t('scores.score')}</th>
          <th>{t(team > 0 ? 'scores.rescues' : 'scores.streak')}</th>
          <th>{t('scores.frozen')}</th>
          <th class="extra">{t('scores.accuracy')}</th>
          <th class="extra">{t('scores.ping')}</th>
        </tr>
      </thead>
      <tbody>
        {shown.map((one) => (
          <tr key={one.id} data-player={one.id} data-own={one.id === ownId} data-away={one.isAway}>
            <td class="place">{placeOf(rows, one)}</td>
            <td class="who">
              <Name name={one.name} color={enamelOf(one.id, one.team)} />
              {one.status === 'frozen' && <Icon name="frost" label={t('hud.frozen')} />}
            </td>
            <td class="score">{one.score}</td>
            <td>{team > 0 ? one.rescues : one.bestStreak}</td>
            <td>{one.timesFrozen}</td>
            <td class="extra">{t('percent', { value: accuracyOf(one) })}</td>
            <td class="extra ping">
              {one.isBot ? t('scores.bot') : one.isAway ? t('scores.away') : one.ping}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
