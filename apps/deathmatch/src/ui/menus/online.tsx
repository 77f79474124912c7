import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { addressOf } from '../../console/game-commands.js';
import { explain } from '../../strings/index.js';
import { useUi } from '../context.js';
import { Button, Field } from '../parts/controls.js';
import { Panel } from '../parts/screen.js';
import { useServer, type ServerAnswer } from './use-server.js';

const MAX_ADDRESS_LENGTH = 1024;

export function Online(): VNode {
  const { game, settings, panel, t } = useUi();
  const answer = useServer().value;
  const address = addressOf(game, settings);
  const link = useSignal('');
  const isReady = answer.state === 'ready';
  return (
    <Panel
      name="online"
      label={t('menu.online')}
      first={game.hasServer.value || address ? 'back' : 'server'}
      onBack={() => (panel.value = undefined)}
      actions={
        <>
          <Button
            id="host"
            disabled={!isReady || !answer.info.allowCreate}
            onClick={() => (panel.value = 'host')}
          >
            {t('online.host')}
          </Button>
          <Button id="join" kind="main" disabled={!isReady} onClick={() => game.join({ address })}>
            {t('online.quick')}
          </Button>
        </>
      }
    >
      {!game.hasServer.value && (
        <form class="joined" onSubmit={(event) => event.preventDefault()}>
          <Field
            id="server"
            label={t('setting.server')}
            value={settings.server.value}
            placeholder={t('online.exampleAddress')}
            maxLength={MAX_ADDRESS_LENGTH}
            onChange={(text) => settings.set('server', text)}
          />
          <Button id="connect" submits>
            {t('online.connect')}
          </Button>
        </form>
      )}
      <form
        class="joined"
        onSubmit={(event) => {
          event.preventDefault();
          if (link.value) game.join({ match: link.value, address });
        }}
      >
        <Field
          id="link"
          label={t('online.link')}
          value={link.value}
          placeholder={t('online.exampleLink')}
          onChange={(text) => (link.value = text)}
        />
        <Button id="join-link" submits>
          {t('online.join')}
        </Button>
      </form>
      <Matches answer={answer} />
    </Panel>
  );
}

/** Why there is nothing to show of a server. */
export function NoAnswer({ answer }: { answer: ServerAnswer }): VNode {
  const { strings, t } = useUi();
  if (answer.state !== 'failed') return <p class="empty">{t(`online.${answer.state}`)}</p>;
  const { what, advice } = explain(strings, answer.error);
  return (
    <p class="empty warning" role="alert">
      <b>{what}</b>
      {advice}
      <code lang="en">{answer.error.message}</code>
    </p>
  );
}

function Matches({ answer }: { answer: ServerAnswer }): VNode {
  const { game, settings, t } = useUi();
  if (answer.state !== 'ready' || answer.info.matches.length === 0) {
    return <NoAnswer answer={answer} />;
  }
  const { matches, levels } = answer.info;
  const address = addressOf(game, settings);
  return (
    <ul class="matches">
      {matches.map(({ id, title, level, mode, phase, players, bots, maxPlayers }) => (
        <li key={id} class="row" data-match={id}>
          <span class="what">
            <bdi>{title}</bdi>
            <small>
              {levels.find(({ name }) => name === level)?.title ?? level} · {t(`mode.${mode}`)} ·{' '}
              {t(`phase.${phase}`)}
            </small>
          </span>
          <span class="count">
            <b>
              {players}/{maxPlayers}
            </b>
            <small>{t('online.bots', { count: bots })}</small>
          </span>
          <Button id="watch" onClick={() => game.join({ match: id, address, spectate: true })}>
            {t('menu.spectate')}
          </Button>
          <Button
            id="join-match"
            disabled={players >= maxPlayers}
            onClick={() => game.join({ match: id, address })}
          >
            {t(players >= maxPlayers ? 'online.full' : 'online.join')}
          </Button>
        </li>
      ))}
    </ul>
  );
}
