import { useSignal } from '@preact/signals';
import type { Team } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useUi } from '../context.js';
import { brokenLine } from '../hud/feed.js';
import { Scoreboard } from '../hud/scoreboard.js';
import { Button } from '../parts/controls.js';
import { Screen } from '../parts/screen.js';

export function Pause({ first }: { first: string }): VNode {
  const ui = useUi();
  const { game, gauges, panel, t } = ui;
  const broken = brokenLine(ui);
  const client = game.client.value;
  const own = gauges.standings.value.find(({ id }) => id === client?.id);
  const isWatching = gauges.status.value === 'spectating';
  const isTeams = client?.settings?.mode === 'team';
  const teams = (isTeams ? ([1, 2] as const) : ([0] as const)).filter(
    (team) => isWatching || team !== own?.team,
  );
  const heading = t(game.isOffline.value ? 'pause.paused' : 'pause.menu');
  const item = (id: string, text: string, onClick: () => void): VNode => (
    <Button key={id} id={id} kind="item" onClick={onClick}>
      {text}
    </Button>
  );
  /** @param team None to watch. */
  function takeSide(team?: Team): void {
    if (team === undefined) client?.spectate();
    else client?.play(team);
    game.resume();
  }
  return (
    <Screen name="pause" label={heading} first={first}>
      <nav>
        <h1>{heading}</h1>
        {!game.isOffline.value && (
          <p class={broken ? 'note warning' : 'note'} role="status">
            {broken ?? t('pause.goesOn')}
          </p>
        )}
        <Button id="resume" kind="main" icon="play" onClick={() => game.resume()}>
          {t('pause.resume')}
        </Button>
        {teams.map((team) =>
          item(
            `team-${team}`,
            team ? t('pause.joinTeam', { team: t(`team.${team}`) }) : t('pause.join'),
            () => takeSide(team),
          ),
        )}
        {!isWatching && item('spectate', t('menu.spectate'), () => takeSide())}
        {item('settings', t('menu.settings'), () => (panel.value = 'settings'))}
        {item('help', t('menu.help'), () => (panel.value = 'help'))}
        {item('leave', t(game.isEmbedded ? 'pause.toEditor' : 'pause.leave'), () => game.leave())}
      </nav>
      <div class="aside">
        {game.link.value && <Invitation link={game.link.value} />}
        <Scoreboard scrolls />
      </div>
    </Screen>
  );
}

function Invitation({ link }: { link: string }): VNode {
  const { t } = useUi();
  const field = useRef<HTMLInputElement>(null);
  const outcome = useSignal<'copy' | 'copied' | 'copyByHand'>('copy');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      outcome.value = 'copied';
    } catch {
      // A page that is not served securely, as on a home network, has no clipboard.
      field.current?.select();
      outcome.value = document.execCommand('copy') ? 'copied' : 'copyByHand';
    }
  }

  return (
    <div class="joined glass">
      <label class="row">
        <span class="label">{t('pause.invite')}</span>
        <input
          ref={field}
          class="control"
          type="text"
          data-hud="link"
          readOnly
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </label>
      <Button id="copy" onClick={() => void copy()}>
        {t(`pause.${outcome.value}`)}
      </Button>
    </div>
  );
}
