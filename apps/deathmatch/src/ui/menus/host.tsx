import { useSignal } from '@preact/signals';
import { resolveSettings, type MatchRequest } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { addressOf } from '../../console/game-commands.js';
import { useUi } from '../context.js';
import { Button, Field, Stepper, Switch } from '../parts/controls.js';
import { Panel } from '../parts/screen.js';
import { NoAnswer } from './online.js';
import { Choice } from './setting-rows.js';
import { useServer } from './use-server.js';

const AMOUNTS = {
  maxPlayers: [2, 4, 6, 8, 12, 16, 24, 32, 64],
  fillTo: [0, 2, 4, 6, 8, 12, 16],
  scoreLimit: [5, 10, 15, 20, 30, 50, 100, 0],
  timeLimit: [180, 300, 480, 600, 900, 1200, 0],
};
const MAX_TITLE_LENGTH = 40;

export function Host(): VNode {
  const { game, settings, panel, t } = useUi();
  const answer = useServer().value;
  const name = settings.name.value;
  const chosen = useSignal<MatchRequest>({
    title: name ? t('host.defaultTitle', { name }) : t('title'),
    listed: true,
  });
  const level = useSignal('');
  const change = (part: MatchRequest): void => void (chosen.value = { ...chosen.value, ...part });
  const defaults = resolveSettings({ mode: settings.mode.value, fillTo: 4 });
  const { mode, scoreLimit, timeLimit, maxPlayers, fillTo, friendlyFire, title } = defaults;
  const request = {
    // What is shown is what is asked for, whatever the server's own defaults are.
    ...{ mode, scoreLimit, timeLimit, maxPlayers, fillTo, friendlyFire, title },
    botSkill: settings.skill.value,
    ...chosen.value,
    ...(level.value && { levels: [level.value] }),
  };
  const levels = answer.state === 'ready' ? answer.info.levels : [];

  const amount = (id: keyof typeof AMOUNTS, unit = 1): VNode => (
    <Stepper
      id={id}
      label={t(`host.${id}`)}
      value={request[id]}
      choices={AMOUNTS[id].filter((count) => id !== 'fillTo' || count <= request.maxPlayers)}
      textOf={(count) => t(`host.${id}.value`, { count: count / unit })}
      onChange={(count) =>
        change({
          fillTo: Math.min(request.fillTo, id === 'maxPlayers' ? count : Infinity),
          [id]: count,
        })
      }
    />
  );
  const flag = (id: 'friendlyFire' | 'listed'): VNode => (
    <Switch
      id={id}
      label={t(`host.${id}`)}
      value={request[id] ?? false}
      onChange={(value) => change({ [id]: value })}
    />
  );
  return (
    <Panel
      name="host"
      label={t('online.host')}
      first="create"
      onBack={() => (panel.value = 'online')}
      actions={
        <Button
          id="create"
          kind="main"
          onClick={() => game.host(request, addressOf(game, settings))}
        >
          {t('host.create')}
        </Button>
      }
    >
      {answer.state === 'failed' && <NoAnswer answer={answer} />}
      <Field
        id="title"
        label={t('host.title')}
        value={request.title}
        maxLength={MAX_TITLE_LENGTH}
        onChange={(title) => change({ title })}
      />
      <Stepper
        id="arena"
        label={t('setting.arena')}
        value={level.value}
        choices={['', ...levels.map((one) => one.name)]}
        textOf={(value) => levels.find((one) => one.name === value)?.title ?? t('host.rotation')}
        onChange={(value) => (level.value = value)}
      />
      <Choice name="mode" />
      {request.mode === 'team' && flag('friendlyFire')}
      {amount('scoreLimit')}
      {amount('timeLimit', 60)}
      {amount('maxPlayers')}
      {amount('fillTo')}
      {request.fillTo > 0 && <Choice name="skill" />}
      {flag('listed')}
    </Panel>
  );
}
