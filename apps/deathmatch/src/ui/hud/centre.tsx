import { RULES } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { enamelOf } from '../../effects/colors.js';
import { useUi } from '../context.js';
import { Key, Name } from '../parts/controls.js';
import { Icon } from '../parts/icons.js';
import type { Banner } from './news.js';
import type { Passing } from './passing.js';

/** All that is around the crosshair. */
export function Centre(): VNode {
  const { gauges, news } = useUi();
  return (
    <>
      {gauges.status.value === 'active' && <Crosshair />}
      <Hits />
      <div class="above" aria-live="polite">
        <Phase />
        <Banners list={news.banners} size="large" />
        <Messages />
      </div>
      <div class="below">
        <Target />
        <Banners list={news.deeds} size="small" />
        <Prompt />
      </div>
    </>
  );
}

function Crosshair(): VNode {
  const { gauges } = useUi();
  const isBeam = gauges.weapon.value === 'beam';
  return (
    <svg class="crosshair" viewBox="-24 -24 48 48" data-shielded={gauges.isShielded.value}>
      {['edge', 'line'].map((layer) => (
        <path
          key={layer}
          class={layer}
          d={`M-1 0h2${isBeam ? 'M-2-7l2-2 2 2M7-2l2 2-2 2M2 7l-2 2-2-2M-7 2l-2-2 2-2' : 'M0-5v-6M5 0h6M0 5v6M-5 0h-6'}`}
        />
      ))}
      <path class="shield" d="M0-21l18 10.5v21L0 21l-18-10.5v-21z" />
      {isBeam && gauges.isCharging.value && (
        <circle
          class="charge"
          r="15"
          pathLength="1"
          style={{ animationDuration: `${RULES.beam.interval}s` }}
        />
      )}
    </svg>
  );
}

function Hits(): VNode {
  const { items } = useUi().news.hits;
  return (
    <>
      {items.value.map(({ key, isFreeze }) => (
        <div key={key} class="hit" data-freeze={isFreeze}>
          <svg viewBox="-24 -24 48 48">
            <path d="M7 7l8 8M-7 7l-8 8M7-7l8-8M-7-7l-8-8" />
          </svg>
        </div>
      ))}
    </>
  );
}

function Phase(): VNode | null {
  const { game, gauges, t } = useUi();
  const phase = gauges.phase.value;
  if (phase === 'waiting' && game.link.value) {
    return <p class="message">{t('hud.invite')}</p>;
  }
  if (phase !== 'countdown') return null;
  const seconds = Math.max(1, gauges.clock.value);
  return (
    <div class="countdown">
      <b key={seconds}>{seconds}</b>
      <p>{t(`mode.${game.client.value?.settings?.mode ?? 'deathmatch'}.aim`)}</p>
    </div>
  );
}

function Banners({ list, size }: { list: Passing<Banner>; size: string }): VNode {
  return (
    <>
      {list.items.value.map(({ key, text, note, tone }) => (
        <div key={key} class={`banner ${size} ${tone}`}>
          {text && <b>{text}</b>}
          {note && <p>{note}</p>}
        </div>
      ))}
    </>
  );
}

function Messages(): VNode {
  const { items } = useUi().news.messages;
  return (
    <>
      {items.value.map(({ key, text }) => (
        <p key={key} class="message">
          {text}
        </p>
      ))}
    </>
  );
}

function Target(): VNode {
  const { game, gauges } = useUi();
  const one = game.client.value?.standing(gauges.target.value);
  return <p class="target">{one && <Name name={one.name} color={enamelOf(one.id, one.team)} />}</p>;
}

function Prompt(): VNode | null {
  const { gauges, device, isPointerLocked, typing, t } = useUi();
  const usable = gauges.usable.value;
  if (usable) {
    return (
      <p class="hint" data-hud="use">
        {device.value === 'touch' ? <Icon name="use" /> : <Key action="use" />}
        {t(`use.${usable}`)}
      </p>
    );
  }
  const needsClick = device.value === 'keyboard' && !isPointerLocked.value && !typing.value;
  return needsClick && gauges.status.value === 'active' ? (
    <p class="hint late">{t('hud.click')}</p>
  ) : null;
}

export function Frozen(): VNode {
  const { gauges, news, t } = useUi();
  const [seconds, rescue] = [gauges.thaw.value, gauges.rescue.value];
  const { by, how } = news.frozenBy.value ?? {};
  // Only where a team-mate may come is the wait longer than this. The tick is predicted, hence one more.
  const waits = seconds > RULES.thaw.time + 1;
  return (
    <div class="frozen" data-hud="frozen">
      <h2>
        <Icon name="frost" />
        {t('hud.frozen')}
      </h2>
      {how && (
        <p>
          {by && <Name {...by} />}
          <span>{t(`cause.${how}`)}</span>
        </p>
      )}
      <div class="thaw glass">
        {rescue > 0 ? t('hud.beingThawed') : t(waits ? 'hud.waitForMate' : 'hud.thawIn')}
        <b>{Math.max(1, seconds)}</b>
        <i style={{ transform: `scaleX(${rescue})` }} />
      </div>
    </div>
  );
}

export function Spectating(): VNode {
  const { game, gauges, t } = useUi();
  const followed = game.client.value?.standing(gauges.followed.value);
  if (gauges.isWaiting.value) {
    return (
      <div class="spectating glass">
        <span class="name">{t('hud.joining')}</span>
      </div>
    );
  }
  return (
    <div class="spectating glass">
      <small>{t('hud.spectating')}</small>
      {followed ? (
        <Name name={followed.name} color={enamelOf(followed.id, followed.team)} />
      ) : (
        <span class="name">{t('hud.freeCamera')}</span>
      )}
      <p>
        <Key action="fire" /> {t('hud.followNext')} <Key action="jump" /> {t('hud.freeCamera')}
      </p>
    </div>
  );
}
