import { RULES, type Weapon } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useUi } from '../context.js';
import { Key } from '../parts/controls.js';
import { Icon } from '../parts/icons.js';

/** Two more bolts freeze. */
const LOW_ENERGY = 2 * RULES.bolt.damage;

const filled = (share: number): { transform: string } => ({
  transform: `scaleX(${Math.max(0, Math.min(1, share))})`,
});

export function Vitals(): VNode {
  const { gauges, t } = useUi();
  const [energy, plates] = [gauges.energy.value, gauges.plates.value];
  const heat = energy / RULES.energy.full;
  return (
    <div class="vitals" data-low={energy <= LOW_ENERGY}>
      <Pickups />
      <Overdrive />
      <div class="plates gauge" data-empty={plates === 0}>
        <Icon name="plate" label={t('hud.plates')} />
        <b data-hud="plates">{plates}</b>
        <span class="bar">
          <i style={filled(plates / RULES.plates.max)} />
        </span>
      </div>
      <div class="energy gauge">
        <Icon name={energy > 0 ? 'heat' : 'frost'} label={t('hud.heat')} />
        <b data-hud="energy">{energy}</b>
        <span class="bar">
          <i class="trail" style={filled(heat)} />
          <i style={filled(heat)} />
          <i class="excess" style={filled(heat - 1)} />
        </span>
      </div>
    </div>
  );
}

function Overdrive(): VNode | null {
  const { gauges, t } = useUi();
  const seconds = gauges.overdrive.value;
  if (seconds === 0) return null;
  return (
    <div class="boost gauge">
      <Icon name="overdrive" label={t('item.overdrive')} />
      <b>{seconds}</b>
      <span class="bar">
        <i style={filled(seconds / RULES.overdrive.time)} />
      </span>
    </div>
  );
}

function Pickups(): VNode {
  const { news, t } = useUi();
  return (
    <ul class="pickups">
      {news.pickups.items.value.map(({ key, item, amount }) => (
        <li key={key} data-item={item}>
          <Icon name={item === 'ember' || item === 'ember-large' ? 'heat' : item} />
          {t(`item.${item}`)}
          {item !== 'overdrive' && item !== 'beam' && <b>+{amount}</b>}
        </li>
      ))}
    </ul>
  );
}

export function Arms(): VNode {
  const { gauges, t } = useUi();
  const [weapon, cells, hasBeam] = [gauges.weapon.value, gauges.cells.value, gauges.hasBeam.value];
  const slot = (name: Weapon, isThere: boolean, rounds: string | number): VNode => (
    <div class="slot" data-held={weapon === name} data-empty={!isThere}>
      <Key action={name} />
      <Icon name={name} label={t(`cause.${name}`)} />
      <b>{rounds}</b>
    </div>
  );
  return (
    <div class="arms">
      <span class="held" data-hud="weapon">
        {t(`cause.${weapon}`)}
      </span>
      <div class="slots">
        {slot('bolt', true, '∞')}
        {slot('beam', hasBeam && cells > 0, cells)}
      </div>
      <span class="cells">
        {Array.from({ length: RULES.beam.maxCells }, (_, i) => (
          <i key={i} data-full={i < cells} />
        ))}
      </span>
    </div>
  );
}
