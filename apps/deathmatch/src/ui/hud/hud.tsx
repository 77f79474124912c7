import type { VNode } from 'preact';
import { useUi } from '../context.js';
import { togglePause } from '../create-ui.js';
import { Icon, type IconName } from '../parts/icons.js';
import { Centre, Frozen, Spectating } from './centre.js';
import { Chat } from './chat.js';
import { EndScreen } from './end-screen.js';
import { Feed, Remarks } from './feed.js';
import { Frost } from './frost.js';
import { Blows, Markers } from './markers.js';
import { NetGraph } from './net-graph.js';
import { Scoreboard } from './scoreboard.js';
import { TopBar } from './top-bar.js';
import { Arms, Vitals } from './vitals.js';

/** Each part reads its own gauges, so a change draws that part alone. */
export function Hud(): VNode {
  const { game, gauges, settings, showsScores, device } = useUi();
  const status = gauges.status.value;
  const hasEnded = gauges.phase.value === 'ended';
  const isCovered = game.isPaused.value;
  const isPlaying = !hasEnded && !isCovered;
  const isClear = isPlaying && !showsScores.value;
  return (
    <div class="hud" data-status={status}>
      <Frost />
      {isClear && (
        <>
          <TopBar />
          <Markers />
          <Feed />
          <Centre />
          {status === 'active' && <Blows />}
          {status === 'frozen' && <Frozen />}
          {status === 'spectating' && <Spectating />}
        </>
      )}
      {isClear && status !== 'spectating' && (
        <>
          <Vitals />
          <Arms />
        </>
      )}
      {isPlaying && showsScores.value && (
        <div class="scores-over">
          <Scoreboard />
        </div>
      )}
      {hasEnded && !isCovered && <EndScreen />}
      {!isCovered && <Chat />}
      {!isCovered && <Remarks />}
      {!isCovered && device.value === 'touch' && <TouchBar />}
      {!isCovered && settings.netGraph.value && <NetGraph />}
    </div>
  );
}

function TouchBar(): VNode {
  const ui = useUi();
  const { showsScores, typing, game, t } = ui;
  const button = (name: IconName, onClick: () => void): VNode => (
    <button type="button" data-do={name} aria-label={t(`action.${name}`)} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
  return (
    <nav class="touch-bar">
      {button('menu', () => togglePause(ui))}
      {button('scores', () => (showsScores.value = !showsScores.value))}
      {!game.isOffline.value && button('chat', () => (typing.value = 'chat'))}
    </nav>
  );
}
