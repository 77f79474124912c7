import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { ConsoleView } from './console-view.js';
import { useUi } from './context.js';
import { Hud } from './hud/hud.js';
import { Help } from './menus/help.js';
import { Host } from './menus/host.js';
import { Online } from './menus/online.js';
import { Options } from './menus/options.js';
import { Pause } from './menus/pause.js';
import { Fault, Loading } from './menus/status.js';
import { Title } from './menus/title.js';

const PANELS = { online: Online, host: Host, settings: Options, help: Help };

export function App(): VNode {
  const { game, strings, device, typing } = useUi();
  return (
    <div class="interface" lang={strings.language.value} data-device={device.value}>
      {game.view.value && <Hud />}
      <Screens />
      {typing.value === 'console' && <ConsoleView />}
    </div>
  );
}

/** One at a time. */
function Screens(): VNode | null {
  const { game, panel, typing } = useUi();
  const state = game.state.value;
  const isInMatch = game.view.value !== undefined;
  /** A menu takes up the focus where the player left it for a panel. */
  const cameFrom = useMemo<{ current?: string | undefined }>(() => ({}), [isInMatch]);
  const isIdle = state === 'menu' || state === 'starting';
  if (game.error.value && !isInMatch && (isIdle || state === 'failed')) {
    return <Fault error={game.error.value} />;
  }
  if (isIdle && game.isEmbedded) return null;
  if (!isInMatch && state !== 'menu') return <Loading />;
  if (isInMatch && !game.isPaused.value) {
    cameFrom.current = undefined;
    return null;
  }
  if (typing.value === 'console') return null;
  if (panel.value) {
    const Open = PANELS[panel.value];
    cameFrom.current = panel.value === 'host' ? 'online' : panel.value;
    return <Open />;
  }
  if (isInMatch) return <Pause first={cameFrom.current ?? 'resume'} />;
  return <Title first={cameFrom.current ?? 'play'} />;
}
