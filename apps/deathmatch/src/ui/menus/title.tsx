import type { VNode } from 'preact';
import { botMatch, chosenLevel, offeredLevels } from '../../console/game-commands.js';
import { RANGES } from '../../settings/variables.js';
import { useUi } from '../context.js';
import { Button, Stepper } from '../parts/controls.js';
import { Logo } from '../parts/icons.js';
import { Screen } from '../parts/screen.js';
import { Choice, NameField } from './setting-rows.js';

const BOT_COUNTS = Array.from({ length: RANGES.bots.max }, (_, i) => i + 1);

export function Title({ first }: { first: string }): VNode {
  const { game, settings, panel, t } = useUi();
  const item = (id: 'online' | 'settings' | 'help'): VNode => (
    <Button id={id} kind="item" onClick={() => (panel.value = id)}>
      {t(`menu.${id}`)}
    </Button>
  );
  return (
    <Screen name="title" label={t('title')} first={first}>
      <header>
        <Logo title={t('title')} />
        <p>{t('tagline')}</p>
      </header>
      <div class="quick">
        <Button
          id="play"
          kind="main"
          icon="play"
          onClick={() => game.playBots(botMatch(game, settings))}
        >
          {t('menu.play')}
        </Button>
        <div class="glass">
          <Stepper
            id="arena"
            label={t('setting.arena')}
            value={chosenLevel(game, settings) ?? ''}
            choices={offeredLevels(game)}
            textOf={(name) => game.titleOf(name)}
            onChange={(name) => settings.set('arena', name)}
          />
          <Choice name="mode" />
          <Stepper
            id="bots"
            label={t('setting.bots')}
            value={settings.bots.value}
            choices={BOT_COUNTS}
            textOf={String}
            onChange={(count) => settings.set('bots', count)}
          />
          <Choice name="skill" />
        </div>
      </div>
      <nav>
        {item('online')}
        {item('settings')}
        {item('help')}
      </nav>
      <div class="signature glass">
        <NameField />
      </div>
    </Screen>
  );
}
