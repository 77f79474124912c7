import type { ZfxError } from '@zfx/core';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { explain } from '../../strings/index.js';
import { useUi } from '../context.js';
import { Button } from '../parts/controls.js';
import { Icon, Logo } from '../parts/icons.js';
import { Screen } from '../parts/screen.js';

const TIPS = 6;

export function Loading(): VNode {
  const { game, strings, t } = useUi();
  const [state, progress] = [game.state.value, game.progress.value];
  const tip = useMemo(() => 1 + Math.floor(Math.random() * TIPS), []);
  const cause = state === 'reconnecting' && game.client.value?.error;
  const done = progress?.done;

  function step(): string {
    if (state === 'starting') return t('loading.starting');
    if (state === 'reconnecting') return t('hud.reconnecting');
    if (progress) return t(`loading.${progress.step}`);
    return t(
      state === 'loading' || game.isOffline.value ? 'loading.prepare' : 'loading.connecting',
    );
  }

  return (
    <Screen name="loading" label={t('loading.title')} first="none">
      <Logo title={t('title')} />
      <h1>{progress?.level}</h1>
      <span
        class="progress"
        role="progressbar"
        aria-label={t('loading.title')}
        aria-valuenow={done === undefined ? undefined : Math.round(done * 100)}
      >
        <i style={{ scale: done === undefined ? undefined : `${done} 1` }} />
      </span>
      <p role="status">
        {cause && `${explain(strings, cause).what}. `}
        {step()}
      </p>
      <p class="tip">{t(`tip.${tip}`)}</p>
      {state !== 'starting' && (
        <Button id="back" onClick={() => game.leave()}>
          {t('cancel')}
        </Button>
      )}
    </Screen>
  );
}

export function Fault({ error }: { error: ZfxError }): VNode {
  const { game, settings, strings, t } = useUi();
  const { what, advice } = explain(strings, error);
  const isFatal = game.state.value === 'failed';
  const needsReload = isFatal || /wrong-version|wrong-level|bad-server/.test(error.code);
  const isGone = /no-match|no-room|room-closed/.test(error.code);
  const match = needsReload || isGone ? undefined : game.lastLink;

  function reload(): void {
    const url = new URL(location.href);
    if (isFatal) {
      // There is no menu in which to take back a back end that does not start.
      settings.set('backend', 'auto');
      url.searchParams.delete('backend');
    }
    history.replaceState(history.state, '', url);
    location.reload();
  }

  function back(): void {
    game.clearError();
    if (game.isEmbedded) game.leave();
  }

  return (
    <Screen name="fault" label={what} first={isFatal ? 'reload' : 'back'}>
      <section class="panel glass" role="alert">
        <header>
          <Icon name="warning" />
          <h1>{what}</h1>
        </header>
        <div class="body">
          <p>{advice}</p>
          <code lang="en">
            {error.message} ({error.code})
          </code>
        </div>
        <footer>
          {(!isFatal || game.isEmbedded) && (
            <Button id="back" icon="previous" onClick={back}>
              {t('back')}
            </Button>
          )}
          {match && error.code === 'deathmatch/full' && (
            <Button id="watch" onClick={() => game.join({ match, spectate: true })}>
              {t('menu.spectate')}
            </Button>
          )}
          {match && (
            <Button id="retry" kind="main" onClick={() => game.join({ match })}>
              {t('retry')}
            </Button>
          )}
          {needsReload && !game.isEmbedded && (
            <Button id="reload" kind="main" onClick={reload}>
              {t('reload')}
            </Button>
          )}
        </footer>
      </section>
    </Screen>
  );
}
