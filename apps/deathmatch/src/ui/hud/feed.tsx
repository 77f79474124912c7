import type { VNode } from 'preact';
import { explain } from '../../strings/index.js';
import { useUi, type Ui } from '../context.js';
import { Name } from '../parts/controls.js';
import { Icon, type IconName } from '../parts/icons.js';
import type { FeedLine } from './news.js';

const ICONS: Partial<Record<FeedLine['how'], IconName>> = {
  bolt: 'bolt',
  splash: 'bolt',
  beam: 'beam',
  thaw: 'heat',
};

export function Feed(): VNode {
  const { news, t } = useUi();
  return (
    <ul class="feed" data-hud="feed">
      {news.feed.items.value.map(({ key, by, how, whom }) => {
        const [icon, label] = [ICONS[how], t(`cause.${how}`)];
        return (
          <li key={key} data-own={whom.isSelf || by?.isSelf === true}>
            {by && <Name {...by} />}
            {icon ? <Icon name={icon} label={label} /> : <small>{label}</small>}
            <Name {...whom} />
          </li>
        );
      })}
    </ul>
  );
}

/** Why the line is broken, while it is being mended. */
export function brokenLine({ game, strings, t }: Ui): string | undefined {
  if (game.state.value !== 'reconnecting') return undefined;
  const cause = game.client.value?.error;
  return `${cause ? `${explain(strings, cause).what}. ` : ''}${t('hud.reconnecting')}`;
}

/** What is amiss: with the line, the GPU or the level. */
export function Remarks(): VNode {
  const ui = useUi();
  const { game, news, t } = ui;
  const broken = brokenLine(ui);
  const remark = (key: string | number, text: string): VNode => (
    <li key={key} class="glass">
      <Icon name="warning" />
      <span>{text}</span>
    </li>
  );
  return (
    <ul class="remarks" aria-live="polite">
      {broken && remark('line', broken)}
      {game.isGpuLost.value && remark('gpu', t('hud.gpuLost'))}
      {news.remarks.items.value.map(({ key, text }) => remark(key, text))}
    </ul>
  );
}
