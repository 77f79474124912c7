import { RULES } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useUi } from '../context.js';
import { Key } from '../parts/controls.js';
import { Icon } from '../parts/icons.js';
import { Panel } from '../parts/screen.js';

const TOPICS = ['heat', 'frost', 'bolt', 'beam', 'plate', 'overdrive'] as const;
const ACTIONS = ['fire', 'jump', 'crouch', 'use', 'switchWeapon', 'scores', 'chat'] as const;
const NUMBERS = {
  bolts: RULES.energy.full / RULES.bolt.damage,
  beam: RULES.beam.damage,
  share: RULES.plates.share * 100,
  seconds: RULES.overdrive.time,
};

export function Help(): VNode {
  const { panel, device, t } = useUi();
  return (
    <Panel name="help" label={t('menu.help')} first="back" onBack={() => (panel.value = undefined)}>
      <ul class="topics">
        {TOPICS.map((topic) => {
          const [heading, text] = t(`help.${topic}`, NUMBERS).split('\n');
          return (
            <li key={topic}>
              <Icon name={topic} />
              <h2>{heading}</h2>
              <p>{text}</p>
            </li>
          );
        })}
      </ul>
      {device.value === 'touch' ? (
        <p class="note">{t('help.touch')}</p>
      ) : (
        <ul class="keys">
          <li>
            <Key action="forward" />
            {device.value === 'keyboard' &&
              (['left', 'back', 'right'] as const).map((one) => <Key key={one} action={one} />)}
            {t('help.move')}
          </li>
          {ACTIONS.filter((one) => one !== 'chat' || device.value === 'keyboard').map((action) => (
            <li key={action}>
              <Key action={action} />
              {t(`action.${action}`)}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
